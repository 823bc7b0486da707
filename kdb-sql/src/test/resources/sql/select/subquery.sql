CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO trades VALUES
  ('2026-09-14T10:00:05Z', 'AAA', 10, 100), ('2026-09-14T10:00:20Z', 'BBB', 50.5, 10),
  ('2026-09-14T10:00:40Z', 'AAA', 12, 300), ('2026-09-14T10:01:10Z', 'AAA', 11, 200),
  ('2026-09-14T11:30:00Z', 'BBB', 49.5, 30), ('2026-09-15T09:00:00Z', 'AAA', 13, NULL),
  ('2026-09-15T09:00:00Z', 'CCC', NULL, 5), ('2026-10-01T00:00:00Z', 'BBB', 52, 20);
SELECT d.sym, d.v FROM (SELECT sym, sum(qty) AS v FROM trades GROUP BY sym) d WHERE d.v > 10 ORDER BY v;
--> BBB | 60
--> AAA | 600
SELECT count(*), sum(c) FROM (SELECT ts, sym, last(px) c FROM trades SAMPLE BY 1h);
--> 6 | 176

-- A condition does not pass a LIMIT, and a range on a bucket does not cut the bucket.
SELECT qty FROM (SELECT * FROM trades LIMIT 3) WHERE sym = 'AAA';
--> 100
--> 300
SELECT ts, n FROM (SELECT ts, count(*) n FROM trades SAMPLE BY 1d) WHERE ts <= '2026-09-14T10:00:30';
--> 2026-09-14 | 5
SELECT ts, n FROM (SELECT ts, count(*) n FROM trades SAMPLE BY 1d) WHERE ts > '2026-09-14T10:00:30';
--> 2026-09-15 | 2
--> 2026-10-01 | 1
SELECT n FROM (SELECT count(*) n FROM trades) WHERE false;
--> (no rows)

-- The order of a subquery decides first and last.
SELECT first(px), last(px) FROM (SELECT px FROM trades WHERE px > 0 ORDER BY px DESC);
--> 52 | 10
SELECT ts, first(o), sum(v) FROM (SELECT ts, first(px) o, sum(qty) v FROM trades SAMPLE BY 1m) SAMPLE BY 1M;
--> 2026-09-01 | 10 | 645
--> 2026-10-01 | 52 | 20
SELECT y FROM (SELECT x + 1 AS y FROM (SELECT qty * 2 AS x FROM trades WHERE sym = 'BBB')) WHERE y > 21;
--> 61
--> 41
SELECT px FROM (SELECT sym FROM trades) s;
--> error: line 1, column 8: unknown column 'px'
SELECT a FROM (SELECT px AS a, qty AS a FROM trades);
--> error: ambiguous
