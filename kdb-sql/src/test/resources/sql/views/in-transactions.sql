-- No statement about a view runs inside a transaction, and no uncommitted row reaches a cached view.
CREATE TABLE t (ts TIMESTAMP, qty LONG) TIMESERIES(ts);
INSERT INTO t VALUES ('2026-09-14', 1);
CREATE VIEW plain AS SELECT sum(qty) AS qty FROM t;
CREATE CACHED VIEW kept AS SELECT qty FROM plain;
CREATE CACHED VIEW live AS SELECT qty FROM plain REFRESH ON COMMIT;
CREATE MATERIALIZED VIEW days AS (SELECT ts, sum(qty) AS qty FROM t SAMPLE BY 1d);

BEGIN;
SAVEPOINT s;
CREATE VIEW other AS SELECT 1 AS one;
--> error: cannot run inside a transaction
ROLLBACK TO SAVEPOINT s;
CREATE CACHED VIEW other AS SELECT 1 AS one;
--> error: cannot run inside a transaction
ROLLBACK TO SAVEPOINT s;
CREATE MATERIALIZED VIEW other AS (SELECT ts, count(*) AS n FROM t SAMPLE BY 1d);
--> error: cannot run inside a transaction
ROLLBACK TO SAVEPOINT s;
ALTER VIEW plain AS SELECT 1 AS qty;
--> error: cannot run inside a transaction
ROLLBACK TO SAVEPOINT s;
DROP VIEW plain;
--> error: cannot run inside a transaction
ROLLBACK TO SAVEPOINT s;
REFRESH VIEW kept;
--> error: cannot run inside a transaction
ROLLBACK TO SAVEPOINT s;
REFRESH MATERIALIZED VIEW days FULL;
--> error: cannot run inside a transaction
ROLLBACK TO SAVEPOINT s;
CREATE TABLE plain (a INT);
--> error: a view named 'plain' already exists
ROLLBACK TO SAVEPOINT s;
DROP TABLE t;
--> error: first drop 'days'
ROLLBACK;

-- Only the plain view shows the transaction's own rows, even when the others compute theirs inside it.
--! restart
BEGIN;
INSERT INTO t VALUES ('2026-09-14', 2);
SELECT p.qty, k.qty, l.qty FROM plain p, kept k, live l;
--> 3 | 1 | 1
ROLLBACK;
SELECT p.qty, k.qty, l.qty FROM plain p, kept k, live l;
--> 1 | 1 | 1

INSERT INTO t VALUES ('2026-09-14', 4);
BEGIN;
UPDATE t SET qty = qty * 10;
INSERT INTO t SELECT '2026-09-15', qty FROM live;
SELECT p.qty, l.qty FROM plain p, live l;
--> 55 | 5
COMMIT;
SELECT k.qty, l.qty, sum(d.qty) FROM kept k, live l, days d GROUP BY 1, 2;
--> 1 | 55 | 55

-- Nor does a table that only the transaction has.
CREATE TABLE u (n INT);
CREATE CACHED VIEW over_u AS SELECT count(*) AS n FROM u REFRESH ON COMMIT;
BEGIN;
DROP TABLE u;
CREATE TABLE u (n INT);
INSERT INTO u VALUES (1);
SELECT n FROM over_u;
--> 0
COMMIT;
SELECT n FROM over_u;
--> 1
