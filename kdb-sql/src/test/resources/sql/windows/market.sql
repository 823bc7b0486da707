-- The market functions, which run in time order even without OVER.
CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO t VALUES
  ('2026-09-14T10:00', 'A', 10, 1), ('2026-09-14T10:00', 'B', 100, 5), ('2026-09-14T10:01', 'A', 12, 3),
  ('2026-09-14T10:01', 'A', 11, 3), ('2026-09-14T10:05', 'A', NULL, 2), ('2026-09-15T10:00', 'B', 90, NULL),
  ('2026-09-15T10:00', 'A', 15, 4);
SELECT sma(qty, 2), cumsum(qty), pct_change(px), pct_change(qty, 2), ema(px, 3) FROM t WHERE sym = 'A';
--> types: DOUBLE | LONG | DOUBLE | DOUBLE | DOUBLE
--> NULL | 1 | NULL | NULL | NULL
--> 2 | 4 | 20 | NULL | NULL
--> 3 | 7 | -8.333333333 | 200 | 11
--> 2.5 | 9 | NULL | -33.333333333 | 11
--> 3 | 13 | NULL | 33.333333333 | 13
SELECT sym, cumsum(qty) OVER w, ema(px, 2) OVER w, rsi(px, 2) OVER w, atr(px + 1, px - 1, px, 2) OVER w
FROM t WINDOW w AS (PARTITION BY sym);
--> A | 1 | NULL | NULL | NULL
--> B | 5 | NULL | NULL | NULL
--> A | 4 | 11 | NULL | NULL
--> A | 7 | 11 | 66.666666667 | 2.5
--> A | 9 | 11 | 66.666666667 | 2.5
--> B | 5 | 95 | NULL | NULL
--> A | 13 | 13.666666667 | 90.909090909 | 3.75
SELECT qty, cumsum(qty) FROM (SELECT ts, qty FROM t WHERE sym = 'A' AND qty <> 3 ORDER BY qty DESC);
--> 4 | 7
--> 2 | 3
--> 1 | 1
SELECT rsi(x, 1), pct_change(x) FROM (VALUES (0), (0), (1)) v(x);
--> NULL | NULL
--> 0 | NULL
--> 100 | NULL
