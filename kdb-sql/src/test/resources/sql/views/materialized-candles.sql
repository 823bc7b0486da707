-- A view holds the commit before the read, whatever kind of write it was.
CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO trades VALUES
  ('2026-09-14T10:00:05Z', 'AAA', 10, 100), ('2026-09-14T10:00:20Z', 'BBB', 50.5, 10),
  ('2026-09-14T10:00:40Z', 'AAA', 12, 300), ('2026-09-14T10:01:10Z', 'AAA', 11, 200),
  ('2026-09-14T11:30:00Z', 'BBB', 49.5, 30), ('2026-09-15T09:00:00Z', 'AAA', 13, NULL),
  ('2026-09-15T09:00:00Z', 'CCC', NULL, 5), ('2026-10-01T00:00:00Z', 'BBB', 52, 20);
CREATE MATERIALIZED VIEW bars AS (SELECT ts, sym, first(px) o, max(px) h, min(px) l, last(px) c, sum(qty) v, vwap(px, qty) w FROM trades SAMPLE BY 1m);
--> message: materialized view 'bars' created with 7 row(s), PARTITION BY DAY
INSERT INTO trades VALUES ('2026-09-14T10:00:50Z', 'AAA', 9, 100);
SELECT o, h, l, c, v, w FROM bars WHERE sym = 'AAA' AND ts = '2026-09-14T10:00';
--> 10 | 12 | 9 | 9 | 500 | 11
INSERT INTO trades VALUES ('2026-09-14T10:00:01Z', 'AAA', 11, 500);
SELECT o, h, l, c, v, w FROM bars WHERE sym = 'AAA' AND ts = '2026-09-14T10:00';
--> 11 | 12 | 9 | 9 | 1000 | 11
UPDATE trades SET px = 10 WHERE qty = 300;
DELETE FROM trades WHERE px = 9;
SELECT o, h, l, c, v FROM bars WHERE sym = 'AAA' AND ts = '2026-09-14T10:00';
--> 11 | 11 | 10 | 10 | 900

-- A row that moves leaves one bucket and joins another.
UPDATE trades SET ts = '2026-10-01T00:00:30', sym = 'BBB' WHERE qty = 200;
--! restart
SELECT ts, sym, o, c, v FROM bars;
--> 2026-09-14T10:00 | AAA | 11 | 10 | 900
--> 2026-09-14T10:00 | BBB | 50.5 | 50.5 | 10
--> 2026-09-14T11:30 | BBB | 49.5 | 49.5 | 30
--> 2026-09-15T09:00 | AAA | 13 | 13 | NULL
--> 2026-09-15T09:00 | CCC | NULL | NULL | 5
--> 2026-10-01 | BBB | 52 | 11 | 220
INSERT INTO trades VALUES ('2026-10-01T00:00:59', 'BBB', 60, 1), ('2026-10-01T00:01', 'NEW', 1, 1);
SELECT sym, c FROM bars LATEST ON ts PARTITION BY sym ORDER BY sym;
--> AAA | 13
--> BBB | 60
--> CCC | NULL
--> NEW | 1

-- A write that reads the view waits for it too.
CREATE TABLE copy (v LONG);
DELETE FROM trades WHERE sym <> 'NEW';
INSERT INTO copy SELECT v FROM bars;
--> message: 1 row(s) inserted
DELETE FROM trades;
SELECT count(*) FROM bars;
--> 0
