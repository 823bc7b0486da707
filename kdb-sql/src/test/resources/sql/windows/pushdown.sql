-- What moves below a window, and the rank limit.
CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO t VALUES
  ('2026-09-14T10:00', 'A', 10, 1), ('2026-09-14T10:00', 'B', 100, 5), ('2026-09-14T10:01', 'A', 12, 3),
  ('2026-09-14T10:01', 'A', 11, 3), ('2026-09-14T10:05', 'A', NULL, 2), ('2026-09-15T10:00', 'B', 90, NULL),
  ('2026-09-15T10:00', 'A', 15, 4);
SELECT prev FROM (
  SELECT ts, sym, qty, lag(qty) OVER (PARTITION BY sym ORDER BY ts) AS prev FROM t) moves WHERE sym = 'B' AND ts IN '2026-09-15';
--> 5
EXPLAIN SELECT prev FROM (
  SELECT ts, sym, qty, lag(qty) OVER (PARTITION BY sym ORDER BY ts) AS prev FROM t) moves WHERE sym = 'B';
--> has: push 1 condition(s) into subquery moves
--> has: 1 key(s)
--> has: window lag(qty) rows 1 preceding to 1 preceding, by sym, in order of ts
EXPLAIN SELECT * FROM (
  SELECT date_trunc('day', ts) AS day, sym, count(*) OVER (PARTITION BY date_trunc('day', ts)) AS n,
  count(*) OVER (PARTITION BY date_trunc('day', ts), sym) AS own FROM t) shares WHERE day = '2026-09-15';
--> has: 1 of 2 partition(s)
EXPLAIN SELECT * FROM (
  SELECT date_trunc('day', ts) AS day, sym, count(*) OVER (PARTITION BY date_trunc('day', ts)) AS n,
  count(*) OVER (PARTITION BY date_trunc('day', ts), sym) AS own FROM t) shares WHERE sym = 'B';
--> lacks: 1 key(s)
SELECT n, own FROM (
  SELECT date_trunc('day', ts) AS day, sym, count(*) OVER (PARTITION BY date_trunc('day', ts)) AS n,
  count(*) OVER (PARTITION BY date_trunc('day', ts), sym) AS own FROM t) shares WHERE sym = 'B';
--> 5 | 1
--> 2 | 1
SELECT sym, px FROM (
  SELECT sym, px, row_number() OVER w AS rn, rank() OVER w AS r FROM t WINDOW w AS (PARTITION BY sym ORDER BY qty DESC)) ranked WHERE rn <= 2;
--> B | 100
--> A | 12
--> B | 90
--> A | 15
SELECT px FROM (
  SELECT sym, px, row_number() OVER w AS rn, rank() OVER w AS r FROM t WINDOW w AS (PARTITION BY sym ORDER BY qty DESC)) ranked WHERE r = 2 AND sym = 'A';
--> 12
--> 11
SELECT px FROM (
  SELECT sym, px, row_number() OVER w AS rn, rank() OVER w AS r FROM t WINDOW w AS (PARTITION BY sym ORDER BY qty DESC)) ranked WHERE rn < 1;
--> (no rows)
SELECT count(*) FROM (
  SELECT sym, px, row_number() OVER w AS rn, rank() OVER w AS r FROM t WINDOW w AS (PARTITION BY sym ORDER BY qty DESC)) ranked WHERE rn = 1 OR px = 10;
--> 3
EXPLAIN SELECT sym FROM (
  SELECT sym, px, row_number() OVER w AS rn, rank() OVER w AS r FROM t WINDOW w AS (PARTITION BY sym ORDER BY qty DESC)) ranked WHERE 5 >= rn;
--> has: push 1 rank limit(s) into subquery ranked
--> has: rank limit 5
EXPLAIN SELECT * FROM (SELECT dense_rank() OVER (ORDER BY qty) AS d FROM t) WHERE d < 3;
--> has: push 1 rank limit(s) into subquery
EXPLAIN SELECT sym FROM t QUALIFY row_number() OVER (PARTITION BY sym ORDER BY px) = 1;
--> has: rank limit 1
EXPLAIN SELECT * FROM (SELECT * FROM (
  SELECT sym, px, row_number() OVER w AS rn, rank() OVER w AS r FROM t WINDOW w AS (PARTITION BY sym ORDER BY qty DESC)) ranked LIMIT 3) WHERE rn = 1;
--> lacks: rank limit
-- Other calls still see the rows past the limit.
SELECT sym, count(*) OVER (w ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING), lead(px) OVER w FROM t
WINDOW w AS (PARTITION BY sym ORDER BY px) QUALIFY row_number() OVER w = 1;
--> A | 5 | 11
--> B | 2 | 100
SELECT row_number() OVER (ORDER BY px) AS rn, count(*) OVER () FROM t QUALIFY rn = 1;
--> 1 | 7
EXPLAIN SELECT qty FROM (
  SELECT ts, sym, qty, lag(qty) OVER (PARTITION BY sym ORDER BY ts) AS prev FROM t) moves;
--> lacks: window
