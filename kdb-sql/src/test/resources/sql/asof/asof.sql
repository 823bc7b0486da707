CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, venue SYMBOL, id INT, px DOUBLE) TIMESERIES(ts);
CREATE TABLE quotes (ts TIMESTAMP, sym SYMBOL, venue SYMBOL, bid DOUBLE, size LONG) TIMESERIES(ts);
INSERT INTO quotes VALUES ('2025-01-05T12:00:00Z', 'B', 'X', 20, 1), ('2026-09-14T10:00:00Z', 'A', 'X', 10, 2),
  ('2026-09-14T10:00:05Z', 'A', 'Y', 12, 3), ('2026-09-14T10:00:05Z', 'A', 'X', 11, 4), ('2026-09-14T10:00:06Z', NULL, 'X', 99, 5),
  ('2026-09-14T10:00:12Z', 'A', 'Y', NULL, 6), ('2026-09-14T10:01:00Z', 'A', 'X', 15, 7);
INSERT INTO trades VALUES ('2026-09-14T09:59:59Z', 'A', 'X', 1, 10), ('2026-09-14T10:00:04Z', 'A', 'Y', 2, 10),
  ('2026-09-14T10:00:05Z', 'A', 'Y', 3, 11), ('2026-09-14T10:00:07Z', 'B', 'X', 4, 21), ('2026-09-14T10:00:08Z', NULL, 'X', 5, 1),
  ('2026-09-14T10:00:09Z', 'C', 'X', 6, 1), ('2026-09-14T10:00:13Z', 'A', 'X', 7, 12);

-- The last to arrive wins a tie, a match may be years old, a NULL key matches nothing, and a NULL value stays.
SELECT t.id, q.bid, q.size FROM trades t ASOF JOIN quotes q ON (sym);
--> 1 | NULL | NULL
--> 2 | 10 | 2
--> 3 | 11 | 4
--> 4 | 20 | 1
--> 5 | NULL | NULL
--> 6 | NULL | NULL
--> 7 | NULL | 6
SELECT t.id, q.size FROM trades t LT JOIN quotes q ON q.sym = t.sym;
--> 1 | NULL
--> 2 | 2
--> 3 | 2
--> 4 | 1
--> 5 | NULL
--> 6 | NULL
--> 7 | 6
SELECT t.id, q.sym, q.size FROM trades t ASOF JOIN quotes q;
--> 1 | B | 1
--> 2 | A | 2
--> 3 | A | 4
--> 4 | NULL | 5
--> 5 | NULL | 5
--> 6 | NULL | 5
--> 7 | A | 6
SELECT t.id, q.size FROM trades t ASOF JOIN quotes q ON (sym, venue) WHERE t.sym = 'A';
--> 1 | NULL
--> 2 | NULL
--> 3 | 3
--> 7 | 4
SELECT t.id, q.size FROM trades t ASOF JOIN quotes q ON (venue) WHERE t.id IN (1, 4, 7);
--> 1 | 1
--> 4 | 5
--> 7 | 5
SELECT * FROM trades ASOF JOIN quotes USING (sym, venue) WHERE id = 3;
--> columns: sym | venue | ts | id | px | ts | bid | size
--> A | Y | 2026-09-14T10:00:05 | 3 | 11 | 2026-09-14T10:00:05 | 12 | 3
SELECT t.id, q.size FROM trades t ASOF JOIN quotes q ON lower(t.sym) = lower(q.sym) AND t.id = q.size + 0.0 WHERE q.size > 0;
--> 2 | 2
--> 3 | 3
SELECT a.id, b.id FROM trades a LT JOIN trades b ON (sym) WHERE a.sym = 'A';
--> 1 | NULL
--> 2 | 1
--> 3 | 2
--> 7 | 3

-- TOLERANCE includes its end.
SELECT t.id, q.size FROM trades t ASOF JOIN quotes q ON (sym) TOLERANCE 4s WHERE q.size IS NOT NULL;
--> 2 | 2
--> 3 | 4
--> 7 | 6
SELECT t.id, q.size FROM trades t ASOF JOIN quotes q ON (sym) TOLERANCE 3999T WHERE q.size IS NOT NULL;
--> 3 | 4
--> 7 | 6
SELECT t.id, q.size FROM trades t LT JOIN quotes q ON (sym) TOLERANCE 4s WHERE q.size IS NOT NULL;
--> 2 | 2
--> 7 | 6
SELECT t.id FROM trades t ASOF JOIN quotes q ON (sym) TOLERANCE 0s WHERE q.size > 0;
--> 3
SELECT count(q.size) FROM trades t LT JOIN quotes q ON (sym) TOLERANCE 0s;
--> 0

-- WHERE tests the matched row; a condition in ON or in a subquery chooses what can be matched.
SELECT t.id FROM trades t ASOF JOIN quotes q ON (sym) WHERE q.venue = 'Y';
--> 7
SELECT t.id, q.size FROM trades t ASOF JOIN quotes q ON t.sym = q.sym AND q.venue = 'Y' WHERE t.sym = 'A';
--> 1 | NULL
--> 2 | NULL
--> 3 | 3
--> 7 | 6
SELECT t.id, q.bid FROM trades t ASOF JOIN (SELECT * FROM quotes WHERE bid < 21 AND venue = 'X') q ON (sym) WHERE t.id IN (4, 7);
--> 4 | 20
--> 7 | 11
EXPLAIN SELECT t.id, q.bid FROM trades t ASOF JOIN quotes q ON (sym) TOLERANCE 5s WHERE t.sym = 'A' AND q.bid > 1;
--> has: asof join on sym, tolerance 00:00:05
--> has: 1 key(s), where sym = 'A'
--> has: filter bid > 1
EXPLAIN ANALYZE SELECT t.id, q.bid FROM trades t ASOF JOIN quotes q ON (sym) WHERE t.id = 4;
--> has: asof join on sym  [1 row(s)
--> lacks: [0 row(s)

-- Markouts: by comparing times in ON, by shifting the right side, and by shifting the left.
SELECT t.id, a.size, b.size, c.size FROM trades t
ASOF JOIN quotes a ON t.sym = a.sym AND a.ts <= t.ts + INTERVAL '1 second'
ASOF JOIN quotes b ON t.sym = b.sym AND t.ts + INTERVAL '10 seconds' >= b.ts
ASOF JOIN quotes c ON t.sym = c.sym AND t.ts + INTERVAL '1 minute' >= c.ts WHERE t.id <= 2;
--> 1 | 2 | 4 | 6
--> 2 | 4 | 6 | 7
SELECT t.id, a.size, b.size, c.size FROM trades t
ASOF JOIN (SELECT ts - INTERVAL '1 second' AS ts, sym, size FROM quotes) a ON (sym)
ASOF JOIN (SELECT ts - INTERVAL '10 seconds' AS ts, sym, size FROM quotes) b ON (sym)
ASOF JOIN (SELECT ts - INTERVAL '1 minute' AS ts, sym, size FROM quotes) c ON (sym) WHERE t.id <= 2;
--> 1 | 2 | 4 | 6
--> 2 | 4 | 6 | 7
SELECT t.id, q.size FROM (SELECT *, ts + INTERVAL '1 second' AS later FROM trades) t TIMESTAMP(later) ASOF JOIN quotes q ON (sym) LIMIT 2;
--> 1 | 2
--> 2 | 4
SELECT t.id, q.size FROM trades t ASOF JOIN quotes q ON t.sym = q.sym AND t.ts > q.ts WHERE t.id = 3;
--> 3 | 2

-- Subqueries on either side: a hidden time, candles, a limit, and rows in no order of time.
SELECT t.id, q.size FROM (SELECT id, sym FROM trades) t ASOF JOIN (SELECT sym, size FROM quotes) q ON (sym) WHERE id = 3;
--> 3 | 4
SELECT t.id, c.total FROM trades t ASOF JOIN (SELECT ts, sym, sum(size) AS total FROM quotes SAMPLE BY 1m) c ON (sym) WHERE id IN (1, 2, 4);
--> 1 | NULL
--> 2 | 15
--> 4 | 1
SELECT t.id, c.total FROM trades t ASOF JOIN (SELECT ts, sym, sum(size) AS total FROM quotes SAMPLE BY 1M) c ON (sym) WHERE id IN (1, 4);
--> 1 | 22
--> 4 | 1
SELECT t.id, q.size FROM trades t ASOF JOIN (SELECT * FROM quotes LIMIT 3) q ON (sym) WHERE id = 7;
--> 7 | 3
SELECT t.id, q.size FROM (SELECT * FROM trades ORDER BY px DESC LIMIT 3) t ASOF JOIN quotes q ON (sym);
--> 4 | 1
--> 7 | 6
--> 3 | 4
CREATE TABLE notes (at TIMESTAMP, note STRING);
INSERT INTO notes VALUES ('2026-09-14T10:00:05Z', 'second'), (NULL, 'never'), ('2026-09-14T10:00:00Z', 'first'), ('2026-09-14T10:00:05Z', 'third');
SELECT t.id, n.note FROM trades t ASOF JOIN notes n WHERE id <= 3;
--> 1 | NULL
--> 2 | first
--> 3 | third
SELECT n.note, t.id FROM notes n ASOF JOIN trades t;
--> second | 3
--> never | NULL
--> first | 1
--> third | 3
SELECT t.ts, sum(t.px - q.bid) FROM trades t ASOF JOIN quotes q ON (sym) SAMPLE BY 1m;
--> 2026-09-14T09:59 | NULL
--> 2026-09-14T10:00 | 1

-- A chain keeps the hidden time of its left side, though the first match shows another.
SELECT t.id, a.size, b.size FROM (SELECT id, sym FROM trades) t LT JOIN quotes a ON (sym) ASOF JOIN quotes b ON (sym) WHERE id = 3;
--> 3 | 2 | 4

-- With WITH, UNION, window calls and subqueries in expressions.
WITH q AS (SELECT * FROM quotes WHERE sym = 'A') SELECT a.size, b.size FROM q a LT JOIN q b ON (sym);
--> 2 | NULL
--> 3 | 2
--> 4 | 2
--> 6 | 4
--> 7 | 6
SELECT t.id, e.n FROM trades t ASOF JOIN (SELECT ts, sym, size AS n FROM quotes UNION ALL SELECT ts, sym, -id FROM trades WHERE id = 2) e ON (sym)
WHERE t.id IN (2, 7);
--> 2 | -2
--> 7 | 6
SELECT t.id, q.before FROM trades t ASOF JOIN (SELECT ts, sym, lag(size) OVER (PARTITION BY sym ORDER BY ts) AS before FROM quotes) q ON (sym)
WHERE t.sym = 'A' AND t.ts <= '2026-09-14T10:00:05';
--> 1 | NULL
--> 2 | NULL
--> 3 | 3
SELECT t.id, q.total FROM trades t ASOF JOIN (SELECT ts, sym, sum(size) OVER (PARTITION BY sym ORDER BY ts) AS total FROM quotes) q ON (sym)
WHERE t.id = 7;
--> 7 | 15
EXPLAIN SELECT q.n FROM trades t ASOF JOIN (SELECT ts, sym, count(*) AS n FROM quotes SAMPLE BY 1y) q ON (sym) WHERE t.sym = 'B' AND t.ts < '2025-06-01';
--> has: scan quotes (ts, sym): 1 of 2 partition(s), 1 key(s)
SELECT t.id, q.size FROM trades t ASOF JOIN (SELECT * FROM quotes WHERE size < (SELECT max(id) - 3 FROM trades)) q ON (sym) WHERE t.id = 7;
--> 7 | 3
SELECT id, (SELECT q.size FROM trades t ASOF JOIN quotes q ON (sym) WHERE t.id = o.id) FROM trades o WHERE id IN (2, 4);
--> 2 | 2
--> 4 | 1

-- A range on a shifted time skips partitions.
EXPLAIN SELECT size FROM quotes WHERE ts + INTERVAL '1 hour' < '2026-09-14T11:00';
--> has: 1 of 2 partition(s)
SELECT size FROM quotes WHERE ts - INTERVAL '5 seconds' BETWEEN '2026-09-14T10:00:00' AND '2026-09-14T10:00:01';
--> 3
--> 4
--> 5

-- Empty sides, late rows and changed rows.
SELECT count(*), count(q.bid) FROM trades t ASOF JOIN (SELECT * FROM quotes WHERE false) q ON (sym);
--> 7 | 0
SELECT t.id, q.bid FROM trades t ASOF JOIN quotes q ON (sym) WHERE t.sym = 'Z';
--> (no rows)
INSERT INTO quotes VALUES ('2026-09-14T10:00:05Z', 'A', 'Z', 13, 8);
UPDATE quotes SET bid = 0 WHERE size = 3;
DELETE FROM quotes WHERE size = 6;
SELECT t.id, q.size FROM trades t ASOF JOIN quotes q ON (sym) WHERE t.id IN (3, 7);
--> 3 | 8
--> 7 | 8

SELECT * FROM trades t ASOF JOIN (SELECT 1 AS x) q;
--> error: ASOF JOIN needs a TIMESTAMP column on each side, and the right side has none
SELECT * FROM trades t ASOF JOIN quotes q ON t.px > q.bid;
--> error: put any other condition in WHERE
SELECT * FROM trades t ASOF JOIN quotes q ON t.ts <= q.ts;
--> error: one comparison of times (t.ts >= q.ts)
SELECT * FROM trades t ASOF JOIN quotes q ON (sym) TOLERANCE 1M;
--> error: write months and years as days
SELECT * FROM trades t ASOF JOIN quotes q ON (id);
--> error: unknown column 'id'
