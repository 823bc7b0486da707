-- Buckets on a zone's clock, where a day has 23 or 25 hours and an hour may come twice.
CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL, qty LONG) TIMESERIES(ts) PARTITION BY DAY;
CREATE TABLE sectors (sym SYMBOL PRIMARY KEY, sector STRING);
INSERT INTO sectors VALUES ('A', 'x');
CREATE MATERIALIZED VIEW days REFRESH AUTO AS
SELECT ts, sum(qty) AS qty FROM ticks SAMPLE BY 1d ALIGN TO CALENDAR TIME ZONE 'America/New_York';
CREATE MATERIALIZED VIEW joined_days REFRESH AUTO AS
SELECT ts, sector, sum(qty) AS qty FROM ticks JOIN sectors USING (sym) SAMPLE BY 1d ALIGN TO CALENDAR TIME ZONE 'America/New_York';
CREATE MATERIALIZED VIEW hours REFRESH AUTO AS
SELECT ts, sector, sum(qty) AS qty FROM ticks JOIN sectors USING (sym) SAMPLE BY 1h ALIGN TO CALENDAR TIME ZONE 'America/New_York';
CREATE MATERIALIZED VIEW wall_hours REFRESH AUTO AS
SELECT date_trunc('hour', ts AT TIME ZONE 'America/New_York') AS hour, sum(qty) AS qty FROM ticks GROUP BY 1;
CREATE MATERIALIZED VIEW dates REFRESH AUTO AS
SELECT (ts AT TIME ZONE 'America/New_York')::date AS day, sum(qty) AS qty FROM ticks GROUP BY 1;

INSERT INTO ticks VALUES ('2026-03-08T05:00Z', 'A', 1), ('2026-11-01T04:00Z', 'A', 10), ('2026-11-01T05:59Z', 'A', 20);
SELECT count(*) FROM joined_days, days, hours, wall_hours, dates;
--> 72
INSERT INTO ticks VALUES ('2026-03-09T03:59:59Z', 'A', 2), ('2026-03-09T04:00Z', 'A', 4);
INSERT INTO ticks VALUES ('2026-11-01T06:00Z', 'A', 40), ('2026-11-02T04:59:59Z', 'A', 80), ('2026-11-02T05:00Z', 'A', 160);
SELECT * FROM days;
--> 2026-03-08T05:00 | 3
--> 2026-03-09T04:00 | 4
--> 2026-11-01T04:00 | 150
--> 2026-11-02T05:00 | 160
SELECT * FROM dates;
--> 2026-03-08 | 3
--> 2026-03-09 | 4
--> 2026-11-01 | 150
--> 2026-11-02 | 160
SELECT * FROM wall_hours WHERE hour IN '2026-11-01T01';
--> 2026-11-01T01:00 | 60

UPDATE sectors SET sector = 'y';
SELECT * FROM joined_days;
--> 2026-03-08T05:00 | y | 3
--> 2026-03-09T04:00 | y | 4
--> 2026-11-01T04:00 | y | 150
--> 2026-11-02T05:00 | y | 160
SELECT * FROM hours WHERE ts IN '2026-11-01';
--> 2026-11-01T04:00 | y | 10
--> 2026-11-01T05:00 | y | 20
--> 2026-11-01T06:00 | y | 40
DELETE FROM ticks WHERE qty IN (2, 40, 80);
SELECT qty FROM joined_days;
--> 1
--> 4
--> 30
--> 160
SELECT qty FROM wall_hours WHERE hour IN '2026-11-01T01';
--> 20
