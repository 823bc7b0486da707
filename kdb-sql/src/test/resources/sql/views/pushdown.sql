-- What moves into a view, and what EXPLAIN says of it.
CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, n INT, qty LONG) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO t VALUES ('2019-03-01', 'B', 1, 1), ('2019-03-01', 'B', 1, 2), ('2026-09-01', NULL, 0, 3), ('2026-09-09', 'A', 2, 4),
  ('2026-09-10', 'A', 2, NULL), ('2026-09-10T10:00', 'A', 2, 6), ('2026-09-10', 'B', 5, 7), ('2026-09-10', NULL, 5, 8),
  ('2026-09-10', 'C', 5, 9), ('2026-09-11', 'A', 2, 10);

-- A range that is written as one condition counts as one, through any number of views.
CREATE VIEW plain AS SELECT ts, sym, n, qty FROM t;
CREATE VIEW above AS SELECT * FROM plain;
EXPLAIN SELECT * FROM above WHERE ts IN '2026-09-10' AND n BETWEEN 1 AND 3;
--> has: push 2 condition(s) into view above
--> has: push 2 condition(s) into view plain
EXPLAIN SELECT * FROM plain WHERE ts >= '2026-09-10' AND ts < '2026-09-11';
--> has: push 2 condition(s) into view plain
EXPLAIN SELECT 1 FROM plain a LEFT JOIN above b ON a.ts = b.ts WHERE a.ts IN '2026-09-10';
--> has: push 1 condition(s) into view above
--> lacks: push 2

-- A condition that can fail does not meet the rows that the view leaves out.
SELECT n FROM (SELECT n FROM t GROUP BY n HAVING count(*) > 1) WHERE 10 / n = 2;
--> 5
SELECT DISTINCT r FROM (SELECT 10 / a.n AS r FROM t a JOIN t b ON a.sym = b.sym) WHERE r < 5;
--> 2

-- The row before the range: years back, the last of two at one time, under a NULL key, or none.
CREATE VIEW moves AS SELECT ts, sym, qty, lag(qty) OVER w AS prev, lag(ts, 1) OVER w AS at FROM t
  WINDOW w AS (PARTITION BY sym ORDER BY ts);
SELECT sym, qty, prev, at FROM moves WHERE ts IN '2026-09-10' ORDER BY sym, ts;
--> A | NULL | 4 | 2026-09-09
--> A | 6 | NULL | 2026-09-10
--> B | 7 | 2 | 2019-03-01
--> C | 9 | NULL | NULL
--> NULL | 8 | 3 | 2026-09-01
SELECT prev FROM moves WHERE ts > '2026-09-10' AND sym = 'A';
--> NULL
--> 6
SELECT prev FROM moves WHERE ts > '2026-09-10' AND ts < '2026-09-10';
--> (no rows)
EXPLAIN SELECT prev FROM moves WHERE ts BETWEEN '2026-09-10' AND '2026-09-11' AND sym = 'A';
--> has: the rows of view moves's windows read first: the time range and each partition's last row before it, for lag (
--> has: push 1 condition(s) into view moves after its windows
EXPLAIN SELECT prev FROM moves WHERE ts < '2026-09-10';
--> lacks: read first

-- The view's own conditions hold for the rows before the range too.
SELECT prev FROM (SELECT ts, lag(qty) OVER (PARTITION BY sym ORDER BY ts) AS prev FROM t WHERE sym = 'B' AND qty <> 2)
  WHERE ts = '2026-09-10';
--> 1
SELECT prev FROM (SELECT ts, lag(qty) OVER (PARTITION BY sym ORDER BY ts) AS prev FROM t
  WHERE sym IN (SELECT sym FROM t WHERE qty = 7)) WHERE ts = '2026-09-10';
--> 2
SELECT qty, (SELECT max(prev) FROM moves m WHERE m.ts >= '2026-09-10' AND m.qty < t.qty) FROM t WHERE qty IN (8, 9);
--> 8 | 2
--> 9 | 3

-- Other windows need more than one earlier row, or later ones.
EXPLAIN SELECT * FROM (SELECT ts, lag(qty, 2) OVER (ORDER BY ts) FROM t) d WHERE ts IN '2026-09-10';
--> lacks: read first
--> has: push 1 condition(s) into subquery d after its windows
EXPLAIN SELECT * FROM (SELECT ts, lag(qty) OVER (ORDER BY ts DESC) FROM t) d WHERE ts IN '2026-09-10';
--> lacks: read first
EXPLAIN SELECT * FROM (SELECT ts, lag(qty, 1, 0) OVER (ORDER BY ts) FROM t) d WHERE ts IN '2026-09-10';
--> lacks: after its windows
EXPLAIN SELECT * FROM (SELECT ts, sum(qty) OVER (ORDER BY ts) FROM t) d WHERE ts IN '2026-09-10';
--> lacks: into subquery d
EXPLAIN SELECT * FROM moves WHERE prev > 1;
--> lacks: into view moves

-- Only the aggregates that are read are computed.
EXPLAIN SELECT a FROM (SELECT sym, sum(qty) AS a, avg(n) AS b, count(*) AS c FROM t GROUP BY sym);
--> has: aggregate sum(qty) by sym

-- Of a union's rows with equal times, the later branch's is the last, with a range of time as without one.
CREATE TABLE twice (ts TIMESTAMP, x LONG) TIMESERIES(ts);
INSERT INTO twice VALUES ('2026-09-01', 1), ('2026-09-02', 2);
CREATE VIEW twice_lagged AS SELECT ts, x, lag(x) OVER (ORDER BY ts) AS prev
  FROM (SELECT ts, x FROM twice UNION ALL SELECT ts, x * 10 FROM twice);
SELECT prev FROM twice_lagged WHERE x = 2;
--> 10
SELECT prev FROM twice_lagged WHERE x = 2 AND ts >= '2026-09-02';
--> 10
EXPLAIN SELECT prev FROM twice_lagged WHERE x = 2 AND ts >= '2026-09-02';
--> has: read first
