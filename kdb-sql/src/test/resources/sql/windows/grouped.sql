-- Windows over groups, and QUALIFY.
CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO t VALUES
  ('2026-09-14T10:00', 'A', 10, 1), ('2026-09-14T10:00', 'B', 100, 5), ('2026-09-14T10:01', 'A', 12, 3),
  ('2026-09-14T10:01', 'A', 11, 3), ('2026-09-14T10:05', 'A', NULL, 2), ('2026-09-15T10:00', 'B', 90, NULL),
  ('2026-09-15T10:00', 'A', 15, 4);
SELECT sym, sum(qty), sum(sum(qty)) OVER (), rank() OVER (ORDER BY sum(qty)) FROM t GROUP BY sym ORDER BY sym;
--> A | 13 | 18 | 2
--> B | 5 | 18 | 1
SELECT ts, sym, last(px) AS c, lag(last(px)) OVER (PARTITION BY sym ORDER BY ts), row_number() OVER (ORDER BY ts), cumsum(count(*))
FROM t WHERE px > 0 SAMPLE BY 1d;
--> 2026-09-14 | A | 11 | NULL | 1 | 3
--> 2026-09-14 | B | 100 | NULL | 2 | 4
--> 2026-09-15 | A | 15 | 11 | 3 | 5
--> 2026-09-15 | B | 90 | 100 | 4 | 6
SELECT sym, sum(qty) AS total, count(*) OVER (), rank() OVER (ORDER BY total) FROM t GROUP BY ALL HAVING sum(qty) > 5;
--> A | 13 | 1 | 1
SELECT rank() OVER w FROM t WINDOW w AS (ORDER BY sum(qty));
--> 1
SELECT sym, px FROM t QUALIFY row_number() OVER (PARTITION BY sym ORDER BY px DESC NULLS LAST) = 1;
--> B | 100
--> A | 15
SELECT px, px - lag(px) OVER (PARTITION BY sym ORDER BY ts) AS move FROM t QUALIFY move < 0;
--> 11 | -1
--> 90 | -10
SELECT date_trunc('day', ts) AS day, sym FROM t GROUP BY day, sym
QUALIFY rank() OVER (PARTITION BY day ORDER BY max(px)) = 2;
--> 2026-09-14 | B
--> 2026-09-15 | B
SELECT sym, px, row_number() OVER (ORDER BY px) FROM t LATEST ON ts PARTITION BY sym;
--> B | 90 | 2
--> A | 15 | 1
