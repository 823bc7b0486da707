CREATE TABLE o (id INT, name STRING, least INT);
INSERT INTO o VALUES (1, 'A', 0), (2, 'B', 25), (3, 'C', 0), (NULL, NULL, 0);
CREATE TABLE f (ts TIMESTAMP, sym SYMBOL, id LONG, px DOUBLE, note STRING) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO f VALUES ('2026-09-14T10:00', 'A', 1, 10, '1'), ('2026-09-14T11:00', 'A', 1, 14, '2'), ('2026-09-15T10:00', 'B', 2, 20, '3'),
  ('2026-09-15T11:00', NULL, NULL, 7, '4'), ('2026-09-15T12:00', 'Z', 9, 1, 'x'), ('2026-09-15T13:00', 'Z', 9, 2, 'y');

-- A key without rows, and a NULL one, get the answer for no rows.
SELECT (SELECT count(*) FROM f WHERE f.id = o.id), (SELECT avg(px) FROM f WHERE o.id = f.id), (SELECT coalesce(last(px), -1) FROM f WHERE sym = name),
  EXISTS (SELECT 1 FROM f WHERE f.id = o.id AND px > 15) FROM o;
--> 2 | 12 | 14 | false
--> 1 | 20 | 20 | true
--> 0 | NULL | -1 | false
--> 0 | NULL | -1 | false
SELECT (SELECT count(*) FROM f WHERE f.id = o.id HAVING count(*) < 2), EXISTS (SELECT 1 FROM f WHERE f.id = o.id HAVING count(*) <> 1) FROM o;
--> NULL | true
--> 1 | false
--> 0 | true
--> 0 | true
SELECT (SELECT px FROM f WHERE f.id = o.id ORDER BY ts DESC LIMIT 1), (SELECT px FROM f WHERE f.id = o.id LIMIT 5 OFFSET 1),
  (SELECT px FROM f WHERE f.id = o.id LIMIT 0), (SELECT px FROM f WHERE f.id = o.id LATEST ON ts PARTITION BY sym) FROM o WHERE id < 4;
--> 14 | 14 | NULL | 14
--> 20 | NULL | NULL | 20
--> NULL | NULL | NULL | NULL
SELECT (SELECT max(n) FROM (SELECT count(*) AS n FROM f WHERE f.id + 1 = coalesce(o.id, 1) + 1 AND sym = coalesce(name, 'A') GROUP BY sym)) FROM o;
--> 2
--> 1
--> NULL
--> 2
SELECT (SELECT count(*) FROM f WHERE px::DECIMAL(9,2) = (o.id * 10)::DECIMAL(5,0)) FROM o;
--> 1
--> 1
--> 0
--> 0

-- Rows of keys that nobody asks for cannot make it fail.
SELECT (SELECT px FROM f WHERE f.id = o.id) FROM o WHERE id = 2;
--> 20
SELECT (SELECT sum(note::INT) FROM f WHERE f.id = o.id) FROM o WHERE id < 3;
--> 3
--> 3
SELECT (SELECT px FROM f WHERE f.id = o.id) FROM o;
--> error: more than one row
SELECT CASE WHEN id > 1 THEN (SELECT px FROM f WHERE sym = name) END FROM o;
--> NULL
--> 20
--> NULL
--> NULL

-- Other correlations.
SELECT (SELECT count(*) FROM f WHERE f.id = o.id AND px > least), (SELECT sum(px * o.id) FROM f WHERE f.id <= o.id), (SELECT name) FROM o;
--> 2 | 24 | A
--> 0 | 88 | B
--> 0 | 132 | C
--> 0 | NULL | NULL
SELECT id FROM o WHERE EXISTS (SELECT 1 FROM f WHERE f.id = o.id AND px > (SELECT min(px) FROM f g WHERE g.sym = o.name AND g.id = f.id));
--> 1
SELECT (WITH w AS (SELECT o.id * 2 AS d) SELECT (SELECT d FROM w) + (SELECT max(d) FROM w)) FROM o WHERE id < 3;
--> 4
--> 8
SELECT (SELECT sum(n) FROM generate_series(1, id) n), (SELECT max(v) FROM (VALUES (id), (2)) t (v)), (SELECT count(*) FROM (SELECT id UNION SELECT 1)) FROM o;
--> 1 | 2 | 1
--> 3 | 2 | 2
--> 6 | 3 | 2
--> NULL | 2 | 2
SELECT sym, (SELECT least FROM o WHERE name = sym) FROM f WHERE sym < 'C' GROUP BY sym ORDER BY sym;
--> A | 0
--> B | 25
SELECT ts, (SELECT count(*) FROM f g WHERE g.ts < f.ts), count(*) FROM f SAMPLE BY 1d;
--> 2026-09-14T00:00 | 0 | 2
--> 2026-09-15T00:00 | 2 | 4
SELECT sym, (SELECT 1 FROM o WHERE least = px) FROM f GROUP BY sym;
--> error: column 'px' must be in GROUP BY
SELECT (SELECT max(o.id) FROM f) FROM o;
--> error: must read a column of that subquery
SELECT (SELECT o.name FROM f o) FROM o;
--> error: unknown column 'name'

EXPLAIN SELECT (SELECT avg(px) FROM f WHERE f.id = o.id) FROM o;
--> has: run once and looked up by id
EXPLAIN SELECT (SELECT avg(px) FROM f WHERE sym = name) FROM o;
--> has: run for each distinct name
EXPLAIN SELECT (SELECT avg(px) FROM f WHERE f.id < o.id) FROM o;
--> has: id < outer id

-- With joins, inside and out.
SELECT o.id, f.px FROM o JOIN f ON f.id = o.id AND f.px = (SELECT max(px) FROM f g WHERE g.id = o.id) ORDER BY 1;
--> 1 | 14
--> 2 | 20
SELECT (SELECT count(*) FROM f JOIN o p ON p.name = f.sym AND p.id = o.id), (SELECT count(*) FROM f JOIN o p ON p.name = f.sym WHERE p.id = o.id) FROM o;
--> 2 | 2
--> 1 | 1
--> 0 | 0
--> 0 | 0
WITH w AS (SELECT id FROM o UNION ALL SELECT 9) SELECT a.id, count(b.id) FROM w a LEFT JOIN w b ON b.id = a.id + 1 WHERE a.id IN (SELECT id FROM f) GROUP BY 1 ORDER BY 1;
--> 1 | 1
--> 2 | 1
--> 9 | 0
SELECT (SELECT count(*) FROM f WHERE (f.id * INTERVAL '1 day') = (o.id * INTERVAL '24 hours')) FROM o WHERE id < 3;
--> 2
--> 1
