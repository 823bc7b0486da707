-- A table without a time column is read in the order of insertion, whatever happens to it.
CREATE TABLE t (sym SYMBOL, v INT);
INSERT INTO t VALUES ('z', 1), ('a', 2), ('z', 3), ('z', 3);
--! checkpoint
INSERT INTO t VALUES ('m', 4), ('a', 5);
UPDATE t SET sym = 'y', v = 20 WHERE v = 2;
DELETE FROM t WHERE v = 4;
--! compact
--! restart
INSERT INTO t VALUES ('b', 6);
SELECT * FROM t;
--> z | 1
--> y | 20
--> z | 3
--> z | 3
--> a | 5
--> b | 6
SELECT first(v), last(v) FROM t;
--> 1 | 6
DELETE FROM t WHERE v = 3;
--> message: 2 row(s) deleted
SELECT count(*) FROM t SAMPLE BY 1h;
--> error: SAMPLE BY needs a TIMESTAMP column
