-- A view's own TTL takes whole partitions of the view, and no refresh but FULL brings them back.
CREATE TABLE t (ts TIMESTAMP, qty LONG) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO t VALUES ('2020-03-01', 1), ('2020-03-02', 2), ('2020-03-03', 3), ('2020-03-04', 4);
CREATE MATERIALIZED VIEW v AS (SELECT ts, sum(qty) AS qty FROM t SAMPLE BY 1h) PARTITION BY DAY TTL 2 DAYS;
SELECT qty FROM v;
--> 2
--> 3
--> 4
ALTER TABLE t DROP PARTITION WHERE ts < '2020-03-04';
ALTER MATERIALIZED VIEW v SET TTL 1 DAY;
--> message: materialized view 'v' keeps its rows for 1 day
SHOW CREATE TABLE v;
--> CREATE MATERIALIZED VIEW v PARTITION BY DAY TTL 1 DAY REFRESH ON INSERT AS SELECT ts, sum(qty) AS qty FROM t SAMPLE BY 1h
SELECT expired_before, retained_states FROM materialized_views();
--> 2020-03-03 | 1
ALTER MATERIALIZED VIEW v SET TTL NONE;
--! restart
INSERT INTO t VALUES ('2020-03-02', 20), ('2020-03-03', 30);
SELECT qty FROM v;
--> 33
--> 4
SELECT rows_left_out FROM materialized_views();
--> 1
REFRESH MATERIALIZED VIEW v;
SELECT min(ts) FROM v;
--> 2020-03-03
REFRESH MATERIALIZED VIEW v FULL;
--> notice: FULL forgets
SELECT qty FROM v;
--> 20
--> 30
--> 4
ALTER MATERIALIZED VIEW t SET TTL 1 DAY;
--> error: 't' is a table
