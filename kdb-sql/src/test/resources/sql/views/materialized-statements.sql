CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO trades VALUES
  ('2026-09-14T10:00:05Z', 'AAA', 10, 100), ('2026-09-14T10:00:20Z', 'BBB', 50.5, 10),
  ('2026-09-14T10:00:40Z', 'AAA', 12, 300), ('2026-09-14T10:01:10Z', 'AAA', 11, 200),
  ('2026-09-14T11:30:00Z', 'BBB', 49.5, 30), ('2026-09-15T09:00:00Z', 'AAA', 13, NULL),
  ('2026-09-15T09:00:00Z', 'CCC', NULL, 5), ('2026-10-01T00:00:00Z', 'BBB', 52, 20);
CREATE MATERIALIZED VIEW days AS (SELECT ts, count(*) AS n FROM trades SAMPLE BY 1d);
SHOW TABLES;
--> trades
INSERT INTO days VALUES ('2026-01-01', 1);
--> error: 'days' is a materialized view: its rows come from its query. Change the rows of its table instead, or run REFRESH MATERIALIZED VIEW days
UPDATE days SET n = 0;
--> error: 'days' is a materialized view
DELETE FROM days;
--> error: 'days' is a materialized view
TRUNCATE TABLE days;
--> error: 'days' is a materialized view
DROP TABLE days;
--> error: use DROP MATERIALIZED VIEW days
DROP TABLE trades;
--> error: table 'trades' cannot be dropped while a materialized view reads it; first drop 'days'
CREATE TABLE days (a INT);
--> error: a materialized view named 'days' already exists
CREATE MATERIALIZED VIEW days AS (SELECT ts, count(*) AS n FROM trades SAMPLE BY 1h);
--> error: already exists
CREATE MATERIALIZED VIEW IF NOT EXISTS days AS (SELECT ts, count(*) AS n FROM trades SAMPLE BY 1h);
--> notice: already
CREATE MATERIALIZED VIEW trades AS (SELECT ts, count(*) AS n FROM trades SAMPLE BY 1h);
--> error: a table named 'trades' already exists
CREATE MATERIALIZED VIEW per_symbol AS SELECT sym, count(*) AS n FROM trades GROUP BY sym;
--> error: GROUP BY needs a time bucket of 'ts'
CREATE MATERIALIZED VIEW top AS (SELECT ts, count(*) AS n FROM trades SAMPLE BY 1h LIMIT 3);
--> error: LIMIT
CREATE MATERIALIZED VIEW typo AS (SELECT ts, sum(qtty) AS n FROM trades SAMPLE BY 1h);
--> error: unknown column 'qtty'
REFRESH MATERIALIZED VIEW days FULL;
--> message: materialized view 'days' refreshed: 3 row(s)
SELECT * FROM materialized_views(1);
--> error: takes no arguments
DROP MATERIALIZED VIEW trades;
--> error: trades
DROP MATERIALIZED VIEW days;
DROP MATERIALIZED VIEW days;
--> error: does not exist
DROP MATERIALIZED VIEW IF EXISTS days;
--! restart
SELECT count(*) FROM materialized_views();
--> 0
DROP TABLE trades;

-- A plain view is no table to build on, and is not called missing either.
CREATE VIEW one_time AS SELECT '2026-09-01'::TIMESTAMP AS ts;
CREATE MATERIALIZED VIEW over_view AS SELECT ts, count(*) AS n FROM one_time GROUP BY ts;
--> error: 'one_time' is a view; the query must read one time-series table
