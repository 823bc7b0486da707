CREATE TABLE t (ts TIMESTAMP, qty LONG) TIMESERIES(ts);
COMMIT;
--> notice: there is no transaction in progress
ROLLBACK;
--> notice: there is no transaction in progress

-- After any failure only the end of the transaction is accepted, and COMMIT rolls back.
BEGIN;
BEGIN;
--> notice: already a transaction in progress
INSERT INTO t VALUES ('2026-09-14T10:00', 9223372036854775807);
SELEC 1;
--> error: SELEC
INSERT INTO t VALUES ('2026-09-14T10:00', 1);
--> error: current transaction is aborted
SAVEPOINT a;
--> error: current transaction is aborted
COMMIT;
--> message: transaction rolled back
--> notice: nothing was committed
SELECT count(*) FROM t;
--> 0

BEGIN READ ONLY;
SELECT count(*) FROM t;
--> 0
DELETE FROM t;
--> error: READ ONLY
ROLLBACK;

BEGIN;
ALTER TABLE t ADD COLUMN px DOUBLE;
--> error: ALTER TABLE cannot run inside a transaction
ROLLBACK;
BEGIN;
TRUNCATE t;
--> error: TRUNCATE cannot run inside a transaction
ROLLBACK;
