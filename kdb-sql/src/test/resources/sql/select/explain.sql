CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO trades VALUES
  ('2026-09-14T10:00:05Z', 'AAA', 10, 100), ('2026-09-14T10:00:20Z', 'BBB', 50.5, 10),
  ('2026-09-14T10:00:40Z', 'AAA', 12, 300), ('2026-09-14T10:01:10Z', 'AAA', 11, 200),
  ('2026-09-14T11:30:00Z', 'BBB', 49.5, 30), ('2026-09-15T09:00:00Z', 'AAA', 13, NULL),
  ('2026-09-15T09:00:00Z', 'CCC', NULL, 5), ('2026-10-01T00:00:00Z', 'BBB', 52, 20);
EXPLAIN SELECT sym, sum(qty) FROM trades WHERE ts IN '2026-09-14' AND sym = 'AAA' GROUP BY sym;
--> columns: plan
--> has: trades
--> has: sum
--> lacks: px
EXPLAIN DELETE FROM trades WHERE qty > 10;
--> has: Delete from trades
EXPLAIN UPDATE trades SET px = 0;
--> has: Update trades
EXPLAIN INSERT INTO trades SELECT * FROM trades;
--> has: Insert into trades
EXPLAIN SELECT nothing FROM trades;
--> error: line 1, column 16: unknown column 'nothing'
SELECT count(*), sum(px) FROM trades;
--> 8 | 198
