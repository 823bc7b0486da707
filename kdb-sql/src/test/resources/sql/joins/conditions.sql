CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, qty LONG) TIMESERIES(ts);
CREATE TABLE quotes (at TIMESTAMP, ticker SYMBOL, bid DOUBLE) TIMESERIES(at);
CREATE TABLE names (code STRING, sector STRING);
CREATE TABLE groups (title STRING, weight INT);
INSERT INTO trades VALUES ('2026-09-14', 'A', 1), ('2026-09-14', 'B', 2), ('2026-09-15', 'A', 3), ('2026-09-16', 'B', 4);
INSERT INTO quotes VALUES ('2026-09-14', 'A', 10), ('2026-09-15', 'A', 11), ('2026-09-15', 'B', 21), ('2026-09-17', 'C', 30);
INSERT INTO names VALUES ('A', 'Tools'), ('B', 'Energy');
INSERT INTO groups VALUES ('Tools', 5), ('Energy', 6);

-- WHERE becomes the join's condition, or moves into a side and over the equalities to the other.
EXPLAIN SELECT count(*) FROM trades, quotes WHERE sym = ticker AND ts = at AND ts IN '2026-09-15' AND bid > qty;
--> has: join on sym = ticker AND ts = at AND bid > qty::DOUBLE
--> has: scan trades (ts, sym, qty): 1 of 3 partition(s)
--> has: scan quotes (at, ticker, bid): 1 of 3 partition(s)
--> lacks: filter
SELECT qty, bid FROM trades, quotes WHERE sym = ticker AND ts = at AND ts IN '2026-09-15' AND bid > qty;
--> 3 | 11
EXPLAIN SELECT count(*) FROM trades JOIN names ON sym = code WHERE code IN ('A', 'C');
--> has: 1 key(s)
EXPLAIN SELECT count(*) FROM trades JOIN names ON sym = code JOIN quotes ON ticker = sym WHERE code = 'A';
--> has: where ticker = 'A'
EXPLAIN SELECT count(*) FROM trades JOIN quotes ON ts = date_trunc('day', at) WHERE ts = '2026-09-15';
--> has: scan quotes (at): 1 of 3 partition(s)

-- Into subqueries, and through one that joins.
EXPLAIN SELECT * FROM (SELECT ts, sum(qty) AS q FROM trades GROUP BY ts) d
  JOIN (SELECT at, max(bid) AS b FROM quotes GROUP BY at) t ON d.ts = t.at WHERE d.ts = '2026-09-15';
--> has: push 1 condition(s) into subquery d
--> has: push 1 condition(s) into subquery t
--> lacks: 3 of 3
EXPLAIN SELECT * FROM (SELECT d.ts AS day, q, b FROM (SELECT ts, sum(qty) AS q FROM trades GROUP BY ts) d
  LEFT JOIN (SELECT at, max(bid) AS b FROM quotes GROUP BY at) t ON d.ts = t.at) both_sides WHERE day = '2026-09-16';
--> has: push 1 condition(s) into subquery both_sides
--> has: push 1 condition(s) into subquery d
--> has: push 1 condition(s) into subquery t
SELECT * FROM (SELECT d.ts AS day, q, b FROM (SELECT ts, sum(qty) AS q FROM trades GROUP BY ts) d
  LEFT JOIN (SELECT at, max(bid) AS b FROM quotes GROUP BY at) t ON d.ts = t.at) both_sides WHERE day = '2026-09-16';
--> 2026-09-16 | 4 | NULL

-- The side that may be filled with NULLs takes nothing from WHERE.
SELECT qty FROM trades LEFT JOIN (SELECT * FROM quotes) q ON sym = ticker AND ts = at WHERE bid IS NULL;
--> 2
--> 4
EXPLAIN SELECT qty FROM trades LEFT JOIN (SELECT * FROM quotes) q ON sym = ticker AND ts = at WHERE bid IS NULL;
--> lacks: push
SELECT bid FROM trades RIGHT JOIN quotes ON sym = ticker AND ts = at WHERE qty IS NULL AND at < '2026-09-17';
--> 21
SELECT qty, bid FROM trades FULL JOIN quotes ON sym = ticker AND ts = at WHERE coalesce(sym, 'B') = 'B';
--> 2 | NULL
--> 4 | NULL
--> NULL | 21
--> NULL | 30

-- The side whose rows are all kept takes nothing from ON.
SELECT qty, sector FROM trades LEFT JOIN names ON sym = code AND sym = 'A';
--> 1 | Tools
--> 2 | NULL
--> 3 | Tools
--> 4 | NULL
SELECT qty, sector FROM trades LEFT JOIN names ON sym = code AND code = 'B';
--> 1 | NULL
--> 2 | Energy
--> 3 | NULL
--> 4 | Energy
SELECT qty, sector FROM trades RIGHT JOIN names ON sym = code AND code = 'B' AND qty > 2;
--> 4 | Energy
--> NULL | Tools
SELECT count(*) FROM trades FULL JOIN names ON sym = code AND sym = 'A' AND code = 'A';
--> 5

-- An equality of an outer join does not hold for its unmatched rows.
SELECT qty, bid FROM trades LEFT JOIN names ON sym = code AND qty > 9 LEFT JOIN quotes ON ticker = coalesce(code, 'C')
  WHERE sym = 'A';
--> 1 | 30
--> 3 | 30

-- A test that could fail is not carried to rows that the query never asked about.
CREATE TABLE numerals (text STRING);
INSERT INTO numerals VALUES ('7');
SELECT count(*) FROM numerals JOIN names ON text = code WHERE text::INT = 7;
--> 0

-- Sources are joined in an order that WHERE connects.
EXPLAIN SELECT qty, weight FROM trades, groups, names WHERE sym = code AND sector = title;
--> lacks: cross join
SELECT * FROM trades, groups, names WHERE sym = code AND sector = title AND qty < 3;
--> 2026-09-14 | A | 1 | Tools | 5 | A | Tools
--> 2026-09-14 | B | 2 | Energy | 6 | B | Energy
EXPLAIN SELECT 1 FROM groups, trades, quotes, names WHERE at = ts AND title = sector AND code = ticker;
--> lacks: cross join
SELECT count(*) FROM groups, trades, quotes, names WHERE at = ts AND title = sector AND code = ticker;
--> 4
SELECT count(*) FROM groups, trades, names WHERE sym = code;
--> 8

-- The smaller side is the one in memory.
EXPLAIN SELECT * FROM (SELECT * FROM names LIMIT 1) n JOIN trades ON sym = code;
--> has: holding the left side
EXPLAIN SELECT * FROM trades JOIN (SELECT * FROM names LIMIT 1) n ON sym = code;
--> has: holding the right side
SELECT code, qty FROM (SELECT * FROM names LIMIT 1) n LEFT JOIN trades ON sym = code AND qty > length(sector);
--> A | NULL
