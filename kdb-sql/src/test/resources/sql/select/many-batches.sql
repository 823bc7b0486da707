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
SELECT count(*), sum(n), min(n), max(n), sum(px), first(n), last(n) FROM big;
--> 10000 | 49995000 | 0 | 9999 | 1123750 | 0 | 9999
SELECT count(*) FROM big WHERE px > 124 AND n >= 5000;
--> 150
SELECT sym, count(*), sum(n), first(n), last(n) FROM big GROUP BY sym ORDER BY sym;
--> S0 | 2500 | 12495000 | 0 | 9996
--> S1 | 2500 | 12497500 | 1 | 9997
--> S2 | 2500 | 12500000 | 2 | 9998
--> S3 | 2500 | 12502500 | 3 | 9999
SELECT count(*), sum(c), sum(l - f) FROM (SELECT ts, sym, count(*) c, first(n) f, last(n) l FROM big SAMPLE BY 1h);
--> 668 | 10000 | 37328
SELECT count(*), max(c) FROM (SELECT n % 5000 AS k, count(*) c FROM big GROUP BY k);
--> 5000 | 2
SELECT n FROM big LIMIT 3 OFFSET 4095;
--> 4095
--> 4096
--> 4097
SELECT n FROM seed LIMIT 2 OFFSET 8191;
--> 8191
--> 8192
SELECT n FROM big ORDER BY px DESC, n DESC LIMIT 2;
--> 9999
--> 9899
SELECT n FROM big ORDER BY ts DESC LIMIT 1 OFFSET 9000;
--> 999
SELECT n FROM big WHERE sym = 'S2' AND ts IN '2026-01-03T00:00;10m';
--> 2882
--> 2886
SELECT sym, n FROM big WHERE ts < '2026-01-02' LATEST ON ts PARTITION BY sym;
--> S0 | 1436
--> S1 | 1437
--> S2 | 1438
--> S3 | 1439
