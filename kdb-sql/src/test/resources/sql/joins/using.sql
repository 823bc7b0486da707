CREATE TABLE a (x STRING, k INT);
CREATE TABLE b (k LONG, y STRING);
CREATE TABLE c (z STRING, K LONG, y STRING);
INSERT INTO a VALUES ('a1', 1), ('a2', 2), ('a0', NULL);
INSERT INTO b VALUES (2, 'b2'), (3, 'b3');
INSERT INTO c VALUES ('c3', 3, 'b3'), ('c4', 4, 'b4'), ('c2', 2, 'other');

-- The pair is one column, which comes first and has the type in which both meet.
SELECT * FROM a JOIN b USING (k);
--> columns: k | x | y
--> types: LONG | STRING | STRING
--> 2 | a2 | b2
SELECT k, a.k, b.k FROM a LEFT JOIN b USING (k);
--> 1 | 1 | NULL
--> 2 | 2 | 2
--> NULL | NULL | NULL
SELECT k, a.k, b.k FROM a RIGHT JOIN b USING (k);
--> 2 | 2 | 2
--> 3 | NULL | 3
SELECT * FROM a FULL JOIN b USING (k) WHERE k > 1;
--> 2 | a2 | b2
--> 3 | NULL | b3
SELECT b.*, a.* FROM a JOIN b USING (k);
--> columns: k | y | x | k
--> 2 | b2 | a2 | 2
SELECT k, x, z FROM a FULL JOIN b USING (k) FULL JOIN c USING (k) ORDER BY k;
--> 1 | a1 | NULL
--> 2 | a2 | c2
--> 3 | NULL | c3
--> 4 | NULL | c4
--> NULL | a0 | NULL
SELECT * FROM b JOIN c USING (y, k);
--> columns: y | k | z
--> b3 | 3 | c3
SELECT k, count(z) FROM b JOIN c USING (k) GROUP BY k ORDER BY k;
--> 2 | 1
--> 3 | 1
SELECT * FROM (SELECT * FROM a JOIN b USING (k)) j JOIN c USING (k);
--> 2 | a2 | b2 | c2 | other

SELECT * FROM b NATURAL JOIN c;
--> columns: k | y | z
--> 3 | b3 | c3
SELECT * FROM b NATURAL LEFT JOIN c;
--> 2 | b2 | NULL
--> 3 | b3 | c3
SELECT count(*) FROM (SELECT x FROM a) NATURAL JOIN b;
--> 6

SELECT * FROM a JOIN b USING (x);
--> error: unknown column 'x' (table 'b' has: k y)
SELECT * FROM a JOIN b USING (k, k);
--> error: twice
SELECT * FROM a JOIN b ON a.k = b.k JOIN c USING (k);
--> error: column 'k' is ambiguous
SELECT y FROM b JOIN c USING (k);
--> error: column 'y' is ambiguous
