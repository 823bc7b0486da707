CREATE TABLE t (n LONG);
INSERT INTO t SELECT * FROM generate_series(1, 30000);

-- Sketches of parts merge to the sketch of the whole, whether the parts are still exact or not.
CREATE TABLE parts AS SELECT CASE WHEN n < 500 THEN n % 3 ELSE 3 + n % 2 END AS part, approx_count_distinct_state(n) AS numbers,
    approx_count_distinct_state('x' || n % 700) AS texts, approx_percentile_state(n - 100) AS spread FROM t GROUP BY part;
--! restart
SELECT approx_count_distinct_merge(numbers) = (SELECT approx_count_distinct(n) FROM t),
    approx_count_distinct_merge_state(numbers) = (SELECT approx_count_distinct_state(n) FROM t),
    approx_percentile_merge(spread, 0.9) = (SELECT approx_percentile(n - 100, 0.9) FROM t),
    approx_percentile_merge_state(spread) = (SELECT approx_percentile_state(n - 100) FROM t) FROM parts;
--> true | true | true | true
SELECT abs(approx_count_distinct_merge(numbers) - 30000) < 600, abs(approx_percentile_merge(spread, 0.9) - 26900) < 27,
    approx_percentile_merge(spread, 0), approx_count_distinct_merge(texts) FROM parts;
--> true | true | -99 | 700
SELECT approx_count_distinct_merge(numbers), approx_percentile_merge(spread, 0.5) FROM parts WHERE part < 3;
--> 499 | 150

-- No values.
SELECT approx_count_distinct_state(n), approx_percentile_state(n) FROM t WHERE n < 0;
--> NULL | NULL
SELECT approx_count_distinct_merge(NULL), approx_percentile_merge(NULL, 0.5), approx_percentile_merge_state(NULL);
--> 0 | NULL | NULL

-- The stored form. Later releases must read these texts.
SELECT approx_count_distinct_state(n), approx_percentile_state(n) FROM t WHERE n <= 3;
--> hll1:AAEBAfy0mk4= | hdr1:AwCAgICAgICA+D+AgICAgICACICAgICAgIAEGZUUfg==
SELECT approx_count_distinct_merge('hll1:AAEBAfy0mk4='), approx_percentile_merge('hdr1:AwCAgICAgICA+D+AgICAgICACICAgICAgIAEGZUUfg==', 0.5);
--> 3 | 2

SELECT approx_count_distinct_merge('hello');
--> error: expected a sketch from approx_count_distinct_state(), but 'hello' is not one
SELECT approx_count_distinct_merge(spread) FROM parts;
--> error: is from approx_percentile_state()
SELECT approx_count_distinct_merge('hll2:AAAA');
--> error: has a version that this release cannot read
SELECT approx_count_distinct_merge(left(numbers, 41)) FROM parts;
--> error: is damaged or cut short
-- This one claims that it has seen the value 1 more than 2^52 times.
SELECT approx_percentile_merge('hdr1:AQEAAAAAAADwPwAAAAAAAPA/AAAAAAAA8D+BgICAgICACCAA8lyhGA==', 0.5);
--> 1
SELECT approx_percentile_merge('hdr1:AQEAAAAAAADwPwAAAAAAAPA/AAAAAAAA8D+BgICAgICACCAA8lyhGA==', 0.5) FROM generate_series(1, 2);
--> error: the sketches stand for more than 2^53 values in all
SELECT approx_percentile_merge('hdr1:', 0.5);
--> error: is damaged or cut short
SELECT approx_percentile_merge('hdr1:!?', 0.5);
--> error: is damaged or cut short
SELECT approx_percentile_merge(part, 0.5) FROM parts;
--> error: takes a sketch, which is a STRING, but got
SELECT approx_percentile_merge(s, 0.5) FROM (SELECT approx_percentile_state(1, 2) AS s UNION ALL SELECT approx_percentile_state(1, 4));
--> error: a sketch of 2 digit(s) cannot be merged with one of 4
SELECT approx_percentile_state(n, 9) FROM t;
--> error: the digits of approx_percentile_state() must be a constant from 0 to 5

-- Arrays that print alike are different values.
SELECT approx_count_distinct(a), count(DISTINCT a)
FROM (VALUES (ARRAY['a, b']), (ARRAY['a', 'b']), (ARRAY['a', 'null']), (ARRAY['a', NULL]), (ARRAY['a', 'b'])) AS arrays(a);
--> 4 | 4
