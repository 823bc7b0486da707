-- FULL changes a materialized view with no write to its table, and here leaves its number of rows the same.
CREATE TABLE t (ts TIMESTAMP, qty LONG) TIMESERIES(ts);
INSERT INTO t VALUES ('2026-09-14', 1), ('2026-09-15', 2);
CREATE MATERIALIZED VIEW months AS (SELECT ts, sum(qty) AS qty FROM t SAMPLE BY 1M);
CREATE CACHED VIEW total AS SELECT sum(qty) AS qty FROM months REFRESH ON COMMIT;
ALTER TABLE t DROP PARTITION LIST '2026-09-14';
REFRESH MATERIALIZED VIEW months;
SELECT * FROM total;
--> 3
REFRESH MATERIALIZED VIEW months FULL;
--> notice: FULL forgets
SELECT * FROM total;
--> 2
