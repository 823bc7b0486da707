CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, px DOUBLE) TIMESERIES(ts) PARTITION BY DAY;
CREATE TABLE splits (sym SYMBOL, ratio INT);
INSERT INTO t VALUES ('2026-09-14T10:00', 'A', 10), ('2026-09-14T11:00', 'B', 20), ('2026-09-15T10:00', 'A', 12);
INSERT INTO splits VALUES ('A', 2);

UPDATE t SET px = px / (SELECT ratio FROM splits s WHERE s.sym = t.sym) WHERE sym IN (SELECT sym FROM splits);
--> message: 2 row(s) updated
-- Every subquery sees the table as it was before the statement.
INSERT INTO t (ts, px) VALUES ('2026-09-16', (SELECT max(px) + 1 FROM t)), ((SELECT max(ts) FROM t), (SELECT count(*) FROM t)), ('2026-09-17', DEFAULT);
UPDATE t SET px = (SELECT sum(px) FROM t u WHERE u.ts < t.ts) WHERE sym IS NOT NULL;
SELECT sym, px FROM t;
--> A | NULL
--> B | 5
--> A | 25
--> NULL | 3
--> NULL | 21
--> NULL | NULL
DELETE FROM t AS old WHERE EXISTS (SELECT 1 FROM t WHERE sym = old.sym AND ts > old.ts) OR px = (SELECT min(px) FROM t);
--> message: 2 row(s) deleted
INSERT INTO t VALUES ((SELECT ts FROM t WHERE false), 'A', 1);
--> error: NULL
UPDATE t SET px = (SELECT px FROM t);
--> error: more than one row
SELECT count(*), sum(px) FROM t;
--> 4 | 51
CREATE TABLE d (n INT DEFAULT (SELECT 1));
--> error: a subquery is not allowed in DEFAULT

CREATE TABLE lots (id INT PRIMARY KEY, n INT);
INSERT INTO lots VALUES (1, 1) ON CONFLICT (id) DO UPDATE SET n = (SELECT 2);
--> error: a subquery is not allowed in ON CONFLICT
INSERT INTO lots VALUES (1, 1) ON CONFLICT (id) DO UPDATE SET n = 2 WHERE EXISTS (SELECT 1);
--> error: a subquery is not allowed in ON CONFLICT
