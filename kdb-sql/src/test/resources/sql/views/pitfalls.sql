-- What goes wrong where a view is a trigger that fills a table. Joins, updates and replays are in auto-joins.sql, the order
-- of stops and starts in stop-and-start.sql, and sources that a catalog misses in lineage.sql.
CREATE TABLE fills (ts TIMESTAMP, venue SYMBOL, account LONG, millis LONG) TIMESERIES(ts);
CREATE MATERIALIZED VIEW hours AS
  SELECT ts, venue, count(*) AS n, avg(millis) AS mean, median(millis) AS middle, count(DISTINCT account) AS accounts,
    approx_count_distinct_state(account) AS crowd, approx_percentile_state(millis) AS spread
  FROM fills SAMPLE BY 1h;
CREATE MATERIALIZED VIEW days AS
  SELECT ts, sum(n) AS n, count(*) AS hours, approx_count_distinct_merge_state(crowd) AS crowd FROM hours SAMPLE BY 1d;

-- Small inserts leave one row for a group, before and after a compaction. Means, medians and distinct counts are not added up.
INSERT INTO fills VALUES ('2020-03-02T09:00', 'X', 1, 10), ('2020-03-02T09:01', 'X', 2, 30);
INSERT INTO fills VALUES ('2020-03-02T09:02', 'X', 1, 110);
SELECT n, mean, middle, accounts FROM hours;
--> 3 | 50 | 30 | 2
CHECKPOINT;
INSERT INTO fills VALUES ('2020-03-02T09:03', 'X', 2, 50);
--! restart
SELECT n, mean, middle, accounts FROM hours;
--> 4 | 50 | 40 | 2

-- The second view of a chain sees the rows of the first, and not each of its changes. Sketches merge.
INSERT INTO fills VALUES ('2020-03-02T10:00', 'X', 2, 20), ('2020-03-02T10:01', 'X', 3, 40);
SELECT n, hours FROM days;
--> 6 | 2
SELECT approx_count_distinct_merge(crowd) FROM days;
--> 3
SELECT approx_percentile_merge(spread, 1) FROM hours;
--> 110

-- A window looks back over rows of earlier inserts.
CREATE MATERIALIZED VIEW growth AS SELECT ts, count(*) - lag(count(*)) OVER (ORDER BY ts) AS more FROM fills SAMPLE BY 1d;
INSERT INTO fills VALUES ('2020-03-03T09:00', 'Y', 4, 0);
SELECT more FROM growth;
--> NULL
--> -5

-- A view that fails at the end of a chain fails no insert, and holds back neither its source nor that source's other views.
CREATE MATERIALIZED VIEW scaled REFRESH AUTO AS SELECT ts, (n * 500000000)::INT AS n FROM hours;
INSERT INTO fills VALUES ('2020-03-02T09:04', 'X', 1, 0);
--> message: 1 row(s) inserted
SELECT count(*) FROM scaled;
--> 3
--> notice: materialized view 'scaled' is invalid
SELECT sum(n) FROM days;
--> 8
DROP MATERIALIZED VIEW scaled;

-- An insert that fails reaches no view, so sending it again counts once.
INSERT INTO fills VALUES ('2020-03-03T09:01', 'Y', 4, 1), (NULL, 'Y', 4, 1);
--> error: NULL
INSERT INTO fills VALUES ('2020-03-03T09:01', 'Y', 4, 1), ('2020-03-03T09:02', 'Y', 4, 1);
SELECT sum(n) FROM days;
--> 10

-- A new query reaches the old rows, and those of the views on it. Dropping a view leaves its table's rows, and nothing hidden.
CREATE OR REPLACE MATERIALIZED VIEW hours AS
  SELECT ts, venue, count(*) AS n, approx_count_distinct_state(account) AS crowd FROM fills WHERE millis > 0 SAMPLE BY 1h;
SELECT sum(n) FROM days;
--> 8
VERIFY MATERIALIZED VIEW days;
--> (no rows)
--> notice: 0 bucket(s) differ
DROP MATERIALIZED VIEW hours CASCADE;
--> notice: 'days'
SELECT view_name FROM materialized_views();
--> growth
SELECT count(*) FROM fills;
--> 10

-- A second clustering has the rows from before it, follows corrections, and is chosen without being named.
INSERT INTO fills SELECT '2020-03-04'::TIMESTAMP + n * INTERVAL '1 second', 'Z', 100 + n % 50, 1 FROM generate_series(1, 1000) g(n);
CREATE MATERIALIZED VIEW by_account REFRESH AUTO AS (SELECT * FROM fills) KEY (account);
UPDATE fills SET account = 3 WHERE millis = 110;
SYSTEM WAIT VIEW by_account;
EXPLAIN SELECT millis FROM fills WHERE account = 3;
--> has: answer from materialized view by_account
SELECT millis FROM fills WHERE account = 3;
--> 110
--> 40

-- A view of several tables can say where a row came from, and needs each of them to stay.
CREATE TABLE manual (ts TIMESTAMP, account LONG) TIMESERIES(ts);
CREATE MATERIALIZED VIEW origins REFRESH AUTO AS
  SELECT 'feed' AS origin, count(*) AS n FROM fills UNION ALL SELECT 'manual', count(*) FROM manual;
INSERT INTO manual VALUES ('2020-03-02T09:00', 9);
SELECT origin, n FROM origins ORDER BY origin;
--> feed | 1010
--> manual | 1
DROP TABLE manual;
--> error: first drop 'origins'

-- An APPEND that fails after many rows leaves none of them.
CREATE MATERIALIZED VIEW snapshots REFRESH MANUAL APPEND AS
  SELECT now() AS taken, (n * (SELECT count(*) FROM manual) * 100000)::INT AS n FROM generate_series(1, 20000) g(n);
INSERT INTO manual VALUES ('2020-03-02T09:01', 9);
REFRESH MATERIALIZED VIEW snapshots;
--> error: INT
SELECT count(*) FROM snapshots;
--> 20000

-- A table is no dependency of a schedule, and AFTER has no OFFSET.
CREATE MATERIALIZED VIEW step REFRESH EVERY 1 DAY DEPENDS ON fills AS SELECT 1 AS n;
--> error: 'fills' is a table
CREATE MATERIALIZED VIEW step REFRESH AFTER 1 DAY OFFSET 1 HOUR AS SELECT 1 AS n;
--> error: OFFSET
