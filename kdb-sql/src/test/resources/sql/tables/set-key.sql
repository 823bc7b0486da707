-- The key never changes a result, whichever key a segment was written under.
CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, broker INT, px DOUBLE) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO t VALUES ('2026-08-01', 'A', 2, 1), ('2026-08-01', 'B', 1, 2), ('2026-08-01', 'A', NULL, 3),
    ('2026-08-02', 'B', 2, 4), ('2026-08-02', 'A', 3, 5);
--! checkpoint
INSERT INTO t VALUES ('2026-08-02', 'C', 3, 6);
ALTER TABLE t SET KEY (broker);
--> message: table 't' is clustered by 'broker'
SELECT broker, px FROM t LATEST ON ts PARTITION BY broker;
--> 1 | 2
--> NULL | 3
--> 2 | 4
--> 3 | 6
SELECT px FROM t WHERE broker = 2;
--> 1
--> 4
SELECT px FROM t WHERE sym = 'A' LATEST ON ts PARTITION BY sym;
--> 5
DELETE FROM t WHERE px IN (4, 6);
UPDATE t SET broker = 1 WHERE px = 1;
SELECT broker, px FROM t;
--> 1 | 1
--> 1 | 2
--> NULL | 3
--> 3 | 5
ALTER TABLE t SET KEY (sym);
DELETE FROM t WHERE px = 1;
--! restart
SELECT sym, px FROM t LATEST ON ts PARTITION BY sym;
--> B | 2
--> A | 5
ALTER TABLE t SET KEY (px);
--> error: KEY must be a SYMBOL, INT or LONG column
