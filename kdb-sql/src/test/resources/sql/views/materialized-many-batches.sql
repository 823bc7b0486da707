-- 10,000 rows, by doubling: row n is at n minutes past midnight, with one of four symbols.
CREATE TABLE seed (n LONG);
INSERT INTO seed VALUES (0);
INSERT INTO seed SELECT n + 1 FROM seed;
INSERT INTO seed SELECT n + 2 FROM seed;
INSERT INTO seed SELECT n + 4 FROM seed;
INSERT INTO seed SELECT n + 8 FROM seed;
INSERT INTO seed SELECT n + 16 FROM seed;
INSERT INTO seed SELECT n + 32 FROM seed;
INSERT INTO seed SELECT n + 64 FROM seed;
INSERT INTO seed SELECT n + 128 FROM seed;
INSERT INTO seed SELECT n + 256 FROM seed;
INSERT INTO seed SELECT n + 512 FROM seed;
INSERT INTO seed SELECT n + 1024 FROM seed;
INSERT INTO seed SELECT n + 2048 FROM seed;
INSERT INTO seed SELECT n + 4096 FROM seed;
INSERT INTO seed SELECT n + 8192 FROM seed WHERE n + 8192 < 10000;
CREATE TABLE big (ts TIMESTAMP, sym SYMBOL, px DOUBLE, n LONG) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO big SELECT TIMESTAMP '2026-01-01' + n * INTERVAL '1 minute', 'S' || (n % 4), 100 + (n % 100) / 4.0, n FROM seed;
CREATE MATERIALIZED VIEW minutes AS (SELECT ts, sym, last(n) AS n, count(*) AS c FROM big SAMPLE BY 1m);
--> message: materialized view 'minutes' created with 10000 row(s), PARTITION BY DAY
CREATE MATERIALIZED VIEW months AS (SELECT ts, first(n) AS f, last(n) AS l, sum(n) AS s FROM big SAMPLE BY 1M);
INSERT INTO big SELECT ts, sym, px, -n FROM big WHERE n >= 2000;
DELETE FROM big WHERE n BETWEEN 0 AND 999;
SELECT count(*), sum(c), min(n), max(n) FROM minutes;
--> 9000 | 17000 | -9999 | 1999
--! restart
SELECT * FROM months;
--> 2026-01-01 | 1000 | -9999 | 1499500
