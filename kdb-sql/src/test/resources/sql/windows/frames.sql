-- Aggregates over ROWS and RANGE.
CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO t VALUES
  ('2026-09-14T10:00', 'A', 10, 1), ('2026-09-14T10:00', 'B', 100, 5), ('2026-09-14T10:01', 'A', 12, 3),
  ('2026-09-14T10:01', 'A', 11, 3), ('2026-09-14T10:05', 'A', NULL, 2), ('2026-09-15T10:00', 'B', 90, NULL),
  ('2026-09-15T10:00', 'A', 15, 4);
SELECT sum(qty) OVER (), sum(qty) OVER w, sum(qty) OVER (w ROWS UNBOUNDED PRECEDING), avg(px) OVER (w ROWS 1 PRECEDING),
  count(px) OVER (w ROWS BETWEEN 1 FOLLOWING AND 2 FOLLOWING), min(px) OVER (w ROWS BETWEEN 2 PRECEDING AND 1 PRECEDING),
  max(qty) OVER (w ROWS BETWEEN 1 PRECEDING AND 2 PRECEDING)
FROM t WHERE sym = 'A' WINDOW w AS (ORDER BY ts);
--> 13 | 1 | 1 | 10 | 2 | NULL | NULL
--> 13 | 7 | 4 | 11 | 1 | 10 | NULL
--> 13 | 7 | 7 | 11.5 | 1 | 10 | NULL
--> 13 | 9 | 9 | 11 | 1 | 11 | NULL
--> 13 | 13 | 13 | 15 | 0 | 11 | NULL
SELECT sum(qty) OVER (w RANGE 1 minute PRECEDING), sum(qty) OVER (w RANGE BETWEEN CURRENT ROW AND 4m FOLLOWING),
  sum(qty) OVER (w RANGE BETWEEN INTERVAL '1 day' PRECEDING AND '1 second' PRECEDING),
  count(*) OVER (w RANGE 1 month PRECEDING), sum(qty) OVER (ORDER BY ts DESC RANGE 1 minute PRECEDING)
FROM t WHERE sym = 'A' WINDOW w AS (PARTITION BY sym ORDER BY ts);
--> 1 | 7 | NULL | 1 | 7
--> 7 | 8 | 1 | 3 | 6
--> 7 | 8 | 1 | 3 | 6
--> 2 | 2 | 7 | 4 | 2
--> 4 | 4 | 9 | 5 | 4
-- A NULL is at no distance from a value: its frame is the other NULLs.
SELECT px, count(*) OVER (ORDER BY px RANGE BETWEEN 1.5 PRECEDING AND 1 FOLLOWING),
  count(*) OVER (ORDER BY px::DECIMAL(6,0) DESC RANGE 2.5 PRECEDING),
  count(*) OVER (ORDER BY px NULLS FIRST RANGE BETWEEN UNBOUNDED PRECEDING AND 5 PRECEDING),
  count(*) OVER (ORDER BY qty RANGE BETWEEN 1 FOLLOWING AND 9223372036854775807 FOLLOWING),
  count(*) OVER (ORDER BY ts::DATE RANGE BETWEEN 1 day PRECEDING AND 1 day PRECEDING)
FROM t WHERE sym = 'A';
--> 10 | 2 | 3 | 1 | 4 | 0
--> 12 | 2 | 1 | 1 | 1 | 0
--> 11 | 3 | 2 | 1 | 1 | 0
--> NULL | 1 | 1 | 1 | 3 | 0
--> 15 | 1 | 1 | 2 | 0 | 4
SELECT count(*) FILTER (WHERE qty > 2) OVER w, sum(px) FILTER (WHERE qty > 2) OVER w, first(px) FILTER (WHERE qty < 3) OVER w,
  last(px) OVER w, vwap(px, qty) FILTER (WHERE px > 0) OVER w, max(px::STRING) OVER w = max(px) OVER w::STRING,
  sum(px::DECIMAL(6,2)) OVER w
FROM t WHERE sym = 'A' WINDOW w AS (ORDER BY ts ROWS 1 PRECEDING);
--> 0 | NULL | 10 | 10 | 10 | true | 10.00
--> 1 | 12 | 10 | 12 | 11.5 | true | 22.00
--> 2 | 23 | NULL | 11 | 11.5 | true | 23.00
--> 1 | 11 | NULL | NULL | 11 | true | 11.00
--> 1 | 15 | NULL | 15 | 15 | true | 15.00
-- What has left a frame leaves no trace in its sum.
SELECT sum(x) OVER (ROWS 1 PRECEDING) FROM (VALUES (1e30), (0.1), (0.2), ('Infinity'::DOUBLE), (1), (2)) v(x);
--> 1e30
--> 1e30
--> 0.3
--> Infinity
--> Infinity
--> 3
SELECT sum(x) OVER () FROM (VALUES (9223372036854775807), (1), (-2)) v(x) LIMIT 1;
--> 9223372036854775806
SELECT cumsum(x) FROM (VALUES (9223372036854775807), (1), (-2)) v(x);
--> error: the sum is out of range for LONG
-- A day is as long as the session's calendar says.
SET TIME ZONE 'Europe/Berlin';
SELECT count(*) OVER (ORDER BY x RANGE 1 day PRECEDING), count(*) OVER (ORDER BY x RANGE 24 hours PRECEDING)
FROM (VALUES (TIMESTAMP '2026-10-24T12:00'), (TIMESTAMP '2026-10-25T12:00')) v(x);
--> 1 | 1
--> 2 | 1
