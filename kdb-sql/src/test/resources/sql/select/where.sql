CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO trades VALUES
  ('2026-09-14T10:00:05Z', 'AAA', 10, 100), ('2026-09-14T10:00:20Z', 'BBB', 50.5, 10),
  ('2026-09-14T10:00:40Z', 'AAA', 12, 300), ('2026-09-14T10:01:10Z', 'AAA', 11, 200),
  ('2026-09-14T11:30:00Z', 'BBB', 49.5, 30), ('2026-09-15T09:00:00Z', 'AAA', 13, NULL),
  ('2026-09-15T09:00:00Z', 'CCC', NULL, 5), ('2026-10-01T00:00:00Z', 'BBB', 52, 20);
SELECT qty FROM trades WHERE px > 12 AND qty >= 20;
--> 30
--> 20
SELECT qty FROM trades WHERE 12 >= px;
--> 100
--> 300
--> 200
SELECT count(*) FROM trades WHERE qty > 29.5 AND qty <= 200.5;
--> 3
SELECT count(*) FROM trades WHERE qty = 10.5;
--> 0
SELECT count(*) FROM trades WHERE px <> 10;
--> 6
SELECT count(*) FROM trades WHERE NOT (px > 11);
--> 2
SELECT sym FROM trades WHERE px IS NULL OR qty IS NULL;
--> AAA
--> CCC
SELECT count(*) FROM trades WHERE sym IN ('BBB', 'CCC', 'unseen');
--> 4
SELECT count(*) FROM trades WHERE sym NOT IN ('BBB', NULL);
--> 0
SELECT count(*) FROM trades WHERE sym = 'unseen';
--> 0
SELECT count(*) FROM trades WHERE sym <> 'unseen';
--> 8
SELECT count(*) FROM trades WHERE sym > 'AAA' AND sym LIKE '_B%';
--> 3
SELECT count(*) FROM trades WHERE sym = 'AAA' AND sym = 'BBB';
--> 0
SELECT count(*) FROM trades WHERE sym = 'CCC' OR px = 52;
--> 2
SELECT count(*) FROM trades WHERE px = NULL;
--> 0
SELECT count(*) FROM trades WHERE 1 = 1;
--> 8
