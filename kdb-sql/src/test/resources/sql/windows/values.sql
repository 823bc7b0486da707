-- lag, lead and the values of a frame.
CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO t VALUES
  ('2026-09-14T10:00', 'A', 10, 1), ('2026-09-14T10:00', 'B', 100, 5), ('2026-09-14T10:01', 'A', 12, 3),
  ('2026-09-14T10:01', 'A', 11, 3), ('2026-09-14T10:05', 'A', NULL, 2), ('2026-09-15T10:00', 'B', 90, NULL),
  ('2026-09-15T10:00', 'A', 15, 4);
SELECT px, lag(px) OVER w, lead(px) OVER w, lag(px, 2, -1) OVER w, lag(px, 0) OVER w, lag(px, -2) OVER w, lag(px, 1, qty) OVER w
FROM t WHERE sym = 'A' WINDOW w AS (PARTITION BY sym ORDER BY ts);
--> 10 | NULL | 12 | -1 | 10 | 11 | 1
--> 12 | 10 | 11 | -1 | 12 | NULL | 10
--> 11 | 12 | NULL | 10 | 11 | 15 | 12
--> NULL | 11 | 15 | 12 | NULL | NULL | 11
--> 15 | NULL | NULL | 11 | 15 | NULL | NULL
SELECT first_value(px) OVER w, last_value(px) OVER w, nth_value(px, 3) OVER w,
  last_value(px) OVER (w ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING), first_value(px) OVER (w ROWS 1 PRECEDING)
FROM t WHERE sym = 'A' WINDOW w AS (ORDER BY ts);
--> 10 | 10 | NULL | 15 | 10
--> 10 | 11 | 11 | 15 | 10
--> 10 | 11 | 11 | 15 | 12
--> 10 | NULL | 11 | 15 | 11
--> 10 | 15 | 11 | 15 | NULL
SELECT last_value(px) IGNORE NULLS OVER w, lag(px) IGNORE NULLS OVER w, lead(px, 2, 0) IGNORE NULLS OVER w,
  nth_value(px, 4) IGNORE NULLS OVER w
FROM t WHERE sym = 'A' WINDOW w AS (ORDER BY ts ROWS UNBOUNDED PRECEDING);
--> 10 | NULL | 11 | NULL
--> 12 | 10 | 15 | NULL
--> 11 | 12 | 0 | NULL
--> 11 | 11 | 0 | NULL
--> 15 | 11 | 0 | 15
SELECT lag(sym) OVER w, lead(lower(sym), 1, 'end') OVER w, lag(ts) OVER w, lag(px::DECIMAL(6,1)) OVER w, lag(NULL) OVER w
FROM t WHERE ts IN '2026-09-15' WINDOW w AS (ORDER BY ts);
--> NULL | a | NULL | NULL | NULL
--> B | end | 2026-09-15T10:00 | 90.0 | NULL
SELECT lag(px, 9223372036854775807) OVER (), lead(px, 9223372036854775807) OVER () FROM t WHERE sym = 'B';
--> NULL | NULL
--> NULL | NULL
