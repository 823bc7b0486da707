-- Windows over each kind of table and of FROM item.
CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, desk LONG, qty LONG) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO t VALUES ('2026-09-14T10:00', 'A', 1, 1), ('2026-09-14T10:02', 'A', NULL, 2), ('2026-09-14T10:02', NULL, 1, 4);
--! checkpoint
INSERT INTO t VALUES ('2026-09-14T10:02', 'A', -9223372036854775808, 8), ('2026-09-14T10:01', 'A', NULL, 16), ('2026-09-16', NULL, 1, 32);
-- An updated row keeps its place among equal times.
UPDATE t SET qty = 64 WHERE qty = 2;
SELECT qty, lag(qty) OVER (PARTITION BY sym ORDER BY ts) FROM t;
--> 1 | NULL
--> 16 | 1
--> 64 | 16
--> 4 | NULL
--> 8 | 64
--> 32 | 4
SELECT cumsum(qty) OVER (PARTITION BY sym ORDER BY ts) FROM t WHERE qty <> 16 AND sym IN ('A', 'Z') AND ts > '2026-09-14T10:00';
--> 64
--> 72
EXPLAIN ANALYZE SELECT sum(n) FROM (SELECT row_number() OVER (PARTITION BY sym ORDER BY ts) AS n FROM t);
--> has: window row_number()
-- The key never changes a result, even while the stored rows are still clustered by the old one.
ALTER TABLE t SET KEY (desk);
SELECT cumsum(qty) OVER (PARTITION BY desk ORDER BY ts) FROM t;
--> 1
--> 16
--> 80
--> 5
--> 8
--> 37
--! compact
SELECT cumsum(qty) OVER (PARTITION BY desk ORDER BY ts) FROM t;
--> 1
--> 16
--> 80
--> 5
--> 8
--> 37
ALTER TABLE t ADD COLUMN note STRING;
SELECT cumsum(qty) OVER w, lag(note, 1, 'none') OVER w FROM t WHERE desk = 1 WINDOW w AS (PARTITION BY desk ORDER BY ts);
--> 1 | none
--> 5 | NULL
--> 37 | NULL

CREATE TABLE names (sym SYMBOL, name STRING);
INSERT INTO names VALUES ('B', 'z'), ('A', 'y'), ('B', 'x');
SELECT name, lag(name) OVER (PARTITION BY sym), lead(name) OVER () FROM names;
--> z | NULL | y
--> y | NULL | x
--> x | z | NULL
SELECT qty, name, sum(qty) OVER (PARTITION BY name ORDER BY ts ROWS 1 PRECEDING) FROM t JOIN names USING (sym) ORDER BY qty;
--> 1 | y | 1
--> 8 | y | 72
--> 16 | y | 17
--> 64 | y | 80
SELECT ts, sum(qty), sma(sum(qty), 2) FROM t SAMPLE BY 1d FILL(0);
--> 2026-09-14 | 93 | NULL
--> 2026-09-15 | 0 | 46.5
--> 2026-09-16 | 32 | 16
SELECT x, sum(x + (SELECT min(qty) FROM t)) OVER (ORDER BY x DESC), cumsum(x) FROM generate_series(1, 3) g(x) ORDER BY x;
--> 1 | 9 | 1
--> 2 | 7 | 3
--> 3 | 4 | 6
SELECT name, (SELECT max(n) FROM (SELECT row_number() OVER () AS n FROM t WHERE t.sym = names.sym)) FROM names;
--> z | NULL
--> y | 4
--> x | NULL
-- Frames that are wider than a batch.
SELECT sum(s), sum(f), sum(l) FROM (
  SELECT sum(x::DOUBLE) OVER w - (x + greatest(1, x - 5000)) * (x - greatest(1, x - 5000) + 1) / 2 AS s,
    abs(first(x) OVER w - greatest(1, x - 5000)) AS f, lead(x, 9000) OVER w - x AS l
  FROM generate_series(1, 12000) g(x) WINDOW w AS (ORDER BY x ROWS 5000 PRECEDING));
--> 0 | 0 | 27000000
-- A long running sum does not drift.
SELECT abs(max(s) - 10000) < 1e-10 FROM (SELECT cumsum(0.1) AS s FROM generate_series(1, 100000));
--> true
