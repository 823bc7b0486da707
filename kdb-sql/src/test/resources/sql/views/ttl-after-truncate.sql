-- A view with a schedule has the rows from before a TRUNCATE until its next refresh. No TTL makes them last beyond that.
CREATE TABLE ticks (ts TIMESTAMP, qty LONG) TIMESERIES(ts);
INSERT INTO ticks VALUES ('2020-01-01', 1), ('2020-01-09', 2);
CREATE MATERIALIZED VIEW hours REFRESH AUTO ON MANUAL AS SELECT ts, sum(qty) AS qty FROM ticks SAMPLE BY 1h;
CREATE MATERIALIZED VIEW days PARTITION BY DAY AS SELECT ts, sum(qty) AS qty FROM hours SAMPLE BY 1d;
CREATE MATERIALIZED VIEW total REFRESH AUTO AS SELECT sum(qty) AS qty FROM days;
ALTER MATERIALIZED VIEW days SET TTL 2 DAYS;
TRUNCATE TABLE ticks;
SELECT qty FROM total;
--> 3
--! expire
INSERT INTO ticks VALUES ('2019-01-01', 10), ('2019-01-09', 20);
REFRESH MATERIALIZED VIEW hours;
SELECT qty FROM total;
--> 30

-- Then the TTL applies again.
--! expire
SELECT qty FROM days;
--> 20
SELECT qty FROM total;
--> 30
