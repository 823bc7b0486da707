CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO trades VALUES
  ('2026-09-14T10:00:05Z', 'AAA', 10, 100), ('2026-09-14T10:00:20Z', 'BBB', 50.5, 10),
  ('2026-09-14T10:00:40Z', 'AAA', 12, 300), ('2026-09-14T10:01:10Z', 'AAA', 11, 200),
  ('2026-09-14T11:30:00Z', 'BBB', 49.5, 30), ('2026-09-15T09:00:00Z', 'AAA', 13, NULL),
  ('2026-09-15T09:00:00Z', 'CCC', NULL, 5), ('2026-10-01T00:00:00Z', 'BBB', 52, 20);
SELECT count(*), count(px), sum(qty), avg(qty), min(px), max(px), min(sym), max(ts) FROM trades;
--> types: LONG | LONG | LONG | DOUBLE | DOUBLE | DOUBLE | SYMBOL | TIMESTAMP
--> 8 | 7 | 665 | 95 | 10 | 52 | AAA | 2026-10-01
SELECT count(*), count(px), sum(qty), avg(px), min(px), first(px), vwap(px, qty) FROM trades WHERE sym = 'none';
--> 0 | 0 | NULL | NULL | NULL | NULL | NULL
SELECT sym, first(px), last(px), last(qty), vwap(px, qty), sum(px * qty) / sum(qty) FROM trades WHERE sym <> 'CCC' GROUP BY sym ORDER BY sym;
--> AAA | 10 | 13 | NULL | 11.3333333333 | 11.3333333333
--> BBB | 50.5 | 52 | 20 | 50.5 | 50.5
SELECT count(*) FILTER (WHERE px > 20), sum(qty) FILTER (WHERE sym = 'none'), max(px) - min(px) FROM trades;
--> 3 | NULL | 42
SELECT sum(sym) FROM trades;
--> error: sum
SELECT sum(max(px)) FROM trades;
--> error: line 1, column 12:
SELECT count(*) FROM trades WHERE sum(qty) > 1;
--> error: line 1, column 35:

-- Sums of integers and decimals are exact, or an error.
CREATE TABLE exact (l LONG, m DECIMAL(20, 2));
INSERT INTO exact VALUES (9007199254740993, 0.10), (2, 0.20), (NULL, NULL);
SELECT sum(l), sum(m) FROM exact;
--> 9007199254740995 | 0.30
INSERT INTO exact VALUES (9223372036854775807, 0);
SELECT sum(l) FROM exact;
--> error: out of range
