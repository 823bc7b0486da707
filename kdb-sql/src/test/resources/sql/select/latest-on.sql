CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO trades VALUES
  ('2026-09-14T10:00:05Z', 'AAA', 10, 100), ('2026-09-14T10:00:20Z', 'BBB', 50.5, 10),
  ('2026-09-14T10:00:40Z', 'AAA', 12, 300), ('2026-09-14T10:01:10Z', 'AAA', 11, 200),
  ('2026-09-14T11:30:00Z', 'BBB', 49.5, 30), ('2026-09-15T09:00:00Z', 'AAA', 13, NULL),
  ('2026-09-15T09:00:00Z', 'CCC', NULL, 5), ('2026-10-01T00:00:00Z', 'BBB', 52, 20);
SELECT * FROM trades LATEST ON ts PARTITION BY sym;
--> 2026-09-15T09:00 | AAA | 13 | NULL
--> 2026-09-15T09:00 | CCC | NULL | 5
--> 2026-10-01 | BBB | 52 | 20

-- WHERE applies first; a condition outside a subquery applies afterwards.
SELECT sym, px FROM trades WHERE px < 50 LATEST ON ts PARTITION BY sym;
--> BBB | 49.5
--> AAA | 13
SELECT sym, px FROM (SELECT * FROM trades LATEST ON ts PARTITION BY sym) WHERE px < 50;
--> AAA | 13
SELECT sym, px FROM trades WHERE ts < '2026-09-14T10:01' LATEST ON ts PARTITION BY sym;
--> BBB | 50.5
--> AAA | 12
SELECT sym FROM (SELECT * FROM trades LATEST ON ts PARTITION BY sym) WHERE ts < '2026-09-15';
--> (no rows)
SELECT px FROM trades WHERE sym IN ('BBB', 'none') LATEST ON ts PARTITION BY sym;
--> 52
SELECT count(*), sum(px) FROM trades LATEST ON ts PARTITION BY sym, qty;
--> 8 | 198

-- Deleting a symbol's last row brings back the one before.
DELETE FROM trades WHERE px = 52 OR sym = 'CCC';
SELECT sym, px FROM trades LATEST ON ts PARTITION BY sym ORDER BY sym;
--> AAA | 13
--> BBB | 49.5
SELECT * FROM trades LATEST ON px PARTITION BY sym;
--> error: line 1, column 32:
SELECT * FROM trades LATEST ON ts PARTITION BY ticker;
--> error: unknown column 'ticker'
