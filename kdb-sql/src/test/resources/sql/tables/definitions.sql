-- What CREATE TABLE accepts, and what it refuses.
CREATE TABLE quest (timestamp TIMESTAMP NOT NULL, symbol SYMBOL CAPACITY 256 INDEX, open DOUBLE, close DOUBLE) TIMESTAMP(timestamp) PARTITION BY MONTH WAL;
CREATE TABLE aliases (a BIGINT, b INTEGER, c DOUBLE PRECISION, d VARCHAR, e TEXT, f BOOL, g NUMERIC(10, 2), h TIMESTAMPTZ, i DATE);
SELECT * FROM aliases;
--> types: LONG | INT | DOUBLE | STRING | STRING | BOOLEAN | DECIMAL(10,2) | TIMESTAMP | TIMESTAMP
CREATE TABLE t (a INT, A LONG);
--> error: line 1, column 24: column 'A' is named twice
CREATE TABLE t (a WIBBLE);
--> error: line 1, column 19:
CREATE TABLE t (a DECIMAL(39, 2));
--> error: 38
CREATE TABLE t (a INTERVAL);
--> error: a column cannot be of type INTERVAL
CREATE TABLE t (ts TIMESTAMP, a INT) TIMESERIES(tz);
--> error: unknown column 'tz' (table 't' has: ts a)
CREATE TABLE t (ts LONG) TIMESERIES(ts);
--> error: the time column must be a TIMESTAMP, and 'ts' is LONG
CREATE TABLE t (ts TIMESTAMP) PARTITION BY DAY;
--> error: PARTITION BY needs a time column
CREATE TABLE t (ts TIMESTAMP, px DOUBLE) TIMESERIES(ts) KEY (px);
--> error: KEY must be a SYMBOL, INT or LONG column, and 'px' is DOUBLE
SHOW TABLES;
--> aliases
--> quest
