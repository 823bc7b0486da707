-- The ranks. Ties follow the rows' own order.
CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO t VALUES
  ('2026-09-14T10:00', 'A', 10, 1), ('2026-09-14T10:00', 'B', 100, 5), ('2026-09-14T10:01', 'A', 12, 3),
  ('2026-09-14T10:01', 'A', 11, 3), ('2026-09-14T10:05', 'A', NULL, 2), ('2026-09-15T10:00', 'B', 90, NULL),
  ('2026-09-15T10:00', 'A', 15, 4);
SELECT sym, qty, row_number() OVER w, rank() OVER w, dense_rank() OVER w, percent_rank() OVER w, cume_dist() OVER w
FROM t WINDOW w AS (PARTITION BY sym ORDER BY qty);
--> types: SYMBOL | LONG | LONG | LONG | LONG | DOUBLE | DOUBLE
--> A | 1 | 1 | 1 | 1 | 0 | 0.2
--> B | 5 | 1 | 1 | 1 | 0 | 0.5
--> A | 3 | 3 | 3 | 3 | 0.5 | 0.8
--> A | 3 | 4 | 3 | 3 | 0.5 | 0.8
--> A | 2 | 2 | 2 | 2 | 0.25 | 0.4
--> B | NULL | 2 | 2 | 2 | 1 | 1
--> A | 4 | 5 | 5 | 4 | 1 | 1
SELECT row_number() OVER (), rank() OVER (), ntile(3) OVER (ORDER BY ts), ntile(9) OVER (ORDER BY ts),
  dense_rank() OVER (ORDER BY sym DESC, ts), rank() OVER (ORDER BY qty DESC NULLS LAST) FROM t;
--> 1 | 1 | 1 | 1 | 3 | 6
--> 2 | 1 | 1 | 2 | 1 | 1
--> 3 | 1 | 1 | 3 | 4 | 3
--> 4 | 1 | 2 | 4 | 4 | 3
--> 5 | 1 | 2 | 5 | 5 | 5
--> 6 | 1 | 3 | 6 | 2 | 7
--> 7 | 1 | 3 | 7 | 6 | 2
SELECT percent_rank() OVER (ORDER BY ts), cume_dist() OVER (ORDER BY ts) FROM t WHERE px = 90;
--> 0 | 1
SELECT row_number() OVER (PARTITION BY sym ORDER BY ts) FROM t WHERE sym = 'none';
--> (no rows)
SELECT row_number() OVER (), sum(2) OVER ();
--> 1 | 2
SELECT x, rank() OVER (ORDER BY x) FROM (VALUES ('b'), ('a'), (NULL), ('b')) v(x);
--> b | 2
--> a | 1
--> NULL | 4
--> b | 2
SELECT px FROM t WHERE sym = 'B' ORDER BY row_number() OVER (ORDER BY px);
--> 90
--> 100
SELECT px, row_number() OVER () FROM (SELECT px FROM t ORDER BY px LIMIT 2);
--> 10 | 1
--> 11 | 2
SELECT DISTINCT sym, count(*) OVER (PARTITION BY sym) FROM t ORDER BY sym;
--> A | 5
--> B | 2
