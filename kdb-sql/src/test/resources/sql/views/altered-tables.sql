-- What a view needs of its table stays; everything else may change under it.
CREATE TABLE t (spare INT, ts TIMESTAMP, sym SYMBOL, venue SYMBOL, qty LONG, ok BOOLEAN) TIMESERIES(ts);
CREATE MATERIALIZED VIEW v AS SELECT date_trunc('day', ts) AS day, sym, sum(qty) AS qty FROM t WHERE ok GROUP BY day, sym;
INSERT INTO t VALUES (0, '2026-08-01', 'A', 'X', 1, true);
SELECT qty FROM v;
--> 1
DROP TABLE t;
--> error: first drop 'v'
ALTER TABLE t RENAME TO u;
--> error: table 't' cannot be renamed while a materialized view reads it; first drop 'v'
ALTER TABLE t DROP COLUMN qty;
--> error: column 'qty' cannot be dropped while a materialized view reads it; first drop 'v'
ALTER TABLE t DROP COLUMN ok;
--> error: first drop 'v'
ALTER TABLE t RENAME COLUMN ts TO at;
--> error: first drop 'v'
-- GROUP BY day would come to mean the column.
ALTER TABLE t ADD COLUMN day INT;
--> error: column 'day' cannot be added
ALTER TABLE t RENAME COLUMN spare TO day;
--> error: first drop 'v'

-- Each change comes while the view has rows pending.
INSERT INTO t VALUES (0, '2026-08-01', 'A', 'X', 2, true);
ALTER TABLE t DROP COLUMN spare;
INSERT INTO t VALUES ('2026-08-01', 'A', 'Y', 4, true);
ALTER TABLE t ADD COLUMN note STRING;
SELECT qty FROM v;
--> 7
INSERT INTO t VALUES ('2026-08-01', 'A', 'Y', 8, true, NULL);
ALTER TABLE t RENAME COLUMN venue TO market;
DELETE FROM t WHERE qty = 1;
ALTER TABLE t SET KEY (market);
DELETE FROM t WHERE qty = 4;
SELECT qty FROM v;
--> 10
--! restart
UPDATE t SET sym = 'B' WHERE qty = 8;
SELECT sym, qty FROM v ORDER BY sym;
--> A | 2
--> B | 8

ALTER TABLE v ADD COLUMN n INT;
--> error: 'v' is a materialized view
ALTER TABLE v DROP PARTITION LIST '2026-08-01';
--> error: 'v' is a materialized view
TRUNCATE TABLE v;
--> error: 'v' is a materialized view
ALTER TABLE t SET TTL 1 YEAR;
CREATE TABLE v AS SELECT 1 AS one;
--> error: a materialized view named 'v' already exists

-- In a subquery, a column of its own table would hide the outer one of that name, or stop hiding it.
CREATE TABLE outside (qty LONG, fee LONG);
CREATE TABLE inside (spare LONG, fee LONG);
CREATE MATERIALIZED VIEW nested REFRESH AUTO AS
  SELECT count(*) AS n FROM outside WHERE EXISTS (SELECT 1 FROM inside WHERE qty > 2 AND fee > 0);
ALTER TABLE inside ADD COLUMN qty LONG;
--> error: first drop 'nested'
ALTER TABLE inside RENAME COLUMN spare TO qty;
--> error: first drop 'nested'
ALTER TABLE inside DROP COLUMN fee;
--> error: first drop 'nested'
ALTER TABLE outside DROP COLUMN fee;

-- A table that the query only names must stay too, or the query would no longer bind.
CREATE TABLE named (n LONG, spare LONG);
CREATE MATERIALIZED VIEW naming REFRESH AUTO AS WITH unused AS (SELECT n FROM named) SELECT qty FROM outside;
DROP TABLE named;
--> error: first drop 'naming'
ALTER TABLE named RENAME TO other;
--> error: first drop 'naming'
ALTER TABLE named DROP COLUMN n;
--> error: first drop 'naming'
ALTER TABLE named DROP COLUMN spare;
INSERT INTO outside VALUES (5);
SELECT qty FROM naming;
--> 5
