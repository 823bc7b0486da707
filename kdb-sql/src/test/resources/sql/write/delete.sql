CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO trades VALUES
  ('2026-09-14T10:00:05Z', 'AAA', 10, 100), ('2026-09-14T10:00:20Z', 'BBB', 50.5, 10),
  ('2026-09-14T10:00:40Z', 'AAA', 12, 300), ('2026-09-14T10:01:10Z', 'AAA', 11, 200),
  ('2026-09-14T11:30:00Z', 'BBB', 49.5, 30), ('2026-09-15T09:00:00Z', 'AAA', 13, NULL),
  ('2026-09-15T09:00:00Z', 'CCC', NULL, 5), ('2026-10-01T00:00:00Z', 'BBB', 52, 20);
DELETE FROM trades WHERE qty > 100;
--> message: 2 row(s) deleted
DELETE FROM trades WHERE qty > 100;
--> message: 0 row(s) deleted
DELETE FROM trades AS t WHERE t.ts IN '2026-10';
--! restart
SELECT sym, qty FROM trades;
--> AAA | 100
--> BBB | 10
--> BBB | 30
--> AAA | NULL
--> CCC | 5
SELECT min(ts), max(ts), max(qty), max(px) FROM trades;
--> 2026-09-14T10:00:05 | 2026-09-15T09:00 | 100 | 50.5
DELETE FROM trades WHERE nothing = 1;
--> error: line 1, column 26: unknown column 'nothing'
DELETE FROM trades;
--> message: 5 row(s) deleted
--! compact
SELECT count(*), sum(qty) FROM trades;
--> 0 | NULL
SELECT * FROM trades LATEST ON ts PARTITION BY sym;
--> (no rows)
INSERT INTO trades VALUES ('2026-09-14T10:00:05Z', 'AAA', 10, 100);
SELECT count(*) FROM trades;
--> 1
