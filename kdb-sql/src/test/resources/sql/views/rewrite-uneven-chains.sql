-- A bucket of buckets is a bucket of the table's time only where its edges are also theirs. Elsewhere it answers nothing.
CREATE TABLE t (ts TIMESTAMP, born TIMESTAMP, qty LONG) TIMESERIES(ts);
INSERT INTO t SELECT '2020-12-31T18:31'::TIMESTAMP + n * INTERVAL '1 second', '1975-06-01T16:45', 1 FROM generate_series(1, 100) g(n);
CREATE MATERIALIZED VIEW hours AS SELECT ts, sum(qty) AS qty FROM t SAMPLE BY 1h;

-- These have the ticks in the bucket before theirs, and no row at all in the period that is asked for.
CREATE MATERIALIZED VIEW halves AS SELECT ts, sum(qty) AS qty FROM hours SAMPLE BY 30m;
CREATE MATERIALIZED VIEW indian_days REFRESH AUTO AS
  SELECT ts, sum(qty) AS qty FROM hours SAMPLE BY 1d ALIGN TO CALENDAR TIME ZONE 'Asia/Kolkata';
SELECT sum(qty) FROM t WHERE ts >= '2020-12-31T18:30';
--> 100
SELECT sum(qty) FROM t WHERE ts < '2020-12-31T18:30';
--> NULL
DROP MATERIALIZED VIEW hours CASCADE;
--> notice: the drop cascades to materialized view 'indian_days'
--> notice: the drop cascades to materialized view 'halves'

-- Singapore's days are whole hours at the table's times, but began at half past in 1975.
CREATE MATERIALIZED VIEW birth_hours AS
  SELECT ts, date_trunc('hour', born) AS born, sum(qty) AS qty FROM t SAMPLE BY 1h;
CREATE MATERIALIZED VIEW birthdays REFRESH AUTO AS
  SELECT ts, date_trunc('day', born, 'Asia/Singapore') AS born, sum(qty) AS qty FROM birth_hours SAMPLE BY 1d;
SELECT date_trunc('day', born, 'Asia/Singapore'), sum(qty) FROM t GROUP BY 1;
--> 1975-06-01T16:30 | 100

-- On Lord Howe Island this April begins on a whole hour and ends at half past, so the hours put a tick of May into it.
CREATE TABLE u (ts TIMESTAMP, qty LONG) TIMESERIES(ts);
INSERT INTO u SELECT '2020-04-01'::TIMESTAMP + n * INTERVAL '1 second', 1 FROM generate_series(1, 100) g(n);
INSERT INTO u VALUES ('2020-04-30T13:45', 1000);
CREATE MATERIALIZED VIEW u_hours AS SELECT ts, sum(qty) AS qty FROM u SAMPLE BY 1h;
CREATE MATERIALIZED VIEW u_days REFRESH AUTO AS
  SELECT ts, sum(qty) AS qty FROM u_hours SAMPLE BY 1d ALIGN TO CALENDAR TIME ZONE 'Australia/Lord_Howe';
CREATE MATERIALIZED VIEW u_months REFRESH AUTO AS
  SELECT ts, sum(qty) AS qty FROM u_days SAMPLE BY 1M ALIGN TO CALENDAR TIME ZONE 'Australia/Lord_Howe';
INSERT INTO u VALUES ('2020-04-02', 1);
SELECT qty FROM u_months;
--> 1101
SELECT sum(qty) FROM u WHERE ts >= '2020-03-31T13:00' AND ts < '2020-04-30T13:30';
--> 101
