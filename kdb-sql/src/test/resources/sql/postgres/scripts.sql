-- What set-up scripts send: IF NOT EXISTS, and DROP TABLE with CASCADE.
CREATE TABLE ticks (ts TIMESTAMP, qty LONG) TIMESERIES(ts);
INSERT INTO ticks VALUES ('2026-01-01', 1);
SELECT pg_relation_size('ticks') > 0;
--> true
CREATE TABLE IF NOT EXISTS ticks (n INT);
--> notice: table 'ticks' already exists
ALTER TABLE ticks ADD COLUMN IF NOT EXISTS qty INT;
--> notice: qty
CREATE MATERIALIZED VIEW IF NOT EXISTS volume AS SELECT ts, sum(qty) AS qty FROM ticks SAMPLE BY 1d;
CREATE MATERIALIZED VIEW IF NOT EXISTS volume AS SELECT ts, max(qty) AS qty FROM ticks SAMPLE BY 1d;
--> notice: kept the old definition
CREATE MATERIALIZED VIEW names AS SELECT relname FROM pg_class;
--> error: a materialized view cannot read the catalog (pg_class)
CREATE MATERIALIZED VIEW names REFRESH EVERY 1 HOUR AS SELECT table_name FROM information_schema.tables;
--> error: a materialized view cannot read the catalog (tables)

BEGIN;
DROP TABLE IF EXISTS nothing CASCADE;
DROP TABLE ticks CASCADE;
--> error: a CASCADE that drops views cannot run inside a transaction
ROLLBACK;
DROP TABLE ticks RESTRICT;
--> error: first drop 'volume'
DROP TABLE ticks CASCADE;
--> notice: the drop cascades to materialized view 'volume'
SELECT * FROM ticks;
--> error: does not exist

-- A drop that a foreign key refuses costs no view.
CREATE TABLE parents (id INT PRIMARY KEY);
CREATE TABLE children (id INT REFERENCES parents (id));
CREATE VIEW ids AS SELECT id FROM parents;
DROP TABLE parents CASCADE;
--> error: children
SELECT count(*) FROM ids;
--> 0
