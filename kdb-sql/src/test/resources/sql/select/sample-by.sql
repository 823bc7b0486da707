CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO trades VALUES
  ('2026-09-14T10:00:05Z', 'AAA', 10, 100), ('2026-09-14T10:00:20Z', 'BBB', 50.5, 10),
  ('2026-09-14T10:00:40Z', 'AAA', 12, 300), ('2026-09-14T10:01:10Z', 'AAA', 11, 200),
  ('2026-09-14T11:30:00Z', 'BBB', 49.5, 30), ('2026-09-15T09:00:00Z', 'AAA', 13, NULL),
  ('2026-09-15T09:00:00Z', 'CCC', NULL, 5), ('2026-10-01T00:00:00Z', 'BBB', 52, 20);
SELECT ts, sym, first(px) o, max(px) h, min(px) l, last(px) c, sum(qty) v FROM trades WHERE ts IN '2026-09-14' SAMPLE BY 1m;
--> columns: ts | sym | o | h | l | c | v
--> 2026-09-14T10:00 | AAA | 10 | 12 | 10 | 12 | 400
--> 2026-09-14T10:00 | BBB | 50.5 | 50.5 | 50.5 | 50.5 | 10
--> 2026-09-14T10:01 | AAA | 11 | 11 | 11 | 11 | 200
--> 2026-09-14T11:30 | BBB | 49.5 | 49.5 | 49.5 | 49.5 | 30
SELECT ts, count(*) FROM trades WHERE ts < '2026-09-14T11:00' SAMPLE BY 30s;
--> 2026-09-14T10:00:00 | 2
--> 2026-09-14T10:00:30 | 1
--> 2026-09-14T10:01:00 | 1
SELECT count(*) FROM trades SAMPLE BY 1d;
--> 5
--> 2
--> 1
SELECT ts, count(*) FROM trades SAMPLE BY 1w;
--> 2026-09-14 | 7
--> 2026-09-28 | 1
SELECT ts, count(*) FROM trades SAMPLE BY 1M;
--> 2026-09-01 | 7
--> 2026-10-01 | 1
SELECT ts, count(*) FROM trades SAMPLE BY 1y;
--> 2026-01-01 | 8
SELECT ts, count(*) FROM trades SAMPLE BY 1d ALIGN TO CALENDAR TIME ZONE 'America/New_York';
--> 2026-09-14T04:00 | 5
--> 2026-09-15T04:00 | 2
--> 2026-09-30T04:00 | 1
SELECT ts, count(*) FROM trades SAMPLE BY 1d ALIGN TO CALENDAR WITH OFFSET '09:30';
--> 2026-09-14T09:30 | 7
--> 2026-09-30T09:30 | 1

-- Inside an aggregate the time column is the row's own time.
SELECT ts, first(ts), max(ts) FROM trades SAMPLE BY 1h LIMIT 1;
--> 2026-09-14T10:00 | 2026-09-14T10:00:05 | 2026-09-14T10:01:10
SELECT ts, sum(qty) AS v FROM trades SAMPLE BY 1h ORDER BY v DESC LIMIT 2;
--> 2026-09-14T10:00 | 610
--> 2026-09-14T11:00 | 30
SELECT ts, count(*) FROM trades WHERE sym = 'none' SAMPLE BY 1h;
--> (no rows)

-- Buckets before 1970 round down too.
INSERT INTO trades VALUES ('1969-12-31T23:59:59.5', 'OLD', 1, 1);
SELECT ts, count(*) FROM trades WHERE sym = 'OLD' SAMPLE BY 1h;
--> 1969-12-31T23:00 | 1
SELECT ts, count(*) FROM trades SAMPLE BY 0m;
--> error: line 1, column 43:
