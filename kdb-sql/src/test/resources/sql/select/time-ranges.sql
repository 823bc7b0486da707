CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO trades VALUES
  ('2026-09-14T10:00:05Z', 'AAA', 10, 100), ('2026-09-14T10:00:20Z', 'BBB', 50.5, 10),
  ('2026-09-14T10:00:40Z', 'AAA', 12, 300), ('2026-09-14T10:01:10Z', 'AAA', 11, 200),
  ('2026-09-14T11:30:00Z', 'BBB', 49.5, 30), ('2026-09-15T09:00:00Z', 'AAA', 13, NULL),
  ('2026-09-15T09:00:00Z', 'CCC', NULL, 5), ('2026-10-01T00:00:00Z', 'BBB', 52, 20);
SELECT count(*) FROM trades WHERE ts IN '2026';
--> 8
SELECT count(*) FROM trades WHERE ts IN '2026-09';
--> 7
SELECT count(*) FROM trades WHERE ts IN '2026-09-14';
--> 5
SELECT count(*) FROM trades WHERE ts IN '2026-09-14T10:00';
--> 3
SELECT count(*) FROM trades WHERE ts IN '2026-09-14T10:00;90m';
--> 4
SELECT count(*) FROM trades WHERE ts NOT IN '2026-09-14';
--> 3
SELECT count(*) FROM trades WHERE ts IN '2026-09-15' OR ts IN '2026-10';
--> 3
SELECT count(*) FROM trades WHERE ts IN ('2026-10-01', '2026-09-15');
--> 1
SELECT count(*) FROM trades WHERE ts > '2026-09-15T09:00';
--> 1
SELECT count(*) FROM trades WHERE ts BETWEEN '2026-09-15T09:00' AND '2026-10-01';
--> 3
SELECT count(*) FROM trades WHERE ts > '2026-10-01' AND ts < '2026-09-01';
--> 0

-- A bound that no TIMESTAMP can hold still compares.
SELECT count(*) FROM trades WHERE ts < '9999-12-31' AND ts > '0001-01-01';
--> 8
SELECT count(*) FROM trades WHERE ts >= '9999-12-31';
--> 0
SELECT count(*) FROM trades WHERE ts BETWEEN '1000-01-01' AND '9999-12-31';
--> 8
SELECT count(*) FROM trades WHERE ts IN '2026-13';
--> error: 2026-13
SELECT count(*) FROM trades WHERE ts > 'soon';
--> error: soon
