-- What a statement about a materialized view says when it cannot do what its writer may expect.
CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, qty LONG) TIMESERIES(ts);
INSERT INTO t VALUES ('2020-01-01T02:00Z', 'A', 1);
CREATE MATERIALIZED VIEW totals REFRESH AUTO AS SELECT sym, sum(qty) AS qty FROM t GROUP BY sym;

-- A replacement can be explained, and stays undone.
EXPLAIN CREATE OR REPLACE MATERIALIZED VIEW totals AS SELECT ts, sym, sum(qty) AS qty FROM t SAMPLE BY 1h;
--> has: a changed row of t: key and bucket
SELECT * FROM totals;
--> A | 1

ALTER MATERIALIZED VIEW totals SET TTL 1 DAY;
--> error: TTL needs a time column, and materialized view 'totals' has none
ALTER MATERIALIZED VIEW totals MODIFY REFRESH EVERY 1 HOUR;
--> error: to give it one, use CREATE OR REPLACE MATERIALIZED VIEW
ALTER TABLE totals ADD COLUMN note STRING;
--> error: 'totals' is a materialized view; ALTER MATERIALIZED VIEW sets its TTL or its schedule
ALTER TABLE totals SET TTL 1 DAY;
--> error: 'totals' is a materialized view; ALTER MATERIALIZED VIEW sets its TTL or its schedule

CREATE MATERIALIZED VIEW snapshots REFRESH MANUAL APPEND AS SELECT count(*) AS n FROM t;
CREATE OR REPLACE MATERIALIZED VIEW snapshots REFRESH MANUAL APPEND AS SELECT sum(qty) AS n FROM t;
--> error: without losing the rows that its refreshes have appended

-- These functions exist, though not for a view.
CREATE MATERIALIZED VIEW v REFRESH MANUAL AS SELECT current_user AS who;
--> error: cannot call a function that describes the session or the database
CREATE OR REPLACE MATERIALIZED VIEW totals REFRESH MANUAL AS SELECT view_name FROM materialized_views();
--> error: cannot call a function that describes the session or the database
CREATE MATERIALIZED VIEW v REFRESH MANUAL AS SELECT current_usr() AS who;
--> error: unknown function 'current_usr'

-- The same query gives this session other days.
SET TIME ZONE 'America/New_York';
CREATE MATERIALIZED VIEW days AS SELECT ts, sum(qty) AS qty FROM t SAMPLE BY 1d;
--> notice: materialized view 'days' is computed in UTC, and not in the session's time zone America/New_York
CREATE OR REPLACE MATERIALIZED VIEW days AS SELECT ts, max(qty) AS qty FROM t SAMPLE BY 1d;
--> notice: is computed in UTC
SET TIME ZONE 'UTC';
SELECT ts FROM days;
--> 2020-01-01
