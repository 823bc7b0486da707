-- Rows in several segments and the tail of one partition are read as one, in order of time and then arrival.
CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, v INT) TIMESERIES(ts);
INSERT INTO t VALUES ('2026-09-14T10:00:03', 'B', 1), ('2026-09-14T10:00:03', 'A', 2);
--! checkpoint
INSERT INTO t VALUES ('2026-09-14T10:00:03', 'B', 3), ('2026-09-14T10:00:01', 'A', 4);
--! checkpoint
INSERT INTO t VALUES ('2026-09-13T23:59:59.999999999', 'B', 5), ('2026-09-14T10:00:02', 'B', 6);
UPDATE t SET v = 10 WHERE v = 1;
SELECT v FROM t;
--> 5
--> 4
--> 6
--> 10
--> 2
--> 3
SELECT sym, first(v), last(v) FROM t GROUP BY sym ORDER BY sym;
--> A | 4 | 2
--> B | 5 | 3
--! compact
--! restart
SELECT v FROM t WHERE ts = '2026-09-14T10:00:03';
--> 10
--> 2
--> 3
SELECT sym, v FROM t LATEST ON ts PARTITION BY sym;
--> A | 2
--> B | 3
