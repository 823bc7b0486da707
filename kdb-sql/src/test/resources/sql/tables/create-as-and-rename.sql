CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, qty LONG) TIMESERIES(ts);
INSERT INTO t VALUES ('2026-08-01T10:00', 'A', 1), ('2026-08-01T11:00', 'A', 2), ('2026-08-02', 'B', 4);
CREATE TABLE days TIMESERIES(day) PARTITION BY MONTH AS SELECT CAST(ts AS DATE) AS day, sym, sum(qty) AS qty FROM t GROUP BY 1, 2;
--> message: table 'days' created with 2 row(s)
--! restart
SELECT * FROM days;
--> types: TIMESTAMP | SYMBOL | LONG
--> 2026-08-01 | A | 3
--> 2026-08-02 | B | 4
CREATE TABLE ranked AS SELECT qty FROM t ORDER BY qty DESC;
SELECT * FROM ranked;
--> 4
--> 2
--> 1
CREATE TABLE IF NOT EXISTS ranked AS SELECT 1 AS one;
--> message: table 'ranked' already exists
--> notice: already
CREATE TABLE ranked AS SELECT 1 AS one;
--> error: table 'ranked' already exists
CREATE TABLE bad AS SELECT qty, qty FROM t;
--> error: column 'qty' is named twice
CREATE TABLE bad AS SELECT NULL AS nothing;
--> error: CAST it
-- A row that fails leaves no table.
CREATE TABLE bad TIMESERIES(ts) AS SELECT CASE WHEN qty < 4 THEN ts END AS ts FROM t;
--> error: cannot be NULL

ALTER TABLE ranked RENAME TO days;
--> error: table 'days' already exists
ALTER TABLE ranked RENAME TO top;
--> message: table 'ranked' renamed to 'top'
ALTER TABLE top RENAME TO Top;
SELECT * FROM ranked;
--> error: does not exist
CREATE TABLE ranked (a INT);
--! restart
SHOW TABLES;
--> days
--> ranked
--> t
--> Top
SELECT sum(qty) FROM top;
--> 7
