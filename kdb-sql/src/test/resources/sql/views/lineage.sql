-- Every source is an edge, wherever the query names it. A comment, an alias or an entry of WITH is none.
CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, qty LONG) TIMESERIES(ts);
CREATE TABLE sectors (sym SYMBOL, sector SYMBOL);
CREATE TABLE halts (sym SYMBOL);
CREATE TABLE unused (sym SYMBOL);
INSERT INTO trades VALUES ('2020-01-01T10:00', 'A', 1), ('2020-01-01T10:00', 'B', 2);
INSERT INTO sectors VALUES ('A', 'banks'), ('B', 'banks');
CREATE MATERIALIZED VIEW Hours AS SELECT ts, sym, sum(qty) AS qty FROM TRADES SAMPLE BY 1h;
CREATE VIEW open_hours AS SELECT * FROM hours WHERE sym NOT IN (SELECT sym FROM halts) /* JOIN unused */;
CREATE MATERIALIZED VIEW by_sector REFRESH AUTO AS
  WITH unused AS (SELECT * FROM public.sectors)
  SELECT sector, sum(qty) AS qty FROM open_hours trades JOIN unused USING (sym) GROUP BY sector;
CREATE CACHED VIEW best AS SELECT max(qty) AS qty, (SELECT count(*) FROM halts) AS halted FROM by_sector;
SELECT * FROM view_dependencies();
--> columns: source | view_name | source_kind | view_kind | refresh_order
--> trades | Hours | table | materialized view | 1
--> Hours | open_hours | materialized view | view | 2
--> halts | open_hours | table | view | 2
--> sectors | by_sector | table | materialized view | 3
--> open_hours | by_sector | view | materialized view | 3
--> by_sector | best | materialized view | cached view | 4
--> halts | best | table | cached view | 4

-- A view follows each of those sources, also through the plain view.
UPDATE sectors SET sector = 'oil' WHERE sym = 'B';
INSERT INTO trades VALUES ('2020-01-01T11:00', 'B', 4);
--! restart
SELECT * FROM by_sector ORDER BY sector;
--> banks | 1
--> oil | 6
INSERT INTO halts VALUES ('A');
SELECT * FROM by_sector;
--> oil | 6

-- What a materialized view reads stays as it is.
ALTER VIEW open_hours AS SELECT * FROM hours;
--> error: view 'open_hours' cannot be changed while a materialized view reads it; first drop 'by_sector'
CREATE OR REPLACE VIEW open_hours AS SELECT * FROM hours;
--> error: cannot be changed
DROP VIEW open_hours;
--> error: view 'open_hours' cannot be dropped without CASCADE while a materialized view reads it; first drop 'by_sector'
DROP MATERIALIZED VIEW hours RESTRICT;
--> error: first drop 'by_sector'
DROP TABLE halts;
--> error: first drop 'by_sector'
ALTER TABLE halts RENAME COLUMN sym TO symbol;
--> error: first drop 'by_sector'
CREATE MATERIALIZED VIEW kept REFRESH AUTO AS SELECT * FROM best;
--> error: cannot follow cached view 'best', whose rows change without a commit
CREATE VIEW recent AS SELECT * FROM trades WHERE ts > now();
CREATE MATERIALIZED VIEW kept REFRESH AUTO AS SELECT * FROM recent;
--> error: view 'recent'
DROP VIEW recent;

-- Cycles are refused by name.
ALTER VIEW open_hours AS SELECT * FROM by_sector;
--> error: view 'open_hours' would read itself (open_hours -> by_sector -> open_hours)
CREATE MATERIALIZED VIEW snake REFRESH AUTO AS SELECT * FROM snake;
--> error: view 'snake' would read itself (snake -> snake)
CREATE VIEW orphan AS SELECT * FROM unused;
DROP TABLE unused;
SELECT source, source_kind FROM view_dependencies() WHERE view_name = 'orphan';
--> unused | NULL
CREATE MATERIALIZED VIEW unused REFRESH AUTO AS SELECT * FROM orphan;
--> error: (unused -> orphan -> unused)

-- A drop that names the wrong kind drops nothing.
DROP VIEW hours CASCADE;
--> error: use DROP MATERIALIZED VIEW
DROP MATERIALIZED VIEW open_hours CASCADE;
--> error: use DROP VIEW
DROP MATERIALIZED VIEW IF EXISTS nothing CASCADE;
DROP MATERIALIZED VIEW hours CASCADE;
--> message: materialized view 'Hours' dropped
--> notice: cached view 'best'
--> notice: materialized view 'by_sector'
--> notice: view 'open_hours'
--! restart
SELECT view_name FROM view_dependencies();
--> orphan
