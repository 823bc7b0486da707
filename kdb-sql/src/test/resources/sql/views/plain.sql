-- A plain view runs its query on every read, and shares one namespace with tables.
CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts);
INSERT INTO ticks VALUES ('2026-09-14T10:00:00Z', 'A', 10, 1), ('2026-09-14T23:00:00Z', 'A', 12, 2), ('2026-09-15', 'B', 5, 4);
CREATE VIEW Only_A AS (select   ts, px
  from ticks where sym = 'A');
--> message: view 'Only_A' created
CREATE VIEW totals AS SELECT sym, count(*), sum(qty) AS qty FROM ticks GROUP BY sym;
SELECT * FROM totals ORDER BY sym;
--> columns: sym | count(*) | qty
--> A | 2 | 3
--> B | 1 | 4
INSERT INTO ticks VALUES ('2026-09-14T09:00:00Z', 'A', 9, 8);
--! restart
SELECT px FROM only_a;
--> 9
--> 10
--> 12
SELECT ts, first(px), last(px) FROM only_a SAMPLE BY 1d;
--> 2026-09-14 | 9 | 12
SELECT v.px, t.qty FROM only_a v JOIN totals t ON t.sym = 'A' WHERE v.px > 10;
--> 12 | 11
SHOW VIEWS;
--> columns: name | query | kind | refresh
--> Only_A | SELECT ts, px FROM ticks WHERE sym = 'A' | simple | NULL
--> totals | SELECT sym, count(*), sum(qty) AS qty FROM ticks GROUP BY sym | complex | NULL
SHOW TABLES;
--> ticks
SHOW CREATE VIEW only_a;
--> CREATE VIEW Only_A AS SELECT ts, px FROM ticks WHERE sym = 'A'
SHOW COLUMNS FROM only_a;
--> error: use SELECT * FROM only_a LIMIT 1

-- A view follows the time zone of whoever reads it.
CREATE VIEW days AS SELECT ts, sum(qty) AS qty FROM ticks SAMPLE BY 1d;
SET TIME ZONE 'Asia/Kathmandu';
SELECT * FROM days;
--> 2026-09-13T18:15 | 9
--> 2026-09-14T18:15 | 6
SET TIME ZONE 'UTC';

-- A name in WITH hides a view, but not from the views that use it.
CREATE VIEW above AS SELECT max(px) AS px FROM only_a;
WITH only_a AS (SELECT 99 AS px) SELECT a.px, b.px FROM only_a a, above b;
--> 99 | 12

CREATE VIEW only_a AS SELECT 1 AS one;
--> error: view 'only_a' already exists; to change its query use CREATE OR REPLACE VIEW or ALTER VIEW only_a AS ..., or DROP VIEW it first
CREATE VIEW IF NOT EXISTS only_a AS SELECT 1 AS one;
--> message: view 'Only_A' already exists; kept the old definition
--> notice: kept the old definition
CREATE VIEW ticks AS SELECT 1 AS one;
--> error: a table named 'ticks' already exists
CREATE OR REPLACE VIEW ticks AS SELECT 1 AS one;
--> error: a table named 'ticks' already exists
CREATE TABLE TOTALS (a INT);
--> error: a view named
CREATE TABLE IF NOT EXISTS totals (a INT);
--> error: a view named
CREATE TABLE totals AS SELECT 1 AS a;
--> error: a view named
ALTER TABLE ticks RENAME TO totals;
--> error: a view named
CREATE MATERIALIZED VIEW totals AS (SELECT ts, sum(qty) AS qty FROM ticks SAMPLE BY 1d);
--> error: a view named
INSERT INTO totals VALUES ('C', 1, 1);
--> error: table 'totals' does not exist
UPDATE totals SET qty = 0;
--> error: table 'totals' does not exist
DELETE FROM totals;
--> error: table 'totals' does not exist
DROP VIEW ticks;
--> error: 'ticks' is a table, not a view
DROP MATERIALIZED VIEW totals;
--> error: use DROP VIEW totals
REFRESH VIEW totals;
--> error: view 'totals' is not a cached view

-- The check finds names, and reads no rows.
CREATE VIEW bad AS SELECT pz FROM ticks;
--> error: the view's query does not work: line 1, column 27: unknown column 'pz'
CREATE VIEW bad AS SELECT nope(px) FROM ticks;
--> error: the view's query does not work
CREATE VIEW late_fault AS SELECT sym::INT AS n FROM ticks;
--> message: view 'late_fault' created
SELECT * FROM late_fault;
--> error: 'A'

CREATE OR REPLACE VIEW only_a AS SELECT px FROM only_a;
--> error: view 'Only_A' would read itself
ALTER VIEW only_a AS SELECT px FROM ticks WHERE px = (SELECT px FROM above);
--> error: would read itself (Only_A -> above -> Only_A)
CREATE OR REPLACE VIEW only_a AS SELECT px FROM ticks WHERE sym = 'B';
--> message: view 'only_a' replaced
ALTER VIEW only_a AS SELECT px * 2 AS px FROM ticks WHERE sym = 'B';
--> message: view 'only_a' altered
SELECT * FROM above;
--> 10
ALTER VIEW missing AS SELECT 1 AS one;
--> error: view 'missing' does not exist; ALTER VIEW changes a view that is there (use CREATE VIEW)

-- A view outlives what it reads.
DROP VIEW only_a;
--> message: view 'only_a' dropped
DROP VIEW IF EXISTS only_a;
--> message: view 'only_a' does not exist
SELECT * FROM above;
--> error: view 'above': line 1, column 27: table or view 'only_a' does not exist
ALTER TABLE ticks DROP COLUMN qty;
SELECT * FROM totals;
--> error: view 'totals': line 1, column 27: unknown column 'qty' (table 'ticks' has: ts sym px): the column does not exist
CREATE VIEW statuses AS SELECT view_name, view_status, invalidation_reason IS NULL AS works FROM views();
SELECT * FROM statuses;
--> above | invalid | false
--> days | invalid | false
--> late_fault | valid | true
--> statuses | valid | true
--> totals | invalid | false
ALTER TABLE ticks ADD COLUMN qty LONG;
SELECT view_status FROM statuses WHERE view_name = 'totals';
--> valid
