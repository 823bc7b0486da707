CREATE TABLE a (n INT);
INSERT INTO a VALUES (1), (1), (1), (2), (NULL), (NULL), (3);
CREATE TABLE b (n LONG);
INSERT INTO b VALUES (1), (1), (NULL), (4);

SELECT n FROM a UNION SELECT n FROM b ORDER BY n DESC NULLS LAST LIMIT 9 OFFSET 1;
--> types: LONG
--> 3
--> 2
--> 1
--> NULL
SELECT n FROM a INTERSECT SELECT n FROM b ORDER BY 1;
--> 1
--> NULL
SELECT n FROM a INTERSECT ALL SELECT n FROM b ORDER BY 1;
--> 1
--> 1
--> NULL
SELECT n FROM a EXCEPT SELECT n FROM b EXCEPT SELECT 3;
--> 2
SELECT n FROM a EXCEPT ALL SELECT n FROM b EXCEPT ALL SELECT 3 ORDER BY 1;
--> 1
--> 2
--> NULL
SELECT n FROM a INTERSECT SELECT n FROM b INTERSECT SELECT 1;
--> 1
SELECT 9 UNION ALL SELECT n FROM a INTERSECT SELECT 2;
--> 9
--> 2
SELECT n FROM b WHERE false UNION SELECT n FROM a WHERE false;
--> (no rows)
SELECT count(*) FROM (SELECT 7 FROM generate_series(1, 10000) EXCEPT ALL SELECT 7);
--> 9999
SELECT count(*) FROM (SELECT 1, 'a' UNION SELECT 1, 'b' UNION SELECT 1, 'a');
--> 2

-- Each part keeps its own order, and the first names the columns.
CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, px DOUBLE) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO t VALUES ('2026-09-15T10:00', 'A', 12), ('2026-09-14T11:00', 'A', 10), ('2026-09-14T10:00', 'B', 20);
SELECT ts AS at, sym, px FROM t UNION ALL SELECT '2026-01-01', 'new', 1 UNION ALL (SELECT ts, NULL, px FROM t ORDER BY px LIMIT 1);
--> columns: at | sym | px
--> 2026-09-14T10:00 | B | 20
--> 2026-09-14T11:00 | A | 10
--> 2026-09-15T10:00 | A | 12
--> 2026-01-01T00:00 | new | 1
--> 2026-09-14T11:00 | NULL | 10
SELECT first(px), last(px), count(*) FROM (SELECT px FROM t UNION ALL SELECT -px FROM t);
--> 20 | -12 | 6
SELECT ts, first(px), sum(px) FROM (SELECT ts, px FROM t WHERE sym = 'A' UNION ALL SELECT ts, px FROM t WHERE sym = 'B') SAMPLE BY 1d;
--> 2026-09-14T00:00 | 20 | 30
--> 2026-09-15T00:00 | 12 | 12
SELECT px FROM (SELECT sym, px FROM t UNION ALL SELECT 'A', 0 UNION ALL SELECT 'B', 1) WHERE sym = 'B';
--> 20
--> 1
SELECT count(*) FROM (SELECT random() AS r, px FROM t UNION ALL SELECT 2, 0) WHERE r < 1;
--> 3
SELECT 1.5::DECIMAL(3,1) UNION SELECT 1.50::DECIMAL(5,2);
--> 1.50
EXPLAIN SELECT sum(px) FROM (SELECT * FROM t UNION ALL SELECT * FROM t) WHERE ts IN '2026-09-15';
--> has: 1 of 2 partition(s)
--> lacks: sort

SELECT 1, 2 UNION SELECT 1;
--> error: the first has 2 and this one 1
SELECT px FROM t EXCEPT SELECT ts FROM t;
--> error: EXCEPT column 'px': the types DOUBLE and TIMESTAMP cannot be matched
SELECT n FROM a UNION SELECT n FROM b ORDER BY m;
--> error: unknown column 'm'
