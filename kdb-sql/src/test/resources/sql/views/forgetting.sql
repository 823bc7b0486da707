-- TRUNCATE reaches what is kept at any depth.
CREATE TABLE ticks (ts TIMESTAMP, qty LONG) TIMESERIES(ts);
INSERT INTO ticks VALUES ('2020-01-01T10:00', 1), ('2020-01-05T10:00', 2);
CREATE MATERIALIZED VIEW minutes AS SELECT ts, sum(qty) AS qty FROM ticks SAMPLE BY 1m;
CREATE MATERIALIZED VIEW hours PARTITION BY DAY AS SELECT ts, sum(qty) AS qty FROM minutes SAMPLE BY 1h;
CREATE MATERIALIZED VIEW days AS SELECT ts, sum(qty) AS qty FROM hours SAMPLE BY 1d;
ALTER MATERIALIZED VIEW hours SET TTL 1 DAY;
SELECT qty FROM days;
--> 1
--> 2
TRUNCATE TABLE ticks;
SELECT count(*) FROM days;
--> 0
INSERT INTO ticks SELECT '2020-01-05'::TIMESTAMP + n * INTERVAL '1 second', 1 FROM generate_series(1, 100) g(n);
SELECT sum(qty) FROM days;
--> 100
SELECT sum(qty) FROM ticks;
--> 100
DROP MATERIALIZED VIEW minutes CASCADE;
--> notice: 'days'
--> notice: 'hours'

-- It passes a view with a schedule, so a reload counts once.
TRUNCATE TABLE ticks;
INSERT INTO ticks VALUES ('2020-01-01T10:00', 1), ('2020-01-05T10:00', 2);
CREATE MATERIALIZED VIEW hours REFRESH AUTO ON MANUAL PARTITION BY DAY AS SELECT ts, sum(qty) AS qty FROM ticks SAMPLE BY 1h;
CREATE MATERIALIZED VIEW days AS SELECT ts, sum(qty) AS qty FROM hours SAMPLE BY 1d;
ALTER MATERIALIZED VIEW hours SET TTL 1 DAY;
TRUNCATE TABLE ticks;
INSERT INTO ticks VALUES ('2020-01-01T10:00', 1), ('2020-01-05T10:00', 2);
REFRESH MATERIALIZED VIEW hours;
SELECT qty FROM days;
--> 1
--> 2
DROP MATERIALIZED VIEW hours CASCADE;
--> notice: 'days'

-- FULL brings back the expired rows of a view that runs its whole query, and they count once.
CREATE MATERIALIZED VIEW hours REFRESH MANUAL PARTITION BY DAY AS SELECT ts, sum(qty) AS qty FROM ticks SAMPLE BY 1h;
CREATE MATERIALIZED VIEW days AS SELECT ts, sum(qty) AS qty FROM hours SAMPLE BY 1d;
ALTER MATERIALIZED VIEW hours SET TTL 1 DAY;
ALTER MATERIALIZED VIEW hours SET TTL NONE;
REFRESH MATERIALIZED VIEW hours FULL;
--> notice: FULL forgets what materialized view 'days' kept
--! restart
SELECT qty FROM hours;
--> 1
--> 2
SELECT qty FROM days;
--> 1
--> 2
DROP MATERIALIZED VIEW hours CASCADE;
--> notice: 'days'

-- Below a view of two time series, what is kept goes once both have been emptied.
CREATE TABLE others (ts TIMESTAMP, qty LONG) TIMESERIES(ts);
INSERT INTO others VALUES ('2020-01-01T11:00', 4), ('2020-01-05T11:00', 8);
CREATE MATERIALIZED VIEW hours REFRESH AUTO PARTITION BY DAY AS
  SELECT ts, sum(qty) AS qty FROM (SELECT * FROM ticks UNION ALL SELECT * FROM others ORDER BY ts) SAMPLE BY 1h;
CREATE MATERIALIZED VIEW days AS SELECT ts, sum(qty) AS qty FROM hours SAMPLE BY 1d;
ALTER MATERIALIZED VIEW hours SET TTL 1 DAY;
TRUNCATE TABLE ticks;
--> notice: materialized view 'days' keeps its summary of the rows that have expired from 'hours'
SELECT qty FROM days;
--> 5
--> 8
TRUNCATE TABLE others;
SELECT count(*) FROM days;
--> 0
INSERT INTO others VALUES ('2020-01-01T11:00', 4);
SELECT qty FROM days;
--> 4
DROP MATERIALIZED VIEW hours CASCADE;
--> notice: 'days'

-- A replacement that goes around the view which kept the expired ticks would lose their buckets.
INSERT INTO ticks VALUES ('2020-01-01T10:00', 1), ('2020-01-05T10:00', 2);
CREATE MATERIALIZED VIEW hours AS SELECT ts, sum(qty) AS qty FROM ticks SAMPLE BY 1h;
CREATE MATERIALIZED VIEW days AS SELECT ts, sum(qty) AS qty FROM hours SAMPLE BY 1d;
ALTER TABLE ticks DROP PARTITION LIST '2020-01-01';
CREATE OR REPLACE MATERIALIZED VIEW days AS SELECT ts, sum(qty) AS qty FROM ticks SAMPLE BY 1d;
--> error: without losing what 'days' kept
CREATE OR REPLACE MATERIALIZED VIEW days AS SELECT ts, max(qty) AS qty FROM hours SAMPLE BY 1d;
SELECT qty FROM days;
--> 1
--> 2
CREATE OR REPLACE MATERIALIZED VIEW days FORGET EXPIRED AS SELECT ts, sum(qty) AS qty FROM ticks SAMPLE BY 1d;
--> notice: materialized view 'days' has forgotten
SELECT qty FROM days;
--> 2
