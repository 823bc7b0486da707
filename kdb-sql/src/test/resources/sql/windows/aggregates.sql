-- Aggregates without a kernel of their own agree, frame by frame, with the plain aggregate of the same rows.
CREATE TABLE t (x LONG, sym SYMBOL, px DOUBLE, qty LONG);
INSERT INTO t SELECT x, 'S' || (x % 2), nullif(x * 37 % 101, 10), x * x % 7 FROM generate_series(1, 90) g(x);
SELECT count(*) FROM (
  SELECT x, sym, stddev(px) OVER (PARTITION BY sym ORDER BY x RANGE BETWEEN 13 PRECEDING AND 2 FOLLOWING) AS v FROM t) w
WHERE round(v, 9) IS NOT DISTINCT FROM (SELECT round(stddev(px), 9) FROM t WHERE sym = w.sym AND x BETWEEN w.x - 13 AND w.x + 2);
--> 90
SELECT count(*) FROM (
  SELECT x, sym, corr(px, qty) OVER (PARTITION BY sym ORDER BY x RANGE BETWEEN 13 PRECEDING AND 2 FOLLOWING) AS v FROM t) w
WHERE round(v, 9) IS NOT DISTINCT FROM (SELECT round(corr(px, qty), 9) FROM t WHERE sym = w.sym AND x BETWEEN w.x - 13 AND w.x + 2);
--> 90
SELECT count(*) FROM (
  SELECT x, sym, arg_max(x, px) OVER (PARTITION BY sym ORDER BY x RANGE BETWEEN 13 PRECEDING AND 2 FOLLOWING) AS v FROM t) w
WHERE round(v, 9) IS NOT DISTINCT FROM (SELECT round(arg_max(x, px), 9) FROM t WHERE sym = w.sym AND x BETWEEN w.x - 13 AND w.x + 2);
--> 90
SELECT count(*) FROM (
  SELECT x, sym, median(px) OVER (PARTITION BY sym ORDER BY x RANGE BETWEEN 13 PRECEDING AND 2 FOLLOWING) AS v FROM t) w
WHERE round(v, 9) IS NOT DISTINCT FROM (SELECT round(median(px), 9) FROM t WHERE sym = w.sym AND x BETWEEN w.x - 13 AND w.x + 2);
--> 90
SELECT count(*) FROM (
  SELECT x, sym, count(DISTINCT qty) OVER (PARTITION BY sym ORDER BY x RANGE BETWEEN 13 PRECEDING AND 2 FOLLOWING) AS v FROM t) w
WHERE round(v, 9) IS NOT DISTINCT FROM (SELECT round(count(DISTINCT qty), 9) FROM t WHERE sym = w.sym AND x BETWEEN w.x - 13 AND w.x + 2);
--> 90
SELECT count(*) FROM (
  SELECT x, sym, string_agg(qty::STRING, ',') OVER (PARTITION BY sym ORDER BY x RANGE BETWEEN 13 PRECEDING AND 2 FOLLOWING) AS v FROM t) w
WHERE v IS NOT DISTINCT FROM (SELECT string_agg(qty::STRING, ',') FROM t WHERE sym = w.sym AND x BETWEEN w.x - 13 AND w.x + 2);
--> 90
SELECT count(*) FROM (
  SELECT x, sym, max(qty::STRING) OVER (PARTITION BY sym ORDER BY x RANGE BETWEEN 13 PRECEDING AND 2 FOLLOWING) AS v FROM t) w
WHERE v IS NOT DISTINCT FROM (SELECT max(qty::STRING) FROM t WHERE sym = w.sym AND x BETWEEN w.x - 13 AND w.x + 2);
--> 90
SELECT count(*) FROM (
  SELECT x, sym, var_pop(px) FILTER (WHERE qty > 1) OVER (PARTITION BY sym ORDER BY x RANGE BETWEEN 13 PRECEDING AND 2 FOLLOWING) AS v FROM t) w
WHERE round(v, 9) IS NOT DISTINCT FROM (SELECT round(var_pop(px) FILTER (WHERE qty > 1), 9) FROM t WHERE sym = w.sym AND x BETWEEN w.x - 13 AND w.x + 2);
--> 90
SELECT median(x) OVER (ORDER BY x), string_agg(x::STRING, '-') OVER (ORDER BY x DESC), count(DISTINCT x % 2) OVER () FROM t WHERE x < 4;
--> 1 | 3-2-1 | 2
--> 1.5 | 3-2 | 2
--> 2 | 3 | 2
