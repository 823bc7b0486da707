-- A view with a schedule takes any query, and changes only with a refresh.
CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, qty LONG, spare LONG) TIMESERIES(ts) PARTITION BY DAY;
CREATE TABLE names (sym SYMBOL, name STRING);
INSERT INTO t VALUES ('2020-09-14T10:00', 'A', 3, 0), ('2020-09-15T10:00', 'B', 5, 0);
INSERT INTO names VALUES ('A', 'Alpha');
CREATE MATERIALIZED VIEW named REFRESH MANUAL AS
  SELECT name, sum(qty) AS qty FROM t JOIN names USING (sym) WHERE ts < now() GROUP BY name ORDER BY qty DESC;

-- A late row on the right of a join, and an update, arrive with the next refresh.
INSERT INTO names VALUES ('B', 'Beta');
UPDATE t SET qty = 4 WHERE sym = 'A';
SELECT * FROM named;
--> Alpha | 3
REFRESH MATERIALIZED VIEW named;
SELECT * FROM named;
--> Beta | 5
--> Alpha | 4
REFRESH MATERIALIZED VIEW named;
SELECT status, written_rows, next_refresh_time FROM view_refreshes();
--> idle | 0 | NULL
SELECT refresh_type, base_table_name, view_status, rows FROM materialized_views();
--> manual | t | valid | 2

-- Its sources stay, but their rows may go.
DROP TABLE names;
--> error: first drop 'named'
ALTER TABLE names RENAME TO labels;
--> error: first drop 'named'
ALTER TABLE t DROP COLUMN qty;
--> error: first drop 'named'
ALTER TABLE t DROP COLUMN spare;
ALTER TABLE t DROP PARTITION LIST '2020-09-14';
TRUNCATE TABLE names;
SELECT count(*) FROM named;
--> 2
INSERT INTO named VALUES ('Gamma', 1);
--> error: materialized view
TRUNCATE TABLE named;
--> error: materialized view
CREATE VIEW named AS SELECT 1;
--> error: a materialized view named 'named' already exists

-- It reads plain, cached and materialized views.
CREATE MATERIALIZED VIEW days AS SELECT ts, sum(qty) AS qty FROM t SAMPLE BY 1d;
CREATE VIEW plain AS SELECT qty FROM days;
CREATE CACHED VIEW kept AS SELECT sum(qty) AS qty FROM t;
CREATE MATERIALIZED VIEW both_sums REFRESH EVERY 100 YEARS DEPENDS ON named AS
  SELECT (SELECT sum(qty) FROM plain) AS live, qty AS cached FROM kept;
INSERT INTO t VALUES ('2020-09-16T10:00', 'B', 1);
REFRESH MATERIALIZED VIEW both_sums;
SELECT * FROM both_sums;
--> 6 | 5
SELECT source FROM view_dependencies() WHERE view_name = 'both_sums' ORDER BY source;
--> kept
--> named
--> plain
DROP VIEW plain;
--> error: both_sums
DROP MATERIALIZED VIEW days;
--> error: both_sums
DROP MATERIALIZED VIEW named;
--> error: both_sums
ALTER MATERIALIZED VIEW named MODIFY REFRESH MANUAL DEPENDS ON both_sums;
--> error: named -> both_sums -> named
ALTER MATERIALIZED VIEW both_sums MODIFY REFRESH AFTER 1 YEAR RANDOMIZE FOR 1h;
SHOW CREATE VIEW both_sums;
--> has: REFRESH AFTER 1 YEAR RANDOMIZE FOR 1 HOUR AS SELECT
SHOW VIEWS;
--> has: AFTER 1 YEAR RANDOMIZE FOR 1 HOUR
DROP MATERIALIZED VIEW named;
DROP MATERIALIZED VIEW days CASCADE;
--> notice: cascades to materialized view 'both_sums'
SELECT count(*) FROM view_refreshes();
--> 0

-- Each snapshot keeps the order of its query.
CREATE MATERIALIZED VIEW ranks REFRESH MANUAL APPEND AS SELECT qty FROM t ORDER BY qty;
REFRESH MATERIALIZED VIEW ranks;
SELECT * FROM ranks;
--> 1
--> 5
--> 1
--> 5
REFRESH MATERIALIZED VIEW ranks FULL;
--> error: cannot compute its earlier rows again
REFRESH MATERIALIZED VIEW ranks FOR '2020-09-15';
--> error: runs its whole query

-- What is refused leaves no view.
CREATE MATERIALIZED VIEW v REFRESH MANUAL AS SELECT sym::INT AS n FROM t;
--> error: 'B'
CREATE MATERIALIZED VIEW v REFRESH MANUAL APPEND TIMESTAMP(seen) AS SELECT max(ts) AS seen FROM t WHERE qty < 0;
--> error: NULL
CREATE MATERIALIZED VIEW v REFRESH MANUAL APPEND TTL 1 DAY AS SELECT sum(qty) AS qty FROM t;
--> error: TTL needs a time column
CREATE MATERIALIZED VIEW v REFRESH EVERY 0 SECONDS AS SELECT 1;
--> error: between 1 second and 100 years
CREATE MATERIALIZED VIEW v REFRESH AFTER 999999999999 YEARS AS SELECT 1;
--> error: between 1 second and 100 years
CREATE MATERIALIZED VIEW v REFRESH EVERY 1 HOUR OFFSET 60 MINUTES AS SELECT 1;
--> error: OFFSET must be shorter than the interval
CREATE MATERIALIZED VIEW v REFRESH AFTER 1 HOUR OFFSET 5 MINUTES AS SELECT 1;
--> error: OFFSET goes right after the interval of REFRESH EVERY
CREATE MATERIALIZED VIEW v REFRESH EVERY 1 HOUR RANDOMIZE FOR 2 HOURS AS SELECT 1;
--> error: RANDOMIZE FOR cannot be longer
CREATE MATERIALIZED VIEW v REFRESH MANUAL DEPENDS ON t AS SELECT 1;
--> error: 't' is a table, not a materialized view
CREATE MATERIALIZED VIEW v REFRESH MANUAL DEPENDS ON nothing AS SELECT 1;
--> error: 'nothing' does not exist
CREATE MATERIALIZED VIEW v REFRESH MANUAL DEPENDS ON v AS SELECT 1;
--> error: v -> v
CREATE MATERIALIZED VIEW v REFRESH AUTO ON MANUAL APPEND AS SELECT * FROM t;
--> error: APPEND cannot go with REFRESH AUTO
CREATE MATERIALIZED VIEW v REFRESH AUTO ON MANUAL AS SELECT now(), qty FROM t;
--> error: cannot read the clock
CREATE MATERIALIZED VIEW v AS SELECT ts, sum(qty) AS qty FROM t SAMPLE BY 1d;
ALTER MATERIALIZED VIEW v MODIFY REFRESH EVERY 1 HOUR;
--> error: has no schedule
