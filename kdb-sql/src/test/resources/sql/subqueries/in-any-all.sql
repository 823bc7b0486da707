CREATE TABLE l (x INT, s STRING);
INSERT INTO l VALUES (1, 'a'), (2, 'b'), (3, 'c'), (NULL, 'a');
CREATE TABLE r (y LONG, s SYMBOL);
INSERT INTO r VALUES (1, 'a'), (2, 'a'), (3, 'b'), (NULL, 'b');

SELECT x IN (SELECT y FROM r WHERE y < 3), x IN (SELECT y FROM r WHERE s = 'b'), x IN (SELECT y FROM r WHERE false) FROM l;
--> true | NULL | false
--> true | NULL | false
--> false | true | false
--> NULL | NULL | false
SELECT x NOT IN (SELECT y FROM r WHERE y < 3), x NOT IN (SELECT y FROM r WHERE s = 'b'), x NOT IN (SELECT y FROM r WHERE false) FROM l;
--> false | NULL | true
--> false | NULL | true
--> true | false | true
--> NULL | NULL | true
SELECT x FROM l WHERE s NOT IN (SELECT s FROM r);
--> 3
SELECT x FROM l WHERE x IN (SELECT y / 2.0 FROM r);
--> 1
SELECT 2 IN (SELECT y::DECIMAL(9,2) FROM r), NULL IN (SELECT 1), 1 IN (SELECT NULL), '2026-01-02' IN (SELECT TIMESTAMP '2026-01-02');
--> true | NULL | NULL | true

-- Correlated.
SELECT x IN (SELECT y FROM r WHERE r.s = l.s), x NOT IN (SELECT y FROM r WHERE r.s >= l.s), x IN (SELECT min(y) FROM r WHERE r.s = l.s) FROM l;
--> true | false | true
--> NULL | NULL | false
--> false | true | NULL
--> NULL | NULL | NULL

-- Rows: a NULL hides a match only if the other values agree.
SELECT (x, s) IN (SELECT y, s FROM r) FROM l;
--> true
--> NULL
--> false
--> NULL
SELECT (NULL, 'z') IN (SELECT y, s FROM r), (9, 'a') NOT IN (SELECT y, s FROM r);
--> false | true

SELECT x > ANY (SELECT y FROM r WHERE s = 'a'), x >= ALL (SELECT y FROM r WHERE s = 'a'), x >= ALL (SELECT y FROM r), x < ANY (SELECT y FROM r) FROM l;
--> false | false | false | true
--> true | true | false | true
--> true | true | NULL | NULL
--> NULL | NULL | NULL | NULL
SELECT x = ALL (SELECT y FROM r WHERE y = 2), x <> ANY (SELECT y FROM r WHERE s = 'a'), x = SOME (SELECT 3), x <> ALL (SELECT 3) FROM l WHERE x > 1;
--> true | true | false | true
--> false | true | true | false
SELECT x <= ALL (SELECT y FROM r WHERE r.s = l.s), x > ANY (SELECT y FROM r WHERE false) FROM l;
--> true | false
--> NULL | false
--> true | false
--> NULL | false

-- More values than a list holds.
SELECT count(*), min(n) FROM generate_series(1, 50000) n WHERE n NOT IN (SELECT m FROM generate_series(1, 30000) m);
--> 20000 | 30001
SELECT count(*) FROM generate_series(1, 50000) n WHERE n::STRING IN (SELECT m::STRING FROM generate_series(1, 60000, 2) m);
--> 25000

SELECT x IN (SELECT y, s FROM r) FROM l;
--> error: must return 1 column(s)
SELECT x IN (SELECT s FROM r) FROM l;
--> error: cannot be matched
SELECT (x, s) > ANY (SELECT y, s FROM r) FROM l;
--> error: only with IN or NOT IN
SELECT x IN (SELECT s::INT FROM r) FROM l;
--> error: 'a'
SELECT x FROM l WHERE x < 0 AND x IN (SELECT s::INT FROM r);
--> (no rows)
