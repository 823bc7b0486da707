-- A sum of doubles that outgrows them is an error. An infinity among the values is not.
CREATE TABLE t (k INT, x DOUBLE);
INSERT INTO t VALUES (1, 1e308), (1, 1e308), (1, 1e308), (2, 1e308), (2, 'Infinity'), (3, 1e200);
SELECT sum(x) FROM t WHERE k = 1;
--> error: out of range
SELECT k, avg(x) FROM t GROUP BY k;
--> error: out of range
SELECT sum(x * x) FROM t WHERE k = 3;
--> error: out of range
SELECT sum(x) OVER (ROWS 1 PRECEDING) FROM t WHERE k = 1;
--> error: out of range
SELECT sum(x) FROM t WHERE k > 1;
--> Infinity
SELECT sum(x) OVER (ROWS 1 PRECEDING), cumsum(x) OVER () FROM t WHERE k > 1;
--> 1.0E308 | 1.0E308
--> Infinity | Infinity
--> Infinity | Infinity
