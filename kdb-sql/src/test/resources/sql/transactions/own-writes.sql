-- A transaction reads its own writes over several tables, and each statement reads the state from before it.
CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, qty LONG) TIMESERIES(ts);
CREATE TABLE notes (n LONG);
INSERT INTO t VALUES ('2026-09-14T10:00', 'A', 1), ('2026-09-14T10:00', 'B', 2);
BEGIN;
--> message: transaction started
INSERT INTO t VALUES ('2026-09-14T10:00', 'A', 3), ('2026-09-10T10:00', 'C', 4);
INSERT INTO notes SELECT count(*) FROM t;
INSERT INTO notes SELECT n + 1 FROM notes;
UPDATE t SET qty = qty * 10 WHERE sym = 'A';
--> message: 2 row(s) updated
UPDATE t SET qty = qty + 1 WHERE sym = 'A';
DELETE FROM t WHERE sym IN ('B', 'C');
--> message: 2 row(s) deleted
SELECT sym, qty FROM t;
--> A | 11
--> A | 31
SELECT qty FROM t LATEST ON ts PARTITION BY sym;
--> 31
COMMIT;
--> message: transaction committed
--! restart
SELECT sym, qty FROM t;
--> A | 11
--> A | 31
SELECT n FROM notes;
--> 4
--> 5

-- A rollback leaves nothing, tables included.
BEGIN;
DELETE FROM t;
DROP TABLE notes;
CREATE TABLE notes (text STRING);
INSERT INTO notes VALUES ('new');
CREATE TABLE copy AS SELECT * FROM notes;
SELECT * FROM copy;
--> new
ROLLBACK;
SELECT count(*) FROM t;
--> 2
SELECT sum(n) FROM notes;
--> 9
SELECT * FROM copy;
--> error: does not exist

-- The same changes of tables commit together.
BEGIN;
INSERT INTO notes VALUES (1);
DROP TABLE notes;
CREATE TABLE notes (sym SYMBOL);
INSERT INTO notes VALUES ('X'), ('Y');
DELETE FROM notes WHERE sym = 'X';
COMMIT;
--! restart
SELECT * FROM notes;
--> Y

-- The end of a session rolls back.
BEGIN;
DELETE FROM t;
--! restart
SELECT count(*) FROM t;
--> 2
