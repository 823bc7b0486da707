-- More retained states than a refresh holds at once, with live rows before, among and after them.
CREATE TABLE t TIMESERIES(ts) PARTITION BY DAY AS
    SELECT TIMESTAMP '2020-03-01' + n * INTERVAL '1 second' AS ts, n % 7 AS qty FROM generate_series(0, 174999) AS s(n);
CREATE MATERIALIZED VIEW v AS (SELECT ts, sum(qty) AS qty FROM t SAMPLE BY 1s);
ALTER TABLE t DROP PARTITION WHERE ts < '2020-03-03';
INSERT INTO t VALUES ('2020-02-29', 100), ('2020-03-01T05:00', 1000);
REFRESH MATERIALIZED VIEW CONCURRENTLY v;
--> message: materialized view 'v' refreshed: 175001 row(s), 3 written
SELECT count(*), sum(qty) FROM v;
--> 175001 | 526100
