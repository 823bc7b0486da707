CREATE TABLE t (ts TIMESTAMP, n INT) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO t VALUES ('2026-08-01', 1), ('2026-08-02T10:00', 2), ('2026-08-03', 3), ('2026-08-04T23:00', 4), ('2026-08-05', 5);
ALTER TABLE t DROP PARTITION LIST '2026-08-02', '2026-08-09';
--> error: table 't' has no partition '2026-08-09'
ALTER TABLE t DROP PARTITION LIST '2026-08';
--> error: it is partitioned by DAY
ALTER TABLE t DROP PARTITION LIST '2026-08-02', '2026-08-05', '2026-08-02';
--> message: 2 partition(s) dropped from table 't'
INSERT INTO t VALUES ('2026-08-02', 6);
--! restart
SELECT n FROM t;
--> 1
--> 6
--> 3
--> 4
ALTER TABLE t DROP PARTITION WHERE ts < '2026-08-03';
--> message: 2 partition(s) dropped from table 't'
ALTER TABLE t DROP PARTITION WHERE ts < '2020-01-01';
--> message: 0 partition(s) dropped from table 't'
-- The condition is asked of each partition's start.
ALTER TABLE t DROP PARTITION WHERE ts = '2026-08-04';
SELECT n FROM t;
--> 3
ALTER TABLE t DROP PARTITION WHERE n = 3;
--> error: can read only the time column 'ts'

CREATE TABLE h TIMESERIES(ts) PARTITION BY HOUR AS SELECT * FROM t;
CREATE TABLE w TIMESERIES(ts) PARTITION BY WEEK AS SELECT * FROM t;
CREATE TABLE m TIMESERIES(ts) PARTITION BY MONTH AS SELECT * FROM t;
CREATE TABLE y TIMESERIES(ts) PARTITION BY YEAR AS SELECT * FROM t;
SHOW PARTITIONS FROM w;
--> columns: name | min_timestamp | max_timestamp | rows | disk_bytes
--> has: 2026-W32
ALTER TABLE m DROP PARTITION LIST '2026-08-01';
--> error: it is partitioned by MONTH
ALTER TABLE h DROP PARTITION LIST '2026-08-03T00';
ALTER TABLE w DROP PARTITION LIST '2026-W32';
ALTER TABLE m DROP PARTITION LIST '2026-08';
ALTER TABLE y DROP PARTITION LIST '2026';
SHOW PARTITIONS FROM y;
--> (no rows)

TRUNCATE TABLE t;
--> message: table 't' truncated
INSERT INTO t VALUES ('2026-08-03', 7);
--! restart
SELECT n FROM t;
--> 7

CREATE TABLE plain (n INT);
INSERT INTO plain VALUES (1);
ALTER TABLE plain DROP PARTITION WHERE n = 1;
--> error: has no partitions
TRUNCATE TABLE plain;
SELECT count(*) FROM plain;
--> 0

-- None of these takes a foreign key's action.
CREATE TABLE parent (ts TIMESTAMP PRIMARY KEY) TIMESERIES(ts);
CREATE TABLE child (ts TIMESTAMP REFERENCES parent (ts));
TRUNCATE TABLE parent;
--> error: a foreign key of table 'child' refers to it
ALTER TABLE parent DROP PARTITION WHERE ts < '2030-01-01';
--> error: a foreign key of table 'child' refers to it
ALTER TABLE parent SET TTL 1 DAY;
--> error: a foreign key of table 'child' refers to it
DROP TABLE child;
ALTER TABLE parent SET TTL 1 DAY;
CREATE TABLE child (ts TIMESTAMP REFERENCES parent (ts));
--> error: has a TTL

-- A bound inside a partition takes no row after it.
CREATE TABLE cut (ts TIMESTAMP) TIMESERIES(ts);
INSERT INTO cut VALUES ('2026-08-01T15:00'), ('2026-08-02T09:00'), ('2026-08-02T15:00');
ALTER TABLE cut DROP PARTITION WHERE ts < '2026-08-02T12:00';
--> message: 1 partition(s) dropped from table 'cut'
--> notice: partition '2026-08-02' was kept
SELECT count(*) FROM cut;
--> 2
