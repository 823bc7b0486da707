CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, px DOUBLE) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO t VALUES ('2026-09-15T10:00', 'A', 12), ('2026-09-14T10:00', 'A', 10), ('2026-09-14T11:00', 'B', 20);

WITH a AS (SELECT * FROM t WHERE sym = 'A'), b (day, price) AS (SELECT ts, last(px) FROM a SAMPLE BY 1d) SELECT * FROM B;
--> columns: day | price
--> 2026-09-14T00:00 | 10
--> 2026-09-15T00:00 | 12
WITH a AS (SELECT px FROM t) SELECT x.px FROM a x WHERE px > (SELECT min(px) FROM a) ORDER BY px DESC LIMIT 1;
--> 20
-- An entry hides a table and an outer entry, but not from itself.
WITH t AS (SELECT max(px) AS px FROM t) SELECT t.px, (WITH t AS (SELECT px + 1 AS px FROM t) SELECT px FROM t) FROM t;
--> 20 | 21
WITH a AS (SELECT 1 AS n) SELECT n FROM a UNION ALL SELECT n + 1 FROM a;
--> 1
--> 2
INSERT INTO t WITH a AS (SELECT * FROM t WHERE sym = 'B') SELECT ts, 'C', px FROM a;
--> message: 1 row(s) inserted
EXPLAIN WITH a AS (SELECT * FROM t) SELECT px FROM a WHERE ts IN '2026-09-15';
--> has: 1 of 2 partition(s)

WITH a AS (SELECT 1), A AS (SELECT 2) SELECT 1;
--> error: two queries named 'A'
WITH a AS (SELECT * FROM b), b AS (SELECT 1) SELECT 1;
--> error: 'b' does not exist
SELECT * FROM (WITH a AS (SELECT 1) SELECT 1) WHERE EXISTS (SELECT * FROM a);
--> error: 'a' does not exist
WITH a (x, y) AS (SELECT 1) SELECT 1;
--> error: names 2 columns
WITH a AS (SELECT random() AS r) SELECT r = (SELECT r FROM a) FROM a;
--> error: can be read only once

-- A view sees nothing of the query that reads it, and follows the tables in its subqueries.
CREATE VIEW peak AS WITH w AS (SELECT px FROM t) SELECT (SELECT max(px) FROM w) AS px;
CREATE CACHED VIEW kept AS SELECT (SELECT max(px) FROM t) AS px REFRESH ON COMMIT;
WITH t AS (SELECT 0 AS px) SELECT (SELECT px FROM peak), (SELECT px FROM kept), px FROM t;
--> 20 | 20 | 0
INSERT INTO t VALUES ('2026-09-16', 'A', 30);
SELECT px FROM peak UNION ALL SELECT px FROM kept;
--> 30
--> 30
