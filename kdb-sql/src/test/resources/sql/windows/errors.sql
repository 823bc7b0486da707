-- What a window call may not be.
CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO t VALUES
  ('2026-09-14T10:00', 'A', 10, 1), ('2026-09-14T10:00', 'B', 100, 5), ('2026-09-14T10:01', 'A', 12, 3),
  ('2026-09-14T10:01', 'A', 11, 3), ('2026-09-14T10:05', 'A', NULL, 2), ('2026-09-15T10:00', 'B', 90, NULL),
  ('2026-09-15T10:00', 'A', 15, 4);
SELECT px FROM t WHERE row_number() OVER () = 1;
--> error: put the condition in QUALIFY
SELECT sym FROM t GROUP BY sym HAVING rank() OVER (ORDER BY sym) = 1;
--> error: the window call rank() is not allowed here
SELECT sum(lag(px) OVER ()) FROM t;
--> error: the window call lag() is not allowed here
SELECT lag(sma(px, 2)) OVER () FROM t;
--> error: the window call sma() is not allowed here
SELECT lag(px) OVER () FROM t GROUP BY sym;
--> error: column 'px' must be in GROUP BY
SELECT lag(px) FROM t;
--> error: lag() needs a window
SELECT abs(px) OVER () FROM t;
--> error: abs() is no window function or aggregate
SELECT rank(px) OVER () FROM t;
--> error: rank() takes 0 argument(s), but got (DOUBLE)
SELECT lag() OVER () FROM t;
--> error: takes 1 to 3 argument(s)
SELECT ema(sym, 3) FROM t;
--> error: ema(number, n) takes numbers
SELECT sma(px, 0) FROM t;
--> error: n must be at least 1
SELECT lag(px, qty) OVER () FROM t;
--> error: n must be a whole number that is the same for all rows
SELECT rank() FILTER (WHERE px > 1) OVER () FROM t;
--> error: rank() is not an aggregate
SELECT rank() IGNORE NULLS OVER () FROM t;
--> error: rank() takes no IGNORE NULLS
SELECT rank() OVER w FROM t;
--> error: window 'w' does not exist
SELECT 1 FROM t WINDOW w AS (), W AS ();
--> error: window 'W' is defined twice
SELECT rank() OVER (w ORDER BY px) FROM t WINDOW w AS (ORDER BY ts);
--> error: the ORDER BY of window 'w' cannot be changed here
SELECT sum(px) OVER (RANGE 1 PRECEDING) FROM t;
--> error: needs exactly one key
SELECT sum(px) OVER (ORDER BY sym RANGE 1 PRECEDING) FROM t;
--> error: needs a number or a time
SELECT sum(px) OVER (ORDER BY ts RANGE 1 PRECEDING) FROM t;
--> error: must be a span of time
SELECT sum(px) OVER (ORDER BY ts ROWS 1.5 PRECEDING) FROM t;
--> error: must be a whole number, not DOUBLE
SELECT sum(px) OVER (ORDER BY ts ROWS -1 PRECEDING) FROM t;
--> error: not negative
SELECT sum(px) OVER (ORDER BY ts ROWS NULL PRECEDING) FROM t;
--> error: must be a whole number, not NULL
