CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO trades VALUES
  ('2026-09-14T10:00:05Z', 'AAA', 10, 100), ('2026-09-14T10:00:20Z', 'BBB', 50.5, 10),
  ('2026-09-14T10:00:40Z', 'AAA', 12, 300), ('2026-09-14T10:01:10Z', 'AAA', 11, 200),
  ('2026-09-14T11:30:00Z', 'BBB', 49.5, 30), ('2026-09-15T09:00:00Z', 'AAA', 13, NULL),
  ('2026-09-15T09:00:00Z', 'CCC', NULL, 5), ('2026-10-01T00:00:00Z', 'BBB', 52, 20);
SELECT qty FROM trades ORDER BY qty LIMIT 2;
--> 5
--> 10
SELECT qty FROM trades ORDER BY qty DESC LIMIT 2;
--> NULL
--> 300
SELECT qty FROM trades ORDER BY qty DESC NULLS LAST LIMIT 1;
--> 300
SELECT qty FROM trades ORDER BY qty NULLS FIRST LIMIT 2 OFFSET 1;
--> 5
--> 10

-- Ties stay in the order of time.
SELECT sym, px FROM trades ORDER BY sym DESC LIMIT 5;
--> CCC | NULL
--> BBB | 50.5
--> BBB | 49.5
--> BBB | 52
--> AAA | 10
SELECT px FROM trades ORDER BY ts DESC, sym DESC LIMIT 3;
--> 52
--> NULL
--> 13
SELECT px AS qty FROM trades WHERE sym = 'BBB' ORDER BY qty;
--> 49.5
--> 50.5
--> 52
SELECT sym, qty FROM trades WHERE qty > 20 ORDER BY 1 DESC, -px * qty;
--> BBB | 30
--> AAA | 300
--> AAA | 200
--> AAA | 100
SELECT qty FROM trades LIMIT 0;
--> (no rows)
SELECT qty FROM trades LIMIT 100 OFFSET 7;
--> 20
SELECT qty FROM trades OFFSET 8;
--> (no rows)
SELECT qty FROM trades ORDER BY 2;
--> error: line 1, column 33:
SELECT qty FROM trades LIMIT 'few';
--> error: few
