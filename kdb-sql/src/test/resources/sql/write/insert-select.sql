CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO trades VALUES
  ('2026-09-14T10:00:05Z', 'AAA', 10, 100), ('2026-09-14T10:00:20Z', 'BBB', 50.5, 10),
  ('2026-09-14T10:00:40Z', 'AAA', 12, 300), ('2026-09-14T10:01:10Z', 'AAA', 11, 200),
  ('2026-09-14T11:30:00Z', 'BBB', 49.5, 30), ('2026-09-15T09:00:00Z', 'AAA', 13, NULL),
  ('2026-09-15T09:00:00Z', 'CCC', NULL, 5), ('2026-10-01T00:00:00Z', 'BBB', 52, 20);
CREATE TABLE daily (day TIMESTAMP, sym STRING, volume DOUBLE, note STRING) TIMESERIES(day) PARTITION BY YEAR;
INSERT INTO daily (day, sym, volume) SELECT ts, sym, sum(qty) FROM trades WHERE sym <> 'CCC' SAMPLE BY 1d;
--> message: 4 row(s) inserted
INSERT INTO daily SELECT '2026-12-01', 'ZZZ', NULL, 'by hand';
SELECT * FROM daily;
--> 2026-09-14 | AAA | 600 | NULL
--> 2026-09-14 | BBB | 40 | NULL
--> 2026-09-15 | AAA | NULL | NULL
--> 2026-10-01 | BBB | 20 | NULL
--> 2026-12-01 | ZZZ | NULL | by hand
INSERT INTO daily SELECT * FROM daily WHERE false;
--> message: 0 row(s) inserted

-- The query's order is the order of arrival.
CREATE TABLE ranked (qty INT);
INSERT INTO ranked SELECT qty FROM trades WHERE qty >= 30 ORDER BY qty DESC;
SELECT * FROM ranked;
--> 300
--> 200
--> 100
--> 30

-- A statement does not read its own rows.
INSERT INTO ranked SELECT qty + 1 FROM ranked;
--> message: 4 row(s) inserted
INSERT INTO ranked SELECT qty * 10000000 FROM trades;
--> error: INT
INSERT INTO ranked SELECT qty, px FROM trades;
--> error: INSERT has 2 value(s) for 1 column(s) (qty)
INSERT INTO ranked SELECT ts FROM trades;
--> error: column 'qty':
INSERT INTO daily (day) SELECT CASE WHEN qty > 5 THEN ts END FROM trades;
--> error: column 'day' cannot be NULL
SELECT count(*), sum(qty) FROM ranked;
--> 8 | 1264
