-- Enough rows for several parts, whose states are then merged. n is a shuffle of 0 .. 99999.
CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, i LONG, n LONG) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO t SELECT TIMESTAMP '2026-09-14' + i * INTERVAL '2 seconds', 's' || i % 7, i, i * 7919 % 100000 FROM generate_series(0, 99999) i;

SELECT count(DISTINCT sym), count(DISTINCT n / 3), sum(DISTINCT n % 100), median(n), quantile_disc(n, 0.9), median(n % 2), var_pop(n), corr(i, 3 - 2 * i),
  arg_max(i, n % 10), twap(i, ts), string_agg(i, ' ') FILTER (WHERE i % 45000 = 0) FROM t;
--> 7 | 33334 | 4950 | 49999.5 | 89999 | 0.5 | 833333333.25 | -1 | 1 | 49999 | 0 45000 90000
SELECT abs(approx_count_distinct(n) / 1e5 - 1) < 0.03, abs(approx_count_distinct('k' || n % 30000) / 3e4 - 1) < 0.03,
  abs(approx_count_distinct(n % 2000 / 8.0) / 2e3 - 1) < 0.03, approx_count_distinct(sym) FROM t;
--> true | true | true | 7
SELECT abs(approx_percentile(n - 50000, 0.1) / -40001 - 1) < 0.001, abs(approx_percentile((n - 50000) * 1e-12, 0.99) / 48999e-12 - 1) < 0.001,
  approx_percentile(n - 50000, 0), approx_percentile(n % 3 - 1, 0.5) FROM t;
--> true | true | -50000 | 0

-- A view merges its cached states again at each tick.
CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL, px DOUBLE) TIMESERIES(ts) PARTITION BY DAY;
CREATE MATERIALIZED VIEW v AS SELECT ts, sym, count(DISTINCT px) AS a, sum(DISTINCT px) AS b, median(px) AS c, var_pop(px) AS d, twap(px, ts) AS e,
  string_agg(px::INT, ' ') AS f, arg_max(ts, px) AS g, approx_percentile(px, 0.5) AS h, approx_count_distinct(px) AS i FROM ticks SAMPLE BY 1h;
INSERT INTO ticks VALUES ('2026-09-14T10:00', 'A', 1);
SELECT a, b, c, d, e, f, g, h, i FROM v;
--> 1 | 1 | 1 | 0 | 1 | 1 | 2026-09-14T10:00 | 1 | 1
INSERT INTO ticks VALUES ('2026-09-14T10:40', 'A', 7);
SELECT a, b, c, d, e, f, g, h, i FROM v;
--> 2 | 8 | 4 | 9 | 1 | 1 7 | 2026-09-14T10:40 | 1 | 2
INSERT INTO ticks VALUES ('2026-09-14T10:10', 'A', 7);
SELECT a, b, c, d, e, f, g, h, i FROM v;
--> 2 | 8 | 7 | 8 | 5.5 | 1 7 7 | 2026-09-14T10:10 | 7 | 2
DELETE FROM ticks WHERE px = 1;
SELECT a, b, c, d, e, f, g, h, i FROM v;
--> 1 | 7 | 7 | 0 | 7 | 7 7 | 2026-09-14T10:10 | 7 | 1

-- States outlive the partitions that they were made from.
CREATE MATERIALIZED VIEW monthly AS SELECT ts, count(DISTINCT sym) AS a, count(DISTINCT n % 50) AS b, sum(DISTINCT (n % 4)::DECIMAL(5,1)) AS c, median(i) AS d,
  twap(i, ts) FILTER (WHERE i % 1000 = 0) AS e, string_agg(sym, NULL) FILTER (WHERE i % 40000 = 0) AS f, approx_percentile(i - 50000, 0.1) AS g,
  approx_count_distinct(i) AS h, var_pop(n) AS k FROM t SAMPLE BY 1M;
ALTER TABLE t DROP PARTITION LIST '2026-09-14';
--! restart
DELETE FROM t WHERE i >= 99998;
SELECT a, b, c, d, e, f, abs(g / -40001 - 1) < 0.001, abs(h / 1e5 - 1) < 0.03, round(k / 1e6) FROM monthly;
--> 7 | 50 | 6.0 | 49998.5 | 49000 | s0s2s4 | true | true | 833
