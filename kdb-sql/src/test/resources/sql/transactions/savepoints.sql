CREATE TABLE t (id LONG PRIMARY KEY, v LONG);
INSERT INTO t VALUES (1, 10);
SAVEPOINT a;
--> error: SAVEPOINT can only be used in a transaction
BEGIN;
INSERT INTO t VALUES (2, 20);
SAVEPOINT a;
INSERT INTO t VALUES (3, 30);
UPDATE t SET v = 0;
SAVEPOINT b;
DELETE FROM t;
CREATE TABLE u (n INT);
INSERT INTO u VALUES (1);
ROLLBACK TO b;
SELECT id, v FROM t;
--> 1 | 0
--> 2 | 0
--> 3 | 0
ROLLBACK TO SAVEPOINT a;
INSERT INTO t VALUES (3, 33);
SELECT id, v FROM t;
--> 1 | 10
--> 2 | 20
--> 3 | 33
ROLLBACK TO b;
--> error: savepoint 'b' does not exist

-- A savepoint can be used again, and is the way out of a failure.
ROLLBACK TO a;
INSERT INTO t VALUES (4, 40), (2, 0);
--> error: duplicate key
ROLLBACK TO a;
DROP TABLE t;
ROLLBACK TO a;

-- The newer of two savepoints with one name hides the older.
INSERT INTO t VALUES (5, 50);
SAVEPOINT a;
INSERT INTO t VALUES (6, 60);
ROLLBACK TO a;
SELECT max(id) FROM t;
--> 5
RELEASE a;
ROLLBACK TO a;
INSERT INTO t VALUES (7, 70);
RELEASE SAVEPOINT a;
COMMIT;
--! restart
SELECT id, v FROM t;
--> 1 | 10
--> 2 | 20
--> 7 | 70
SELECT * FROM u;
--> error: does not exist
