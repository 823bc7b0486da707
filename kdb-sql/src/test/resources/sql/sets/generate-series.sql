SELECT * FROM generate_series(1, 3);
--> columns: generate_series
--> 1
--> 2
--> 3
SELECT s.n FROM generate_series(10, 1, -4) AS s (n);
--> 10
--> 6
--> 2
SELECT count(*), sum(n), first(n), last(n) FROM generate_series(1, 8192) n;
--> 8192 | 33558528 | 1 | 8192
SELECT (SELECT count(*) FROM generate_series(2, 1)), (SELECT count(*) FROM generate_series(1, NULL)), (SELECT count(*) FROM generate_series(1, 2, -1));
--> 0 | 0 | 0
SELECT n FROM generate_series(1, 9223372036854775807) n WHERE n % 5000 = 0 LIMIT 2;
--> 5000
--> 10000
SELECT count(*), max(n) FROM generate_series(-9223372036854775807, 9223372036854775807, 9223372036854775807) n;
--> 3 | 9223372036854775807
SELECT count(*), max(n) FROM generate_series(0, 0.3, 0.1) n;
--> 4 | 0.3
SELECT * FROM generate_series(1, 1.25::DECIMAL(4,2), 0.25::DECIMAL(4,2));
--> 1.00
--> 1.25

SELECT * FROM generate_series(TIMESTAMP '2026-01-31', '2026-04-01', INTERVAL '1 month');
--> 2026-01-31T00:00
--> 2026-02-28T00:00
--> 2026-03-31T00:00
SELECT t, count(*) FROM generate_series('2026-09-14', '2026-09-15', '1 hour') t SAMPLE BY 1d;
--> 2026-09-14T00:00 | 24
--> 2026-09-15T00:00 | 1
SELECT count(*) FROM generate_series((SELECT TIMESTAMP '2026-09-14'), DATE '2026-09-10', INTERVAL '-2 days');
--> 3
SET TIME ZONE 'America/New_York';
SELECT count(*), max(epoch_ns(t)) - min(epoch_ns(t)) FROM generate_series('2026-03-07', '2026-03-09', INTERVAL '1 day') t;
--> 3 | 169200000000000

SELECT * FROM generate_series(1, 2, 0);
--> error: cannot be zero
SELECT * FROM generate_series('2026-01-01', '2026-01-02', INTERVAL '0 days');
--> error: cannot be zero
SELECT * FROM generate_series(0, 'Infinity'::DOUBLE);
--> error: finite
SELECT * FROM generate_series(1);
--> error: takes two or three numbers
SELECT * FROM generate_series(TIMESTAMP '2026-01-01', TIMESTAMP '2026-01-02', 1);
--> error: two times and an interval
