CREATE TABLE a (id INT, i INT, d DOUBLE, m DECIMAL(10,2), s SYMBOL, ts TIMESTAMP, b BOOLEAN);
CREATE TABLE b (id INT, l LONG, d DOUBLE, m DECIMAL(12,4), s STRING, ts TIMESTAMP, b BOOLEAN);
INSERT INTO a VALUES
  (1, 0, 0.0, 1.50, '', '2026-09-14', true), (2, 7, 'NaN', 7, 'x', '2026-09-15T12:00', false),
  (3, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO b VALUES
  (1, 7, 'NaN', 1.5, 'x', '2026-09-15', false), (2, 0, -0.0, 1.5001, '', '2026-09-14', NULL),
  (3, NULL, NULL, NULL, NULL, NULL, NULL), (4, 8, 7, 7, 'X', '1970-01-01', false);

-- Keys match exactly where = is true.
SELECT a.id, b.id FROM a JOIN b ON a.i = b.l;
--> 1 | 2
--> 2 | 1
SELECT a.id, b.id FROM a JOIN b ON a.d = b.d;
--> 1 | 2
--> 2 | 1
SELECT a.id, b.id FROM a JOIN b ON b.d = a.i;
--> 1 | 2
--> 2 | 4
SELECT a.id, b.id FROM a JOIN b ON a.m = b.m;
--> 1 | 1
--> 2 | 4
SELECT a.id, b.id FROM a JOIN b ON a.m = b.l;
--> 2 | 1
SELECT a.id, b.id FROM a JOIN b ON a.s = b.s;
--> 1 | 2
--> 2 | 1
SELECT a.id, b.id FROM a JOIN b ON a.ts = b.ts;
--> 1 | 2
SELECT a.id, b.id FROM a JOIN b ON a.b = b.b;
--> 2 | 1
--> 2 | 4
SELECT a.id, b.id FROM a JOIN b ON to_date(a.ts) = b.ts;
--> 1 | 2
--> 2 | 1
SELECT a.id, b.id FROM a JOIN b ON upper(a.s) = upper(b.s) AND a.i + 1 = b.l;
--> 2 | 4
SELECT a.id, b.id FROM a JOIN b ON (a.s, a.i, a.d) = (b.s, b.l, b.d);
--> 1 | 2
--> 2 | 1
SELECT count(*) FROM (SELECT INTERVAL '1 day' AS i) x JOIN (SELECT INTERVAL '24 hours' AS i) y ON x.i = y.i;
--> 1
SELECT count(*), count(n) FROM a LEFT JOIN (SELECT NULL AS n) y ON a.i = y.n;
--> 3 | 0
