CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG, note STRING) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO t VALUES ('2026-09-14T10:00:10', 'B', 20, 1, 'y'), ('2026-09-14T10:00', 'A', 10, 2, 'x'), ('2026-09-14T10:00:40', 'A', 10, 2, NULL),
  ('2026-09-14T10:00:50', 'A', 20, 1, 'x'), ('2026-09-14T10:01', NULL, NULL, NULL, 'z'), ('2026-09-14T10:01:40', 'B', 5, 4, 'w');

SELECT count(DISTINCT sym), count(DISTINCT px), count(DISTINCT qty), count_distinct(note), count(DISTINCT px::DECIMAL(6,2)), count(DISTINCT NULL) FROM t;
--> 2 | 3 | 3 | 4 | 3 | 0
SELECT sum(DISTINCT px), sum(px), avg(DISTINCT qty), max(DISTINCT sym), vwap(DISTINCT px, qty), sum(DISTINCT 2), sum(DISTINCT 3), median(DISTINCT qty) FROM t;
--> 35 | 65 | 2.333333333 | B | 8.571428571 | 2 | 3 | 2
SELECT sym, count(DISTINCT px) FILTER (WHERE qty < 4), sum(DISTINCT qty), approx_count_distinct(note) FROM t GROUP BY sym ORDER BY sym;
--> A | 2 | 3 | 1
--> B | 1 | 5 | 2
--> NULL | 0 | NULL | 1

SELECT string_agg(note, '-'), string_agg(sym), string_agg(qty, NULL), string_agg(note, sym), string_agg(DISTINCT note, '') FROM t;
--> x-y-x-z-w | A,B,A,A,B | 21214 | xByAxzBw | xyzw
SELECT string_agg(note, '' ORDER BY px), string_agg(note, '' ORDER BY px DESC), string_agg(note, '' ORDER BY px DESC NULLS LAST, note), string_agg(DISTINCT note, '' ORDER BY note) FROM t;
--> wxyxz | zyxxw | xyxwz | wxyz
SELECT first(note ORDER BY px), last(note ORDER BY qty NULLS FIRST), first(px ORDER BY note DESC NULLS LAST), sum(px ORDER BY ts) FROM t;
--> w | w | NULL | 65

-- Of equal keys the earliest row wins; a NULL key never does.
SELECT arg_max(sym, px), arg_min(note, px), arg_max(px, note), arg_min(ts, qty), arg_max(qty, px::DECIMAL(6,2)) FROM t;
--> B | w | NULL | 2026-09-14T10:00:10 | 1
SELECT bool_and(px > 1), bool_and(px > 5), bool_or(px > 15), bool_or(px > 20), bool_or(NULL) FROM t;
--> true | false | true | false | NULL

-- (10 * 10 + 20 * 30 + 10 * 10 + 20 * 10) / 60: the last price has no weight, and a NULL one ends the span before it.
SELECT twap(px, ts), twap(px, ts) FILTER (WHERE sym = 'A'), twap(px, ts) FILTER (WHERE qty = 4), twap(qty, date_trunc('day', ts)) FROM t;
--> 16.66666667 | 10 | 5 | 2
-- A row without a time counts for nothing, and a price with only a NULL one after it has that span.
SELECT twap(px, nullif(ts, '2026-09-14T10:00:10')), twap(nullif(px, 5), ts) FILTER (WHERE sym = 'B' OR qty = 2) FROM t;
--> 11.66666667 | 13
SELECT count(DISTINCT sym), sum(DISTINCT px), string_agg(note, ','), arg_max(px, qty), bool_and(true), twap(px, ts), approx_count_distinct(px) FROM t WHERE px < 0;
--> 0 | NULL | NULL | NULL | NULL | NULL | 0
SELECT count(DISTINCT px) OVER w, string_agg(note, '') OVER w, arg_min(note, px) OVER w FROM t WINDOW w AS (ORDER BY ts ROWS 1 PRECEDING) LIMIT 4;
--> 1 | x | x
--> 2 | xy | x
--> 2 | y | NULL
--> 2 | x | NULL

SELECT bool_and(px) FROM t;
--> error: takes a BOOLEAN
SELECT twap(px, qty) FROM t;
--> error: takes a number and a TIMESTAMP
SELECT count(DISTINCT px, qty) FROM t;
--> error: takes 1 argument(s)
SELECT sum(DISTINCT note) FROM t;
--> error: takes numbers
