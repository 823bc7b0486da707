CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty INT, fee DECIMAL(6, 2)) TIMESERIES(ts);
INSERT INTO t VALUES ('2026-09-14T10:00:00+05:45', 'AAA', 1, 2, 0.1), ('2026-09-14 05:00', 'BBB', 1.5 * 2, '7', 1.005);
--> message: 2 row(s) inserted
INSERT INTO t (qty, ts) VALUES (-1, TIMESTAMP '2026-09-14' + INTERVAL '6 hours'), (DEFAULT, '2026-09-15');
SELECT * FROM t;
--> 2026-09-14T04:15 | AAA | 1 | 2 | 0.10
--> 2026-09-14T05:00 | BBB | 3 | 7 | 1.01
--> 2026-09-14T06:00 | NULL | NULL | -1 | NULL
--> 2026-09-15 | NULL | NULL | NULL | NULL

-- A bad row anywhere leaves all of them out.
INSERT INTO t (ts, qty) VALUES ('2026-09-16', 1), ('2026-09-16', 2147483648);
--> error: line 1, column 66: column 'qty':
INSERT INTO t (ts, px) VALUES ('2026-09-16', 'abc');
--> error: line 1, column 46: column 'px':
INSERT INTO t (ts, fee) VALUES ('2026-09-16', 10000);
--> error: column 'fee':
INSERT INTO t (ts) VALUES ('2026-02-30');
--> error: line 1, column 28: column 'ts':
INSERT INTO t (ts) VALUES ('9999-12-31');
--> error: column 'ts':
INSERT INTO t (ts) VALUES ('2026-09-16'), (NULL);
--> error: line 1, column 44: column 'ts' cannot be NULL
INSERT INTO t (qty) VALUES (1);
--> error: column 'ts' cannot be NULL
INSERT INTO t VALUES ('2026-09-16', 'AAA');
--> error: INSERT has 2 value(s) for 5 column(s) (ts, sym, px, qty, fee)
INSERT INTO t (ts, qtty) VALUES ('2026-09-16', 1);
--> error: line 1, column 20: unknown column 'qtty' (table 't' has: ts sym px qty fee)
INSERT INTO t (ts, TS) VALUES ('2026-09-16', '2026-09-16');
--> error: column 'TS' is named twice
INSERT INTO t (ts, qty) VALUES ('2026-09-16', px);
--> error: px
INSERT INTO nowhere VALUES (1);
--> error: table 'nowhere' does not exist
SELECT count(*) FROM t;
--> 4
