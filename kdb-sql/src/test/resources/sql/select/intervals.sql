SELECT TIMESTAMP '2026-01-31' + INTERVAL '1 month', TIMESTAMP '2026-03-01' - INTERVAL '1 day', TIMESTAMP '2026-01-01' + 90 * INTERVAL '1 second';
--> 2026-02-28 | 2026-02-28 | 2026-01-01T00:01:30
SELECT TIMESTAMP '2026-01-02' - TIMESTAMP '2026-01-01' = INTERVAL '24 hours', INTERVAL '90 minutes' > INTERVAL '1 hour';
--> true | true
SELECT TIMESTAMP '2262-01-01' + INTERVAL '1 year';
--> error: range
SELECT INTERVAL '3 fortnights';
--> error: fortnights
CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO trades VALUES
  ('2026-09-14T10:00:05Z', 'AAA', 10, 100), ('2026-09-14T10:00:20Z', 'BBB', 50.5, 10),
  ('2026-09-14T10:00:40Z', 'AAA', 12, 300), ('2026-09-14T10:01:10Z', 'AAA', 11, 200),
  ('2026-09-14T11:30:00Z', 'BBB', 49.5, 30), ('2026-09-15T09:00:00Z', 'AAA', 13, NULL),
  ('2026-09-15T09:00:00Z', 'CCC', NULL, 5), ('2026-10-01T00:00:00Z', 'BBB', 52, 20);
SELECT ts + qty * INTERVAL '1 millisecond' FROM trades WHERE sym = 'AAA';
--> 2026-09-14T10:00:05.100
--> 2026-09-14T10:00:40.300
--> 2026-09-14T10:01:10.200
--> NULL
SELECT count(*) FROM trades WHERE ts >= TIMESTAMP '2026-09-15T09:00' - INTERVAL '22 hours';
--> 4
SELECT date_trunc('month', ts) AS month, count(*) FROM trades GROUP BY month;
--> 2026-09-01 | 7
--> 2026-10-01 | 1

-- Intervals that compare as the same are one group, and tie in a sort.
CREATE TABLE spans (n INT, span STRING);
INSERT INTO spans VALUES (1, '24 hours'), (2, '1 month'), (3, '1 day'), (4, '30 days'), (5, '24 hours'), (6, '25 hours');
SELECT min(n), count(*) FROM spans GROUP BY span::INTERVAL ORDER BY 1;
--> 1 | 3
--> 2 | 2
--> 6 | 1
SELECT n FROM spans WHERE n <> 6 ORDER BY span::INTERVAL, n;
--> 1
--> 3
--> 5
--> 2
--> 4
