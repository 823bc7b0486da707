-- Dropping partitions changes no summary, whatever happens afterwards.
CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY;
CREATE MATERIALIZED VIEW days AS SELECT CAST(ts AS DATE) AS day, sym, sum(qty) AS qty FROM t GROUP BY day, sym HAVING count(*) > 1;
CREATE MATERIALIZED VIEW months AS (SELECT ts, sym, first(px) AS o, last(px) AS c, avg(qty) AS a,
    sum(CAST(px AS DECIMAL(6,2))) AS d, max(ts - TIMESTAMP '2020-03-01') AS age FROM t SAMPLE BY 1M);
INSERT INTO t VALUES ('2020-03-01T10:00', 'A', 1, 10), ('2020-03-01T11:00', 'A', 2, 20), ('2020-03-01T11:00', 'B', 7, 1),
    ('2020-03-02T10:00', 'A', 3, 30), ('2020-03-03T10:00', 'A', 4, 40);
-- The views have not caught up yet.
ALTER TABLE t DROP PARTITION LIST '2020-03-01';
SELECT * FROM days;
--> 2020-03-01 | A | 30
--! restart
INSERT INTO t VALUES ('2020-03-03T11:00', 'A', 5, 50);
SELECT o, c, a, d, age FROM months WHERE sym = 'A';
--> 1 | 5 | 30 | 15.00 | 2 days 11:00:00
ALTER TABLE t SET TTL 1 HOUR;
ALTER TABLE t SET TTL NONE;
DELETE FROM t;
SELECT sym, o, c, a FROM months ORDER BY sym;
--> A | 1 | 3 | 20
--> B | 7 | 7 | 1

-- A late tick joins its bucket, even one that HAVING had hidden.
INSERT INTO t VALUES ('2020-03-01T09:00', 'B', 6, 2);
REFRESH MATERIALIZED VIEW days;
REFRESH MATERIALIZED VIEW CONCURRENTLY days;
REFRESH MATERIALIZED VIEW days FOR '2020-03-01';
REFRESH MATERIALIZED VIEW months RANGE FROM '2020-01-01' TO '2021-01-01';
SELECT sym, qty FROM days ORDER BY sym;
--> A | 30
--> B | 3
SELECT o, c FROM months WHERE sym = 'B';
--> 6 | 7
SELECT view_name, retained_states FROM materialized_views();
--> days | 3
--> months | 3
SHOW TABLES;
--> t

REFRESH MATERIALIZED VIEW months FULL;
--> notice: FULL forgets what materialized view 'months' kept
--! restart
SELECT sym, o, c FROM months;
--> B | 6 | 6
REFRESH MATERIALIZED VIEW months FULL;
--> message: materialized view 'months' refreshed: 1 row(s)

TRUNCATE TABLE t;
SELECT count(*) FROM days;
--> 0
INSERT INTO t VALUES ('2020-03-01', 'A', 1, 1), ('2020-03-01', 'A', 1, 1);
SELECT sym, qty FROM days;
--> A | 2
ALTER TABLE t DROP PARTITION LIST '2020-03-01';
DROP MATERIALIZED VIEW days;
CREATE MATERIALIZED VIEW days AS (SELECT ts, count(*) AS n FROM t SAMPLE BY 1d);
SELECT count(*) FROM days;
--> 0
