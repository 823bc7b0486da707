-- An error gives its line, its column and its cause.
CREATE TABLE t (ts TIMESTAMP, close DOUBLE) TIMESERIES(ts);
SELEC 1;
--> error: line 1, column 1:
SELECT close
FROM t
WHERE close > ;
--> error: line 3, column 15:
SELECT ts,
       clsoe
FROM t;
--> error: line 2, column 8: unknown column 'clsoe' (table 't' has: ts close)
SELECT u.close FROM t;
--> error: line 1, column 8:
SELECT sqroot(close) FROM t;
--> error: line 1, column 8: unknown function 'sqroot'
SELECT ts * 2 FROM t;
--> error: line 1, column 11:
SELECT close FROM t WHERE close;
--> error: WHERE needs a condition, but this is DOUBLE
SELECT (1 + 2;
--> error: line 1, column 14:
SELECT 1; SELECT 2;
--> error: line 1, column 11:
SELECT $1;
--> error: parameter
SELECT * FROM nothing();
--> error: nothing
SELECT *;
--> error: line 1, column 8:
