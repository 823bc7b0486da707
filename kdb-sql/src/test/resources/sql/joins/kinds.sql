CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts);
CREATE TABLE sectors (sym SYMBOL, sector STRING);
CREATE TABLE nothing (sym SYMBOL, n INT);
INSERT INTO sectors VALUES ('ZED', 'Mining'), ('BOLT', 'Energy'), ('ACME', 'Tools'), (NULL, 'Unknown'), ('ACME', 'Toys');
INSERT INTO trades VALUES
  ('2026-09-14T10:00', 'ACME', 10, 1), ('2026-09-14T10:01', 'BOLT', 20, 2), ('2026-09-14T10:02', 'CITY', 30, 3),
  ('2026-09-15T10:00', NULL, 40, 4), ('2026-09-14T09:00', 'BOLT', 19, 5);

-- Rows have the left side's order, then the right side's. A NULL key matches nothing.
SELECT qty, sector FROM trades t JOIN sectors s ON t.sym = s.sym;
--> 5 | Energy
--> 1 | Tools
--> 1 | Toys
--> 2 | Energy
SELECT sector, qty FROM sectors s INNER JOIN trades t ON t.sym = s.sym;
--> Energy | 5
--> Energy | 2
--> Tools | 1
--> Toys | 1
SELECT qty, sector FROM trades t LEFT JOIN sectors s ON t.sym = s.sym;
--> 5 | Energy
--> 1 | Tools
--> 1 | Toys
--> 2 | Energy
--> 3 | NULL
--> 4 | NULL
SELECT qty, sector FROM trades t RIGHT JOIN sectors s ON t.sym = s.sym;
--> 5 | Energy
--> 1 | Tools
--> 1 | Toys
--> 2 | Energy
--> NULL | Mining
--> NULL | Unknown
SELECT qty, sector FROM trades t FULL OUTER JOIN sectors s ON t.sym = s.sym;
--> 5 | Energy
--> 1 | Tools
--> 1 | Toys
--> 2 | Energy
--> 3 | NULL
--> 4 | NULL
--> NULL | Mining
--> NULL | Unknown
SELECT count(*), sum(qty) FROM trades CROSS JOIN sectors;
--> 25 | 75
SELECT count(*) FROM trades t, sectors s, trades u WHERE t.qty = u.qty;
--> 25
SELECT * FROM trades t JOIN sectors s ON t.sym = s.sym WHERE qty = 2;
--> columns: ts | sym | px | qty | sym | sector
--> 2026-09-14T10:01 | BOLT | 20 | 2 | BOLT | Energy
SELECT s.*, qty FROM trades t JOIN sectors s ON t.sym = s.sym WHERE qty = 2;
--> BOLT | Energy | 2

-- Conditions that are no equalities, alone and beside one.
SELECT a.qty, b.qty FROM trades a JOIN trades b ON a.px > b.px + 15;
--> 3 | 1
--> 4 | 5
--> 4 | 1
--> 4 | 2
SELECT a.qty, b.qty FROM trades a LEFT JOIN trades b ON a.sym = b.sym AND b.ts < a.ts;
--> 5 | NULL
--> 1 | NULL
--> 2 | 5
--> 3 | NULL
--> 4 | NULL
SELECT a.qty, b.qty FROM trades a FULL JOIN trades b ON a.qty > b.qty + 3 OR a.px = b.px * 3;
--> 5 | 1
--> 1 | NULL
--> 2 | NULL
--> 3 | 1
--> 4 | NULL
--> NULL | 5
--> NULL | 2
--> NULL | 3
--> NULL | 4
SELECT qty, sector FROM trades t JOIN sectors s ON t.sym IS NOT DISTINCT FROM s.sym WHERE qty = 4;
--> 4 | Unknown
SELECT count(*), count(sector) FROM trades LEFT JOIN sectors ON false;
--> 5 | 0
SELECT count(*), count(qty) FROM trades FULL JOIN sectors ON NULL;
--> 10 | 5
SELECT count(*) FROM trades JOIN sectors ON true;
--> 25

-- Empty sides.
SELECT * FROM trades t JOIN nothing n ON t.sym = n.sym;
--> (no rows)
SELECT count(*), count(n), count(n.sym) FROM trades t LEFT JOIN nothing n ON t.sym = n.sym;
--> 5 | 0 | 0
SELECT count(*), count(n) FROM nothing n FULL JOIN trades t ON t.sym = n.sym AND n = qty;
--> 5 | 0
SELECT count(*) FROM nothing n LEFT JOIN trades t ON t.sym = n.sym;
--> 0
SELECT count(*) FROM nothing, trades;
--> 0

-- A constant of a subquery is NULL where the subquery has no match.
SELECT qty, one FROM trades t LEFT JOIN (SELECT sym, 1 AS one FROM sectors) s ON t.sym = s.sym WHERE qty IN (2, 3);
--> 2 | 1
--> 3 | NULL
SELECT s.sym, t.qty, u.qty FROM sectors s LEFT JOIN (trades t JOIN trades u ON t.qty = u.qty + 3) ON s.sym = t.sym;
--> ZED | NULL | NULL
--> BOLT | 5 | 2
--> ACME | NULL | NULL
--> NULL | NULL | NULL
--> ACME | NULL | NULL

-- The left side's time is the join's.
SELECT ts, sector, first(px), last(px) FROM trades JOIN sectors USING (sym) SAMPLE BY 1d;
--> 2026-09-14 | Energy | 19 | 20
--> 2026-09-14 | Tools | 10 | 10
--> 2026-09-14 | Toys | 10 | 10
SELECT ts, sum(qty) FROM sectors JOIN trades USING (sym) SAMPLE BY 1h;
--> 2026-09-14T09:00 | 5
--> 2026-09-14T10:00 | 4
SELECT first(sector), last(sector) FROM trades t JOIN sectors s ON t.sym = s.sym WHERE qty = 1;
--> Tools | Toys
SELECT t.sym, qty, sector FROM trades t JOIN sectors s ON t.sym = s.sym LATEST ON ts PARTITION BY t.sym;
--> ACME | 1 | Toys
--> BOLT | 2 | Energy
SELECT qty, sector FROM trades t JOIN sectors s ON t.sym = s.sym LIMIT 2 OFFSET 1;
--> 1 | Tools
--> 1 | Toys

SELECT sym FROM trades t JOIN sectors s ON t.sym = s.sym;
--> error: column 'sym' is ambiguous
SELECT 1 FROM trades JOIN trades ON true;
--> error: FROM has 'trades' twice; give one of them an alias
SELECT 1 FROM trades t JOIN sectors s ON qty;
--> error: ON needs a condition, but this is LONG
SELECT 1 FROM trades t JOIN sectors s ON sum(qty) = 1;
--> error: the aggregate sum() is not allowed in ON
SELECT 1 FROM trades t JOIN sectors s ON t.sym = n.sym JOIN nothing n ON true;
--> error: unknown table or alias 'n' (FROM has: t s)
SELECT 1 FROM trades t JOIN sectors s ON t.qty = s.sym;
--> error: cannot compare LONG and SYMBOL

-- With the rest of the dialect.
WITH big AS (SELECT * FROM trades WHERE qty > 1) SELECT a.qty, b.qty FROM big a JOIN big b ON a.sym = b.sym AND a.qty < b.qty;
--> 2 | 5
SELECT qty, sector FROM trades t JOIN sectors s ON t.sym = s.sym AND qty = (SELECT max(qty) FROM trades u WHERE u.sym = s.sym);
--> 5 | Energy
--> 1 | Tools
--> 1 | Toys
SELECT sector, (SELECT count(*) FROM trades a JOIN trades b USING (sym) WHERE sym = s.sym) FROM sectors s LIMIT 3;
--> Mining | 0
--> Energy | 4
--> Tools | 1
SELECT qty FROM trades t WHERE EXISTS (SELECT 1 FROM sectors a JOIN sectors b ON a.sym = t.sym AND b.sym = a.sym AND a.sector < b.sector);
--> 1
SELECT qty, sum(qty) OVER (PARTITION BY sector ORDER BY ts) FROM trades JOIN sectors USING (sym) WHERE sector = 'Energy';
--> 5 | 5
--> 2 | 7
SELECT t.qty, sector, p.qty FROM trades t JOIN sectors s USING (sym) LT JOIN trades p ON (sym) WHERE sector = 'Energy';
--> 5 | Energy | NULL
--> 2 | Energy | 5
SELECT t.qty, p.qty, sector FROM trades t LT JOIN trades p ON (sym) JOIN sectors s ON s.sym = p.sym;
--> 2 | 5 | Energy
SELECT n, qty FROM generate_series(4, 6) g(n) LEFT JOIN (SELECT qty FROM trades UNION ALL SELECT 4) u ON qty = n;
--> 4 | 4
--> 4 | 4
--> 5 | 5
--> 6 | NULL
