-- Columns come and go without a segment being rewritten.
CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, px DOUBLE) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO t VALUES ('2026-08-01', 'A', 1), ('2026-08-02', 'B', 2);
--! checkpoint
INSERT INTO t VALUES ('2026-08-02T01:00', 'A', 3);
ALTER TABLE t ADD COLUMN note STRING;
--> message: table 't' has the new column 'note'
ALTER TABLE t ADD COLUMN venue SYMBOL DEFAULT 'X';
ALTER TABLE t ADD COLUMN lot LONG NOT NULL DEFAULT 10 * 10;
ALTER TABLE t ADD COLUMN fee DECIMAL(6,2) DEFAULT 1.5;
ALTER TABLE t ADD COLUMN side SYMBOL;
INSERT INTO t VALUES ('2026-08-01T01:00', 'A', 4, 'n', 'Y', 1, 2, 'buy');
INSERT INTO t VALUES ('2026-08-03', 'C', 5, NULL, 'X', 100, 1.5, NULL);
SELECT px, note, venue, lot, fee, side FROM t;
--> 1 | NULL | X | 100 | 1.50 | NULL
--> 4 | n | Y | 1 | 2.00 | buy
--> 2 | NULL | X | 100 | 1.50 | NULL
--> 3 | NULL | X | 100 | 1.50 | NULL
--> 5 | NULL | X | 100 | 1.50 | NULL
SELECT count(*) FROM t WHERE lot > 50 AND venue = 'X';
--> 4
SELECT count(*) FROM t WHERE lot < 50;
--> 1
SELECT sym, venue, lot FROM t WHERE ts < '2026-08-02T00:30' LATEST ON ts PARTITION BY sym;
--> A | Y | 1
--> B | X | 100
--! restart
UPDATE t SET venue = NULL, lot = lot + 1 WHERE px = 2;
--! compact
SELECT venue, side, sum(lot), sum(fee) FROM t GROUP BY venue, side ORDER BY venue;
--> X | NULL | 300 | 4.50
--> Y | buy | 1 | 2.00
--> NULL | NULL | 101 | 1.50

-- A name that comes back does not bring its old values, even when its column was the last.
ALTER TABLE t DROP COLUMN side;
--! restart
ALTER TABLE t ADD COLUMN side SYMBOL;
ALTER TABLE t DROP COLUMN lot;
ALTER TABLE t ADD COLUMN lot STRING;
SELECT count(side), count(lot) FROM t;
--> 0 | 0
ALTER TABLE t RENAME COLUMN px TO price;
ALTER TABLE t RENAME COLUMN ts TO "Time";
ALTER TABLE t RENAME COLUMN sym TO SYM;
SELECT * FROM t WHERE time IN '2026-08-03';
--> columns: Time | SYM | price | note | venue | fee | side | lot
--> 2026-08-03 | C | 5 | NULL | X | 1.50 | NULL | NULL
SELECT px FROM t;
--> error: px

-- Without its key column the table is clustered by the next symbol.
ALTER TABLE t DROP COLUMN sym;
DELETE FROM t WHERE price IN (1, 3);
--> message: 2 row(s) deleted
--! restart
SELECT venue, price FROM t LATEST ON time PARTITION BY venue;
--> Y | 4
--> NULL | 2
--> X | 5

ALTER TABLE t ADD COLUMN PRICE INT;
--> error: already has a column 'PRICE'
ALTER TABLE t ADD COLUMN IF NOT EXISTS price INT;
--> message: table 't' already has a column 'price'
--> notice: already
ALTER TABLE t RENAME COLUMN note TO price;
--> error: already has a column 'price'
ALTER TABLE t DROP COLUMN nothing;
--> error: unknown column 'nothing'
ALTER TABLE t DROP COLUMN IF EXISTS nothing;
--> message: table 't' has no column 'nothing'
ALTER TABLE t DROP COLUMN time;
--> error: it is the time column
ALTER TABLE t ADD COLUMN n INT NOT NULL;
--> error: it is NOT NULL and has no DEFAULT
ALTER TABLE t ADD COLUMN r DOUBLE DEFAULT random();
--> error: its DEFAULT differs from row to row
ALTER TABLE t ADD COLUMN g DOUBLE GENERATED ALWAYS AS (price * 2) STORED;
--> error: it is generated
ALTER TABLE t ADD COLUMN n INT DEFAULT 'many';
--> error: column 'n'
ALTER TABLE missing ADD COLUMN n INT;
--> error: table 'missing' does not exist

CREATE TABLE p (id INT PRIMARY KEY, a INT);
ALTER TABLE p ADD COLUMN twice INT GENERATED ALWAYS AS (a * 2) STORED;
ALTER TABLE p DROP COLUMN id;
--> error: it is part of the primary key
ALTER TABLE p DROP COLUMN a;
--> error: column 'twice' is generated from it
ALTER TABLE p RENAME COLUMN a TO b;
SHOW CREATE TABLE p;
--> CREATE TABLE p (id INT, b INT, twice INT GENERATED ALWAYS AS (b * 2) STORED, PRIMARY KEY (id))
CREATE TABLE one (a INT);
ALTER TABLE one DROP COLUMN a;
--> error: it is the only column
