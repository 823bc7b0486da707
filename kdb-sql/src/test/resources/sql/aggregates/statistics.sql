CREATE TABLE t (x INT, y DOUBLE);
INSERT INTO t VALUES (2, 1), (4, 3), (4, 2), (4, 5), (5, 4), (5, 6), (7, 8), (9, NULL), (NULL, 100);

SELECT var_pop(x), stddev_pop(x), var_samp(x), variance(x), stddev(x), stddev_samp(x::DECIMAL(5,1)) FROM t;
--> 4 | 2 | 4.571428571 | 4.571428571 | 2.138089935 | 2.138089935
SELECT covar_pop(x, y), covar_samp(x, y), covar(y, x), corr(x, y), corr(x, -x), corr(x, 0.1) FROM t;
--> 2.795918367 | 3.261904762 | 3.261904762 | 0.89513809 | -1 | NULL
SELECT var_pop(x + 1e9), stddev(0.1), var_pop(x) FILTER (WHERE x = 2), var_samp(x) FILTER (WHERE x = 2), corr(x, y) FILTER (WHERE x < 0) FROM t WHERE x > 0;
--> 4 | 0 | 0 | NULL | NULL
SELECT stddev(x) OVER (ROWS 2 PRECEDING) FROM t LIMIT 4;
--> NULL
--> 1.414213562
--> 1.154700538
--> 0

SELECT median(x), median(y), percentile_cont(x, 0), quantile_cont(x, 0.9), quantile_disc(x, 0.5), quantile(x, 0.51), percentile_disc(y, 1) FROM t;
--> 4.5 | 4.5 | 2 | 7.6 | 4 | 5 | 100
SELECT percentile_cont(0.9) WITHIN GROUP (ORDER BY x), percentile_cont(0.1) WITHIN GROUP (ORDER BY x DESC),
  percentile_disc(0.5) WITHIN GROUP (ORDER BY x), percentile_disc(0.5) WITHIN GROUP (ORDER BY x DESC), percentile_disc(0.5) WITHIN GROUP (ORDER BY 'v' || x) FROM t;
--> 7.6 | 7.6 | 4 | 5 | v4
SELECT median(x), quantile_disc(y, 0.5), approx_percentile(y, 0.5), quantile_disc('a', 0.5) FROM t WHERE x < 0;
--> NULL | NULL | NULL | NULL
SELECT median(t) FROM generate_series('2026-09-14', '2026-09-15', INTERVAL '1 day') t;
--> 2026-09-14T12:00
SELECT approx_percentile(x - 5, 0.25), approx_percentile(y, 1, 2) FROM t;
--> -1 | 100

SELECT quantile_cont(x, 1.5) FROM t;
--> error: must be a constant from 0 to 1
SELECT approx_percentile(x, y) FROM t;
--> error: must be a constant from 0 to 1
SELECT approx_percentile(x, 0.5, 6) FROM t;
--> error: from 0 to 5
SELECT sum(x) WITHIN GROUP (ORDER BY x) FROM t;
--> error: WITHIN GROUP is only for
SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY x, y) FROM t;
--> error: the form is percentile_cont(fraction)
SELECT stddev('a' || x) FROM t;
--> error: takes numbers
