CREATE TABLE events (ts TIMESTAMP, id LONG, qty LONG) TIMESERIES(ts) DEDUP UPSERT KEYS(ts, id);
CREATE TABLE staging (ts TIMESTAMP, id LONG, qty LONG) TIMESERIES(ts);
INSERT INTO events VALUES ('2020-01-02T10:00', 1, 1);
INSERT INTO staging VALUES ('2020-01-01T10:00', 1, 2), ('2020-01-02T11:00', 2, 4);
CREATE MATERIALIZED VIEW hours AS SELECT ts, sum(qty) AS qty FROM events SAMPLE BY 1h;
SYSTEM STOP VIEW hours;
--> message: materialized view 'hours' stopped
SYSTEM STOP VIEW hours;
SELECT qty FROM hours;
--> 1

-- A view that is created on one that is behind gets the rest later, and each row once.
INSERT INTO events SELECT * FROM staging;
CREATE MATERIALIZED VIEW days AS SELECT ts, sum(qty) AS qty FROM hours SAMPLE BY 1d;
--> notice: it waits for 'hours', which is stopped
REFRESH MATERIALIZED VIEW days;
--> notice: it waits for 'hours', which is stopped
VERIFY MATERIALIZED VIEW days;
--> (no rows)
--> notice: 0 bucket(s) differ
--> notice: it waits for 'hours', which is stopped
--! restart
SELECT view_name, view_status, pending_ranges > 0 FROM materialized_views();
--> days | valid | true
--> hours | stopped | true
SELECT qty FROM hours;
--> 1
--> notice: materialized view 'hours' is stopped and
SELECT qty FROM days;
--> 1
--> notice: it waits for 'hours', which is stopped
SYSTEM WAIT VIEW days;
--> error: the wait would not end
CREATE MATERIALIZED VIEW gap REFRESH AUTO AS SELECT (SELECT sum(qty) FROM events) - sum(qty) AS gap FROM days;
--> error: reads its sources at one commit, but 'hours' is stopped and behind
SYSTEM REFRESH VIEW hours;
--> message: materialized view 'hours' refreshed: 2 row(s) changed
SELECT qty FROM days;
--> 2
--> 5

-- A view of a view and its table waits for the view.
CREATE MATERIALIZED VIEW gap REFRESH AUTO AS SELECT (SELECT sum(qty) FROM events) - sum(qty) AS gap FROM days;
INSERT INTO events VALUES ('2020-01-02T12:00', 3, 8);
SELECT * FROM gap;
--> 0
--> notice: it waits for 'hours', which is stopped
REFRESH MATERIALIZED VIEW gap;
--> error: 'hours' is stopped and behind

-- A replayed backfill counts once, and a start needs no merged parts.
INSERT INTO events SELECT * FROM staging;
SYSTEM START VIEW hours;
--> message: materialized view 'hours' started
INSERT INTO events SELECT * FROM staging;
SYSTEM WAIT VIEW gap;
--> message: materialized view 'gap' is up to date
SELECT max(pending_ranges) FROM materialized_views();
--> 0
SELECT qty, gap FROM days, gap ORDER BY ts;
--> 2 | 0
--> 13 | 0
--! compact
SELECT qty FROM days;
--> 2
--> 13

-- A transaction is told that its own writes have not reached the end of a chain.
BEGIN;
INSERT INTO events VALUES ('2020-01-02T12:00', 4, 16);
SELECT sum(qty) FROM days;
--> 15
--> notice: without the latest changes
SYSTEM STOP VIEW days;
--> error: transaction
ROLLBACK;

SYSTEM CANCEL VIEW days;
--> message: materialized view 'days' has no refresh running
SYSTEM STOP VIEW events;
--> error: 'events' is a table, not a materialized view
CREATE VIEW plain AS SELECT 1 AS one;
SYSTEM STOP VIEW plain;
--> error: 'plain' is a view, not a materialized view
SYSTEM START VIEW nothing;
--> error: materialized view 'nothing' does not exist
SYSTEM PAUSE VIEW days;
--> error: STOP
