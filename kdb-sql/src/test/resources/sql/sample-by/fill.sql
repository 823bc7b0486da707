CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts);
INSERT INTO ticks VALUES ('2026-09-14T10:00:05Z', 'A', 10, 1), ('2026-09-14T10:00:40Z', 'A', 12, 2), ('2026-09-14T10:01:30Z', 'B', 7, 5),
  ('2026-09-14T10:03:10Z', 'A', 18, 8);

-- Every key gets every bucket. PREV and LINEAR have nothing to give before a key's first row.
SELECT extract(minute FROM ts), sym, last(px), last(px), last(px), last(px) FROM ticks SAMPLE BY 1m FILL(NULL, PREV, LINEAR, -1.5);
--> 0 | A | 12 | 12 | 12 | 12
--> 0 | B | NULL | NULL | NULL | -1.5
--> 1 | A | NULL | 12 | 14 | -1.5
--> 1 | B | 7 | 7 | 7 | 7
--> 2 | A | NULL | 12 | 16 | -1.5
--> 2 | B | NULL | 7 | NULL | -1.5
--> 3 | A | 18 | 18 | 18 | 18
--> 3 | B | NULL | 7 | NULL | -1.5
SELECT count(*) FROM ticks SAMPLE BY 1m FILL(NONE);
--> 2
--> 1
--> 1
SELECT count(*), max(px) FROM ticks SAMPLE BY 1m FILL(0);
--> 2 | 12
--> 1 | 7
--> 0 | 0
--> 1 | 18
SELECT first(px) AS open, last(px) AS close, sum(qty) AS volume, avg(px) FROM ticks WHERE sym = 'A'
SAMPLE BY 1m FILL(PREV(close), PREV, 0, PREV(volume));
--> 10 | 12 | 3 | 11
--> 12 | 12 | 0 | 3
--> 12 | 12 | 0 | 3
--> 18 | 18 | 8 | 18

-- A fill keeps its column's type.
SELECT sum(qty), max(px::DECIMAL(5,1) + qty), last(sym), max(ts) FROM ticks WHERE sym = 'A' SAMPLE BY 1m FILL(LINEAR, LINEAR, '-', PREV);
--> 3 | 14.0 | A | 2026-09-14T10:00:40
--> 5 | 18.0 | - | 2026-09-14T10:00:40
--> 6 | 22.0 | - | 2026-09-14T10:00:40
--> 8 | 26.0 | A | 2026-09-14T10:03:10

-- What is computed from aggregates sees the filled values, and so do HAVING, ORDER BY and an outer query.
SELECT max(px) - min(px), coalesce(last(sym), 'quiet') FROM ticks SAMPLE BY 1m FILL(0, 0, NULL);
--> 2 | A
--> 0 | B
--> 0 | quiet
--> 0 | A
SELECT ts FROM ticks SAMPLE BY 1m FILL(0) HAVING count(*) = 0;
--> 2026-09-14T10:02
SELECT sum(qty) AS volume, last(px) FROM ticks SAMPLE BY 1m FILL(0, PREV) ORDER BY sum(qty) LIMIT 2;
--> 0 | 7
--> 3 | 12
SELECT sum(qty) FROM ticks SAMPLE BY 1m FILL(0) ORDER BY ts DESC;
--> 8
--> 0
--> 5
--> 3
SELECT p FROM (SELECT ts, sym, last(px) AS p FROM ticks SAMPLE BY 1m FILL(PREV)) WHERE sym = 'B' AND ts >= '2026-09-14T10:02';
--> 7
--> 7
SELECT ts, sum(p) FROM (SELECT ts, sym, last(px) AS p FROM ticks SAMPLE BY 1m FILL(PREV)) SAMPLE BY 2m;
--> 2026-09-14T10:00 | 31
--> 2026-09-14T10:02 | 44

SELECT sum(sum(qty)) OVER (), last(px) - lag(last(px)) OVER (ORDER BY ts) FROM ticks SAMPLE BY 1m FILL(1, PREV, PREV);
--> 17 | NULL
--> 17 | -5
--> 17 | 0
--> 17 | 11

-- A NULL that a bucket really has stays, and is what PREV repeats. A NULL key is a key, and rows without a time come last.
CREATE TABLE loose (at TIMESTAMP, k INT, name STRING, v DOUBLE);
INSERT INTO loose VALUES ('2026-01-03', 1, 'x', NULL), (NULL, 1, 'x', 9), ('2026-01-01', 1, 'x', 1), ('2026-01-05', NULL, 'x', 5);
SELECT extract(day FROM at), k, name, max(v), max(v) FROM loose SAMPLE BY 1d FILL(PREV, LINEAR) HAVING k = 1;
--> 1 | 1 | x | 1 | 1
--> 2 | 1 | x | 1 | NULL
--> 3 | 1 | x | NULL | NULL
--> 4 | 1 | x | NULL | NULL
--> 5 | 1 | x | NULL | NULL
--> NULL | 1 | x | 9 | 9
SELECT k, count(*) FROM (SELECT at, k, max(v) FROM loose SAMPLE BY 1d FILL(0)) GROUP BY k ORDER BY k;
--> 1 | 6
--> NULL | 5

-- Buckets follow the calendar, and LINEAR follows the time that passes.
CREATE TABLE marks (ts TIMESTAMP, v DOUBLE) TIMESERIES(ts);
INSERT INTO marks VALUES ('2026-01-10T12:00:00Z', 0), ('2026-03-07T12:00:00Z', 59), ('2026-03-09T12:00:00Z', 106),
  ('2026-11-01T04:30:00Z', 1), ('2026-11-01T07:30:00Z', 4);
SELECT ts, min(v) FROM marks WHERE ts < '2026-04-01' SAMPLE BY 1M FILL(LINEAR);
--> 2026-01-01T00:00 | 0
--> 2026-02-01T00:00 | 31
--> 2026-03-01T00:00 | 59
SELECT ts, min(v) FROM marks WHERE ts IN '2026-03' SAMPLE BY 1d FILL(LINEAR) ALIGN TO CALENDAR TIME ZONE 'America/New_York';
--> 2026-03-07T05:00 | 59
--> 2026-03-08T05:00 | 83
--> 2026-03-09T04:00 | 106
SELECT ts, min(v) FROM marks WHERE ts IN '2026-11' SAMPLE BY 1h FILL(PREV) ALIGN TO CALENDAR TIME ZONE 'America/New_York';
--> 2026-11-01T04:00 | 1
--> 2026-11-01T05:00 | 1
--> 2026-11-01T06:00 | 1
--> 2026-11-01T07:00 | 4

-- Filled rows stream with no sort, and too many are refused before the first.
SELECT count(*), sum(n), sum(p) FROM (SELECT ts, sym, count(*) AS n, last(px) AS p FROM ticks SAMPLE BY 10T FILL(0, PREV));
--> 37002 | 4 | 285025
SELECT ts, count(*) FROM marks SAMPLE BY 1s FILL(0) LIMIT 2;
--> 2026-01-10T12:00 | 1
--> 2026-01-10T12:00:01 | 0
SELECT ts, count(*) FROM marks SAMPLE BY 1U FILL(0);
--> error: more than max_groups allows
SELECT ts, sym, count(*) FROM ticks WHERE px > 99 SAMPLE BY 1m FILL(0);
--> (no rows)
EXPLAIN SELECT ts, last(px), sum(qty) FROM ticks SAMPLE BY 1m FILL(PREV, 0);
--> has: fill the gaps with previous last(px), 0

SELECT max(px) - min(px), sum(qty) FROM ticks SAMPLE BY 1m FILL(0, 0);
--> error: FILL has 2 items for 3 aggregate call(s)
SELECT max(px), sum(qty) FROM ticks SAMPLE BY 1m FILL(NONE, 0);
--> error: cannot be mixed
SELECT max(px), sum(qty) FROM ticks SAMPLE BY 1m FILL(PREV, 0) HAVING count(*) > 0;
--> error: FILL has no item for count(*)
SELECT sum(qty) FROM ticks SAMPLE BY 1m FILL(0.5);
--> error: FILL cannot give sum(qty), which is LONG, the value 0.5
SELECT last(sym), sum(qty) FROM ticks SAMPLE BY 1m FILL(0);
--> error: FILL cannot give last(sym)
SELECT last(sym) FROM ticks SAMPLE BY 1m FILL(LINEAR);
--> error: FILL(LINEAR) needs numbers
SELECT sym, max(px) FROM ticks SAMPLE BY 1m FILL(PREV(sym));
--> error: PREV(sym) must name an aggregate of the select list
SELECT max(px) AS high, sum(qty) FROM ticks SAMPLE BY 1m FILL(PREV(high));
--> error: PREV(high) is DOUBLE and cannot fill sum(qty)
CREATE MATERIALIZED VIEW gaps AS (SELECT ts, last(px) AS c FROM ticks SAMPLE BY 1m FILL(PREV));
--> error: SAMPLE BY with FILL is not supported (a filled bucket depends on the buckets around it); use FILL in a query of the view
