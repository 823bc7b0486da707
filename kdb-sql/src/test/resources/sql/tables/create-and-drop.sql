-- Tables come and go, and names ignore case but keep their spelling.
SHOW TABLES;
--> (no rows)
CREATE TABLE Ticks (Ts TIMESTAMP, Sym SYMBOL, px DOUBLE) TIMESERIES(ts);
--> message: table 'Ticks' created
CREATE TABLE brokers (id INT, name STRING);
CREATE TABLE TICKS (x INT);
--> error: table 'Ticks' already exists
CREATE TABLE IF NOT EXISTS ticks (x INT);
--> message: table 'Ticks' already exists
--> notice: already
--! restart
SHOW TABLES;
--> brokers
--> Ticks
SELECT * FROM ticks;
--> columns: Ts | Sym | px
--> (no rows)
INSERT INTO ticks VALUES ('2026-09-14', 'AAA', 1);
DROP TABLE TICKS;
--> message: table 'Ticks' dropped
DROP TABLE ticks;
--> error: table 'ticks' does not exist
DROP TABLE IF EXISTS ticks;
--> message: table 'ticks' does not exist
SELECT * FROM ticks;
--> error: line 1, column 15: table or view 'ticks' does not exist

-- A new table of the same name starts empty.
CREATE TABLE ticks (x INT);
INSERT INTO ticks VALUES (7);
--! restart
SELECT * FROM ticks;
--> 7
CHECKPOINT;
--> message: checkpoint written
