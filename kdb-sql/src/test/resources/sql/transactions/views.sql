CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, qty LONG) TIMESERIES(ts);
CREATE MATERIALIZED VIEW v AS (SELECT ts, sym, sum(qty) AS qty FROM t SAMPLE BY 1m);
INSERT INTO t VALUES ('2026-09-14T10:00', 'A', 1);

-- A first statement waits for the view. Later ones read it as it is, and say what it lacks.
BEGIN;
SELECT qty FROM v;
--> 1
INSERT INTO t VALUES ('2026-09-14T10:00', 'A', 2), ('2026-09-14T10:00', 'A', 100);
DELETE FROM t WHERE qty = 100;
UPDATE t SET qty = 4 WHERE qty = 1;
SELECT qty FROM v;
--> 1
--> notice: as it was when the transaction began
COMMIT;
SELECT qty FROM v;
--> 6

BEGIN;
DROP MATERIALIZED VIEW v;
--> error: cannot run inside a transaction
ROLLBACK;
SELECT qty FROM v;
--> 6
