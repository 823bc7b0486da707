-- Queries on a table that are answered from its views. Each also runs unoptimized, which reads only the table.
CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, venue SYMBOL, px DOUBLE, qty LONG NOT NULL) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO t SELECT '2026-03-06'::TIMESTAMP + n * INTERVAL '10 minutes', CASE WHEN n % 2 = 0 THEN 'A' ELSE 'B' END,
    CASE WHEN n % 3 = 0 THEN 'X' ELSE 'Y' END, n, 1 + n % 2 FROM generate_series(0, 575) AS g(n);
CREATE MATERIALIZED VIEW hours AS (SELECT ts, sym, first(px) AS o, max(px) AS h, last(px) AS c, sum(qty) AS v, count(*) AS n,
    sum(px) AS total, count(px) AS priced, sum(qty * px) AS turnover, median(px) AS middle FROM t SAMPLE BY 1h);
SELECT count(*) FROM hours;
--> 192

-- Coarser buckets, with a filter on a key.
EXPLAIN SELECT ts, first(px), max(px), last(px), sum(qty) FROM t WHERE sym = 'B' SAMPLE BY 2d;
--> has: answer from materialized view hours
--> lacks: scan t
SELECT ts, first(px), max(px), last(px), sum(qty) FROM t WHERE sym = 'B' SAMPLE BY 2d;
--> types: TIMESTAMP | DOUBLE | DOUBLE | DOUBLE | LONG
--> 2026-03-06 | 1 | 287 | 287 | 288
--> 2026-03-08 | 289 | 575 | 575 | 288
SET view_rewrite = off;
EXPLAIN SELECT ts, sum(qty) FROM t SAMPLE BY 2d;
--> lacks: hours
RESET view_rewrite;

-- Means from their parts, and aggregates of a key.
EXPLAIN SELECT avg(px), vwap(px, qty), avg(qty), count(DISTINCT sym), min(sym), sum(qty) FILTER (WHERE sym = 'A') FROM t;
--> has: hours
SELECT avg(px), vwap(px, qty), avg(qty), count(DISTINCT sym), min(sym), sum(qty) FILTER (WHERE sym = 'A') FROM t;
--> 287.5 | 287.666666667 | 1.5 | 2 | A | 288

-- No rows.
EXPLAIN SELECT count(*), sum(qty), max(px) FROM t WHERE sym IS NULL;
--> has: hours
SELECT count(*), sum(qty), max(px) FROM t WHERE sym IS NULL;
--> 0 | NULL | NULL

EXPLAIN SELECT count(*) FROM t WHERE date_trunc('hour', ts) >= '2262-04-11T23:30';
--> has: hours
SELECT count(*) FROM t WHERE date_trunc('hour', ts) >= '2262-04-11T23:30';
--> 0

-- The view does not know which symbol traded first in an hour, nor anything of venues or of half hours.
EXPLAIN SELECT ts, first(px) FROM t SAMPLE BY 1d;
--> lacks: hours
EXPLAIN SELECT sum(qty) FROM t WHERE venue = 'X';
--> lacks: hours
EXPLAIN SELECT ts, sum(qty) FROM t SAMPLE BY 90m;
--> lacks: hours
EXPLAIN SELECT sum(qty) FROM t WHERE random() < 0.5;
--> lacks: hours

-- A median serves only its own groups.
EXPLAIN SELECT ts, sym, median(px) FROM t SAMPLE BY 1d;
--> lacks: hours
EXPLAIN SELECT ts, median(px) FROM t WHERE sym = 'A' AND ts >= '2026-03-09T21:30' SAMPLE BY 1h;
--> has: hours
SELECT ts, median(px) FROM t WHERE sym = 'A' AND ts >= '2026-03-09T21:30' SAMPLE BY 1h;
--> 2026-03-09T21:00 | 562
--> 2026-03-09T22:00 | 566
--> 2026-03-09T23:00 | 572

-- Zones whose days are whole hours of UTC, over a change of the clocks, and one whose days are not.
EXPLAIN SELECT ts, count(*) FROM t SAMPLE BY 1d ALIGN TO CALENDAR TIME ZONE 'America/New_York';
--> has: hours
SELECT ts, count(*) FROM t SAMPLE BY 1d ALIGN TO CALENDAR TIME ZONE 'America/New_York';
--> 2026-03-05T05:00 | 30
--> 2026-03-06T05:00 | 144
--> 2026-03-07T05:00 | 144
--> 2026-03-08T05:00 | 138
--> 2026-03-09T04:00 | 120
EXPLAIN SELECT ts, count(*) FROM t SAMPLE BY 1d ALIGN TO CALENDAR TIME ZONE 'Asia/Kolkata';
--> lacks: hours
EXPLAIN SELECT to_date(ts), count(*) FROM t WHERE extract(hour FROM ts) < 9 GROUP BY 1;
--> has: hours
SET TIME ZONE 'Asia/Kolkata';
EXPLAIN SELECT to_date(ts), count(*) FROM t GROUP BY 1;
--> lacks: hours
SET TIME ZONE 'UTC';

-- Ragged ends, pending changes and a transaction's own writes come from the table.
EXPLAIN SELECT count(*) FROM t WHERE ts > '2026-03-06T00:20' AND ts <= '2026-03-09T00:10';
--> has: scan hours
--> has: scan t
SELECT count(*), first(px), last(px) FROM t WHERE sym = 'A' AND ts > '2026-03-06T00:20' AND ts <= '2026-03-09T00:10';
--> 215 | 4 | 432
UPDATE t SET px = 1000 WHERE ts = '2026-03-07T12:00';
EXPLAIN SELECT max(px) FROM t;
--> has: scan hours
--> has: scan t
SELECT max(px) FROM t;
--> 1000
BEGIN;
DELETE FROM t WHERE ts < '2026-03-07';
INSERT INTO t VALUES ('2026-03-20', 'C', 'X', 1, 100);
EXPLAIN SELECT count(*), sum(qty) FROM t;
--> has: scan hours
SELECT count(*), sum(qty) FROM t;
--> 433 | 748
ROLLBACK;

-- A day that is dropped stays in the view, and is then loaded again.
ALTER TABLE t DROP PARTITION LIST '2026-03-06';
SELECT count(*) FROM t;
--> 432
INSERT INTO t VALUES ('2026-03-06T10:00', 'A', 'X', 1, 1);
SELECT sum(n) FROM hours;
--> 577
--! restart
EXPLAIN SELECT count(*) FROM t;
--> has: scan hours
SELECT count(*) FROM t;
--> 433
DROP MATERIALIZED VIEW hours;

-- A bucket of which only a part is dropped.
CREATE MATERIALIZED VIEW pairs AS (SELECT ts, count(*) AS n FROM t SAMPLE BY 2d);
ALTER TABLE t DROP PARTITION LIST '2026-03-06';
EXPLAIN SELECT count(*) FROM t;
--> has: scan pairs
SELECT count(*) FROM t;
--> 432

-- The cheapest view wins.
CREATE MATERIALIZED VIEW fine AS (SELECT ts, sym, count(*) AS n FROM t SAMPLE BY 1h);
CREATE MATERIALIZED VIEW coarse AS (SELECT to_date(ts) AS day, count(*) AS n FROM t GROUP BY day);
EXPLAIN SELECT ts, count(*) FROM t SAMPLE BY 1M;
--> has: view coarse
DROP MATERIALIZED VIEW pairs;
DROP MATERIALIZED VIEW fine;
DROP MATERIALIZED VIEW coarse;

-- A view that is no smaller than its table, and one with HAVING, are left alone.
CREATE MATERIALIZED VIEW each_tick AS (SELECT ts, count(*) AS n FROM t SAMPLE BY 1m);
CREATE MATERIALIZED VIEW busy AS (SELECT ts, count(*) AS n FROM t SAMPLE BY 1d HAVING count(*) > 200);
EXPLAIN SELECT count(*) FROM t;
--> lacks: materialized view
DROP MATERIALIZED VIEW each_tick;
DROP MATERIALIZED VIEW busy;

-- A view that runs its whole query on a schedule does not know what it lacks. One that is AUTO does.
CREATE MATERIALIZED VIEW by_hand REFRESH MANUAL AS (SELECT ts, count(*) AS n FROM t SAMPLE BY 1d);
EXPLAIN SELECT count(*) FROM t;
--> lacks: by_hand
CREATE MATERIALIZED VIEW nightly REFRESH AUTO ON SCHEDULE EVERY 1 DAY AS (SELECT ts, count(*) AS n FROM t SAMPLE BY 1d);
DELETE FROM t WHERE ts = '2026-03-08';
--! restart
EXPLAIN SELECT count(*) FROM t;
--> has: scan nightly
SELECT count(*) FROM t;
--> 431
ALTER TABLE t DROP PARTITION LIST '2026-03-07';
SELECT count(*) FROM t;
--> 287
DROP MATERIALIZED VIEW by_hand;
DROP MATERIALIZED VIEW nightly;

-- The view's own WHERE must follow from the query's.
CREATE MATERIALIZED VIEW large AS (SELECT ts, sym, count(*) AS n FROM t WHERE qty > 1 AND sym IN ('A', 'B') SAMPLE BY 1d);
EXPLAIN SELECT count(*) FROM t WHERE sym = 'B' AND qty >= 2;
--> has: view large
SELECT count(*) FROM t WHERE sym = 'B' AND qty >= 2;
--> 144
EXPLAIN SELECT count(*) FROM t WHERE qty > 1;
--> lacks: large
EXPLAIN SELECT count(*) FROM t WHERE sym = 'B' AND qty > 2;
--> lacks: large

-- A change to the table's columns moves them under the view.
ALTER TABLE t DROP COLUMN venue;
EXPLAIN SELECT count(*) FROM t WHERE sym = 'B' AND qty > 1;
--> has: view large
SELECT count(*) FROM t WHERE sym = 'B' AND qty > 1;
--> 144

-- An overflow is an error either way.
CREATE TABLE huge (ts TIMESTAMP, n LONG) TIMESERIES(ts);
INSERT INTO huge VALUES ('2026-01-01', 5000000000000000000), ('2026-01-01', 1), ('2026-01-02', 5000000000000000000);
CREATE MATERIALIZED VIEW huge_days AS (SELECT ts, sum(n) AS n FROM huge SAMPLE BY 1d);
EXPLAIN SELECT sum(n) FROM huge;
--> has: huge_days
SELECT sum(n) FROM huge;
--> error: the sum is out of range for LONG
