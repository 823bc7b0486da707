CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO t VALUES ('2026-09-14T10:00', 'A', 10, 1), ('2026-09-14T11:00', 'B', 20, 2), ('2026-09-15T10:00', 'A', 12, 3),
  ('2026-09-16T10:00', 'B', 26, NULL), ('2026-09-16T11:00', NULL, 5, 5);

SELECT (SELECT max(px) FROM t), (SELECT px FROM t WHERE false), (SELECT (SELECT 1) + 1), (SELECT NULL), (VALUES ('x'));
--> 26 | NULL | 2 | NULL | x
SELECT px FROM t WHERE ts = (SELECT max(ts) FROM t);
--> 5
SELECT px FROM t WHERE (SELECT max(ts) FROM t) - INTERVAL '1 hour' <= ts;
--> 26
--> 5
SELECT px FROM t WHERE sym = (SELECT sym FROM t WHERE px = 5);
--> (no rows)
SELECT (SELECT px FROM t ORDER BY px DESC LIMIT 1 OFFSET 1);
--> 20
SELECT EXISTS (SELECT * FROM t), EXISTS (SELECT NULL), NOT EXISTS (SELECT 1 FROM t WHERE px < 0), EXISTS (SELECT count(*) FROM t WHERE false);
--> true | true | true | true

-- Wherever an expression can stand.
SELECT sym, sum(px - (SELECT min(px) FROM t)) FROM t GROUP BY sym HAVING count(*) > (SELECT 1) ORDER BY (SELECT 0) - sum(px);
--> B | 36
--> A | 12
SELECT px > (SELECT avg(px) FROM t), count(*) FROM t GROUP BY px > (SELECT avg(px) FROM t) ORDER BY 1;
--> false | 3
--> true | 2
SELECT ts, count(*) FILTER (WHERE px > (SELECT 11)), (SELECT count(*) FROM t) FROM t SAMPLE BY 1d;
--> 2026-09-14T00:00 | 1 | 5
--> 2026-09-15T00:00 | 1 | 5
--> 2026-09-16T00:00 | 1 | 5
SELECT sum(qty * (SELECT 10)) OVER (PARTITION BY (SELECT 1) ORDER BY ts) FROM t LIMIT 2;
--> 10
--> 30
SELECT sym, px FROM t WHERE px < (SELECT max(px) FROM t) LATEST ON ts PARTITION BY sym;
--> B | 20
--> A | 12
--> NULL | 5
VALUES (1, 'a'), ((SELECT max(px) FROM t), (SELECT min(sym) FROM t));
--> 1 | a
--> 26 | A
SELECT count(DISTINCT (SELECT random())), (SELECT random()) = (SELECT random()) FROM t;
--> 1 | false

-- A failure counts only where a row needs the value.
SELECT (SELECT px FROM t);
--> error: returned more than one row
SELECT CASE WHEN px < 0 THEN (SELECT px FROM t) ELSE 0 END FROM t LIMIT 1;
--> 0
EXPLAIN SELECT (SELECT px FROM t);
--> has: subquery, run once
EXPLAIN ANALYZE SELECT px FROM t WHERE ts = (SELECT max(ts) FROM t);
--> has: [1 row(s)
SELECT (SELECT px, qty FROM t);
--> error: must return 1 column(s), but it has 2
SELECT 1 LIMIT (SELECT 1);
--> error: must be a constant, so it cannot hold a subquery
SELECT (SELECT nothing FROM t);
--> error: unknown column 'nothing'

-- A view in a subquery is as fresh as one in FROM.
CREATE MATERIALIZED VIEW daily AS SELECT ts, sum(px) AS total FROM t SAMPLE BY 1d;
INSERT INTO t VALUES ('2026-09-16T12:00', 'A', 100, 1);
SELECT (SELECT max(total) FROM daily);
--> 131
