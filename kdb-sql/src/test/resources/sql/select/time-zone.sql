CREATE TABLE t (ts TIMESTAMP, v INT) TIMESERIES(ts);
SHOW TIME ZONE;
--> UTC
SET TIME ZONE 'Asia/Kathmandu';
--> message: timezone set to Asia/Kathmandu
INSERT INTO t VALUES ('2026-09-14T00:00', 1), ('2026-09-14T23:59', 2), ('2026-09-14T23:59Z', 4);
SELECT ts FROM t;
--> 2026-09-13T18:15
--> 2026-09-14T18:14
--> 2026-09-14T23:59
SELECT sum(v) FROM t WHERE ts IN '2026-09-14';
--> 3
SELECT ts, sum(v) FROM t SAMPLE BY 1d;
--> 2026-09-13T18:15 | 3
--> 2026-09-14T18:15 | 4

-- A materialized view keeps to UTC.
CREATE MATERIALIZED VIEW days AS (SELECT ts, sum(v) AS v FROM t SAMPLE BY 1d);
--> notice: is computed in UTC
SELECT * FROM days;
--> 2026-09-13 | 1
--> 2026-09-14 | 6
SET TIME ZONE 'Mars/Olympus';
--> error: Mars/Olympus
SET TIME ZONE DEFAULT;
SELECT sum(v) FROM t WHERE ts IN '2026-09-14';
--> 6
SET colour = 'red';
--> error: unknown setting 'colour'
SET optimizer = 'perhaps';
--> error: optimizer is on or off
