CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO trades VALUES
  ('2026-09-14T10:00:05Z', 'AAA', 10, 100), ('2026-09-14T10:00:20Z', 'BBB', 50.5, 10),
  ('2026-09-14T10:00:40Z', 'AAA', 12, 300), ('2026-09-14T10:01:10Z', 'AAA', 11, 200),
  ('2026-09-14T11:30:00Z', 'BBB', 49.5, 30), ('2026-09-15T09:00:00Z', 'AAA', 13, NULL),
  ('2026-09-15T09:00:00Z', 'CCC', NULL, 5), ('2026-10-01T00:00:00Z', 'BBB', 52, 20);
UPDATE trades SET px = px * 2, qty = px WHERE sym = 'AAA' AND ts IN '2026-09-14T10:00';
--> message: 2 row(s) updated
SELECT px, qty FROM trades WHERE sym = 'AAA';
--> 20 | 10
--> 24 | 12
--> 11 | 200
--> 13 | NULL
UPDATE trades t SET qty = NULL WHERE t.px > 1000;
--> message: 0 row(s) updated

-- A row moves to another key and another partition.
UPDATE trades SET sym = 'NEW', ts = ts - INTERVAL '1 year' WHERE px IS NULL;
SELECT ts, sym, qty FROM trades LIMIT 2;
--> 2025-09-15T09:00 | NEW | 5
--> 2026-09-14T10:00:05 | AAA | 10

-- Each row changes once, even if it moves ahead of the scan.
UPDATE trades SET ts = ts + INTERVAL '1 day';
--> message: 8 row(s) updated
--! restart
SELECT count(*), min(ts), max(ts) FROM trades;
--> 8 | 2025-09-16T09:00 | 2026-10-02

-- Rows given one time fall back on their order of arrival.
UPDATE trades SET ts = '2026-01-01';
SELECT qty FROM trades;
--> 10
--> 10
--> 12
--> 200
--> 30
--> NULL
--> 5
--> 20
UPDATE trades SET ts = NULL WHERE sym = 'BBB';
--> error: column 'ts' cannot be NULL
UPDATE trades SET qty = qty * 9223372036854775807;
--> error: out of range
UPDATE trades SET qty = 'many';
--> error: line 1, column 25: column 'qty':
UPDATE trades SET qty = 1, qty = 2;
--> error: column 'qty' is named twice
UPDATE trades SET size = 1;
--> error: line 1, column 19: unknown column 'size'
UPDATE trades SET qty = sum(qty);
--> error: sum
UPDATE trades SET qty = 1 WHERE px;
--> error: WHERE needs a condition, but this is DOUBLE
SELECT count(*), sum(qty) FROM trades;
--> 8 | 287
