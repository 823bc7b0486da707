-- A cached view keeps its rows until REFRESH, or with REFRESH ON COMMIT until a table under it changes.
CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL, qty LONG) TIMESERIES(ts);
CREATE TABLE other (n INT);
INSERT INTO ticks VALUES ('2026-09-14T10:00:00Z', 'A', 1), ('2026-09-14T23:00:00Z', 'B', 2);
CREATE VIEW all_ticks AS SELECT * FROM ticks;
CREATE CACHED VIEW kept AS SELECT sym, sum(qty) AS qty FROM all_ticks GROUP BY sym ORDER BY qty DESC;
--> message: view 'kept' created (2 row(s) cached)
CREATE CACHED VIEW live AS (SELECT sum(qty) AS qty FROM all_ticks) REFRESH ON COMMIT;
CREATE CACHED VIEW over_kept AS SELECT sum(qty) AS qty FROM kept REFRESH ON COMMIT;
CREATE CACHED VIEW over_live AS SELECT qty FROM live REFRESH ON COMMIT;
INSERT INTO ticks VALUES ('2026-09-15', 'A', 4);
SELECT * FROM kept;
--> B | 2
--> A | 1
SELECT qty FROM kept WHERE sym = 'A';
--> 1
EXPLAIN SELECT qty FROM kept WHERE sym = 'A';
--> has: read the cached rows
--> lacks: scan
SELECT a.qty, b.qty, c.qty FROM over_live a, live b, over_kept c;
--> 7 | 7 | 3
REFRESH VIEW kept;
--> message: view 'kept' refreshed: 2 row(s)
SELECT * FROM over_kept;
--> 7

-- Every way of changing a table counts, and so does a new query under the view.
UPDATE ticks SET qty = 8 WHERE qty = 4;
SELECT * FROM over_live;
--> 11
DELETE FROM ticks WHERE qty = 1;
SELECT * FROM over_live;
--> 10
ALTER TABLE ticks DROP PARTITION LIST '2026-09-15';
SELECT * FROM over_live;
--> 2
ALTER VIEW all_ticks AS SELECT ts, sym, qty * 10 AS qty FROM ticks;
SELECT * FROM over_live;
--> 20

-- A commit to another table computes nothing again.
CREATE CACHED VIEW dice AS SELECT random() AS r FROM ticks REFRESH ON COMMIT;
INSERT INTO other SELECT r * 1000000000 FROM dice;
SELECT count(*) FROM other, dice WHERE n = (r * 1000000000)::INT;
--> 1

-- The rows are in UTC, whoever computes them.
SET TIME ZONE 'Asia/Kathmandu';
CREATE CACHED VIEW days AS SELECT ts, sum(qty) AS qty FROM ticks SAMPLE BY 1d;
SELECT * FROM days;
--> 2026-09-14 | 2

-- A restart forgets the rows, and the first read makes them again.
--! restart
SELECT * FROM kept;
--> B | 20
TRUNCATE TABLE ticks;
SELECT k.qty, l.qty FROM kept k, live l;
--> 20 | NULL
ALTER VIEW live AS SELECT count(*) AS qty FROM ticks;
--> message: view 'live' altered (1 row(s) cached)
CREATE OR REPLACE CACHED VIEW kept AS SELECT sym, qty FROM ticks;
--> message: view 'kept' replaced (0 row(s) cached)
INSERT INTO ticks VALUES ('2026-09-15', 'C', 4);
SELECT * FROM live;
--> 1
REFRESH MATERIALIZED VIEW kept;
--> message: view 'kept' refreshed: 1 row(s)

-- A materialized view under a cached one is waited for.
CREATE MATERIALIZED VIEW daily AS (SELECT ts, sum(qty) AS qty FROM ticks SAMPLE BY 1d);
CREATE CACHED VIEW best AS SELECT max(qty) AS qty FROM daily REFRESH ON COMMIT;
INSERT INTO ticks VALUES ('2026-09-15', 'C', 1);
SELECT * FROM best;
--> 5

-- A query that fails leaves the old view as it was.
CREATE OR REPLACE CACHED VIEW kept AS SELECT sym::INT AS n FROM ticks;
--> error: 'C'
SELECT * FROM kept;
--> C | 4
DROP MATERIALIZED VIEW daily;
DROP TABLE ticks;
SELECT * FROM kept;
--> error: view 'kept': line 1, column 22: table or view 'ticks' does not exist
