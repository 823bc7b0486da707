CREATE TABLE t (id LONG PRIMARY KEY, name STRING);
INSERT INTO t VALUES (1, 'a'), (2, 'b'), (3, 'c');
INSERT INTO t VALUES (4, 'd'), (2, 'x');
--> error: table 't' already has a row with (id) = (2)
INSERT INTO t VALUES (5, 'e'), (5, 'f');
--> error: (id) = (5)
INSERT INTO t VALUES (NULL, 'g');
--> error: it is in the primary key
UPDATE t SET id = 1 WHERE id = 2;
--> error: duplicate key
UPDATE t SET id = 9;
--> error: duplicate key

-- Keys are checked when the statement ends, so rows may trade them.
UPDATE t SET id = 4 - id;
UPDATE t SET id = id + 1;
DELETE FROM t WHERE id = 3;
INSERT INTO t VALUES (3, 'again');
--! restart
SELECT * FROM t;
--> 4 | a
--> 2 | c
--> 3 | again
INSERT INTO t SELECT * FROM t;
--> error: duplicate key

-- Every type can be a key, and a time-series table's need not hold its time.
CREATE TABLE mixed (ts TIMESTAMP, s SYMBOL, x STRING, d DOUBLE, m DECIMAL(5,2), b BOOLEAN, PRIMARY KEY (s, x, d, m, b))
    TIMESERIES(ts);
INSERT INTO mixed VALUES ('2026-01-01', 'A', 'Aa', 0.0, 1.5, true), ('2026-01-01', 'A', 'BB', 0.0, 1.5, true);
INSERT INTO mixed VALUES ('2026-06-01', 'A', 'Aa', -0.0, 1.50, true);
--> error: duplicate key
INSERT INTO mixed VALUES ('2026-06-01', 'B', 'Aa', 0.0, 1.5, true), ('2026-06-01', 'A', 'Aa', 0.0, 1.5, false);
--> message: 2 row(s) inserted

CREATE TABLE bad (a INT, PRIMARY KEY (b));
--> error: unknown column 'b'
CREATE TABLE bad (a INT, PRIMARY KEY (a, a));
--> error: named twice
