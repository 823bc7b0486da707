-- Plain and cached views see each way of changing a table, and share their names with tables.
CREATE TABLE t (ts TIMESTAMP, qty LONG) TIMESERIES(ts);
INSERT INTO t VALUES ('2026-08-01', 1), ('2026-08-02', 2);
CREATE CACHED VIEW total AS SELECT sum(qty) AS qty FROM t REFRESH ON COMMIT;
SELECT qty FROM total;
--> 3
ALTER TABLE t DROP PARTITION LIST '2026-08-01';
SELECT qty FROM total;
--> 2
ALTER TABLE t DROP COLUMN qty;
SELECT qty FROM total;
--> error: qty
ALTER TABLE t ADD COLUMN qty LONG DEFAULT 5;
SELECT qty FROM total;
--> 5
TRUNCATE TABLE t;
SELECT qty FROM total;
--> NULL
ALTER TABLE t RENAME TO total;
--> error: 'total' already exists
CREATE TABLE total AS SELECT 1 AS one;
--> error: 'total' already exists
