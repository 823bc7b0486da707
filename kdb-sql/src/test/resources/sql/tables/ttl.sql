-- A TTL counts back from the newest row, and a partition goes once all of it is that old.
CREATE TABLE t (ts TIMESTAMP, n INT) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO t VALUES ('2020-03-01', 1), ('2020-03-02', 2), ('2020-03-03', 3), ('2020-03-04T12:00', 4), ('2020-03-04T23:00', 5);
ALTER TABLE t SET TTL 999999999999 YEARS;
--> message: table 't' keeps its rows for 999999999999 years; 0 partition(s) dropped
ALTER TABLE t SET TTL 2 DAYS;
--> message: table 't' keeps its rows for 2 days; 1 partition(s) dropped
-- A deleted row is not the newest.
DELETE FROM t WHERE n = 5;
ALTER TABLE t SET TTL 37 HOURS;
SELECT min(n) FROM t;
--> 2
ALTER TABLE t SET TTL 36 HOURS;
--! restart
SELECT min(n) FROM t;
--> 3
SHOW CREATE TABLE t;
--> CREATE TABLE t (ts TIMESTAMP, n INT) TIMESERIES(ts) PARTITION BY DAY TTL 36 HOURS
ALTER TABLE t SET TTL NONE;
SHOW CREATE TABLE t;
--> lacks: TTL

-- Nor does it count from later than now.
INSERT INTO t VALUES ('2250-01-01', 6);
ALTER TABLE t SET TTL 200 YEARS;
SELECT count(*) FROM t;
--> 3
CREATE TABLE plain (n INT) TTL 1 DAY;
--> error: TTL needs a time column
