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
UPDATE big SET px = 0, sym = 'EVEN' WHERE n % 2 = 0;
--> message: 5000 row(s) updated
DELETE FROM big WHERE n % 10 = 1 OR ts IN '2026-01-02';
--> message: 2296 row(s) deleted
--! restart
SELECT sym, count(*) FROM big GROUP BY sym ORDER BY sym;
--> EVEN | 4280
--> S1 | 1712
--> S3 | 1712
SELECT n FROM big WHERE n BETWEEN 1438 AND 2883;
--> 1438
--> 1439
--> 2880
--> 2882
--> 2883
INSERT INTO big SELECT * FROM big;
--> message: 7704 row(s) inserted
--! compact
SELECT count(*), first(n), last(n) FROM big;
--> 15408 | 0 | 9999
