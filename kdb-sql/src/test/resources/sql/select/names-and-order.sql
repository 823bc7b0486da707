CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG, seen TIMESTAMP) TIMESERIES(ts);
INSERT INTO t VALUES
  ('2026-09-14T10:00:05Z', 'A', 10, 3, '2026-09-03'), ('2026-09-14T10:00:05Z', 'B', 50, 1, NULL),
  ('2026-09-14T10:01:00Z', 'A', 12, 1, '2026-09-01'), ('2026-09-14T11:00:00Z', 'A', 11, 2, NULL);

-- An alias of an aggregate may hide the column that it sums.
SELECT sym, sum(qty) AS qty FROM t GROUP BY sym HAVING qty > 1 ORDER BY -qty;
--> A | 6
SELECT qty % 2 AS odd, (qty % 2) * 10 + count(*) FROM t GROUP BY ALL ORDER BY odd;
--> 0 | 1
--> 1 | 13
SELECT count(*) FROM (SELECT 'x', count(*) FROM t WHERE qty > 9 GROUP BY 1);
--> 0
SELECT px, px, 1 FROM t ORDER BY qty LIMIT 2 OFFSET 1;
--> 12 | 12 | 1
--> 11 | 11 | 1

-- The order of a subquery outlives the columns that made it.
SELECT first(px), last(px) FROM (SELECT px FROM t ORDER BY qty DESC);
--> 10 | 12
SELECT px FROM (SELECT px FROM t ORDER BY qty LIMIT 3) WHERE px < 20;
--> 12
--> 11
(SELECT px FROM t LIMIT 2) ORDER BY px DESC;
--> 50
--> 10
SELECT DISTINCT ON (sym) sym, px FROM t ORDER BY sym, px DESC;
--> A | 12
--> B | 50

-- SAMPLE BY and LATEST ON go by time, whatever order their source has.
SELECT sym, first(px), last(px) FROM (SELECT * FROM t ORDER BY px DESC) SAMPLE BY 1d;
--> A | 10 | 11
--> B | 50 | 50
SELECT sym, first(c), last(c) FROM (SELECT ts, sym, last(px) AS c FROM t SAMPLE BY 1m) SAMPLE BY 1h;
--> A | 10 | 12
--> B | 50 | 50
--> A | 11 | 11
SELECT sym, px FROM t LATEST ON seen PARTITION BY sym ORDER BY sym;
--> A | 10
--> B | 50
SELECT extract(hour FROM ts), count(*) FROM t SAMPLE BY 1h;
--> 10 | 3
--> 11 | 1

SELECT b, a FROM (VALUES (2, 'x'), (1.5, NULL)) AS v (a, b);
--> x | 2
--> NULL | 1.5
SELECT px FROM t WHERE (sym, qty) IN (('A', 2), ('B', 1)) AND seen IS NOT DISTINCT FROM NULL;
--> 50
--> 11
