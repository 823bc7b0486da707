CREATE TABLE listing (sym STRING PRIMARY KEY, name STRING);
CREATE TABLE orders (id INT PRIMARY KEY, sym SYMBOL REFERENCES listing ON DELETE CASCADE);
CREATE TABLE fills (ts TIMESTAMP, ord LONG REFERENCES orders (id) ON DELETE SET NULL, qty LONG) TIMESERIES(ts);
CREATE TABLE holds (sym SYMBOL REFERENCES listing);
INSERT INTO listing VALUES ('A', 'a'), ('B', 'b'), ('C', 'c');
INSERT INTO orders VALUES (1, 'A'), (2, 'B'), (3, NULL);
INSERT INTO fills VALUES ('2026-09-14', 1, 10), ('2026-09-14', 2, 20);
INSERT INTO holds VALUES ('B');
--! restart
INSERT INTO orders VALUES (4, 'Z');
--> error: (sym) = (Z) of table 'orders' is not in table 'listing'
UPDATE fills SET ord = 9;
--> error: foreign key violation
DELETE FROM listing;
--> error: table 'holds' still refers to (sym) = (B)
UPDATE listing SET sym = 'Z' WHERE sym = 'A';
--> error: table 'orders' still refers to
UPDATE listing SET sym = 'Z' WHERE sym = 'C';
UPDATE listing SET name = upper(name);
DELETE FROM listing WHERE sym = 'A';
--> message: 1 row(s) deleted
SELECT id FROM orders;
--> 2
--> 3
SELECT ord, qty FROM fills;
--> NULL | 10
--> 2 | 20
DROP TABLE orders;
--> error: a foreign key of table 'fills' refers to it
DROP TABLE fills;
DROP TABLE orders;

-- A table may refer to itself, in any order within a statement.
CREATE TABLE tree (id INT PRIMARY KEY, up INT REFERENCES tree ON DELETE CASCADE);
INSERT INTO tree VALUES (3, 2), (2, 1), (1, 3), (4, NULL), (5, 4);
DELETE FROM tree WHERE id = 1;
SELECT id FROM tree;
--> 4
--> 5
DROP TABLE tree;

-- A key of two columns, named in another order; two actions on one row; a row that is cascaded away restricts nothing.
CREATE TABLE p (a INT, b INT, PRIMARY KEY (a, b));
CREATE TABLE c (x INT, y INT, u INT, v INT,
    FOREIGN KEY (y, x) REFERENCES p (b, a) ON DELETE SET NULL, FOREIGN KEY (u, v) REFERENCES p ON DELETE SET NULL);
CREATE TABLE d (x INT, y INT, FOREIGN KEY (x, y) REFERENCES p, FOREIGN KEY (x, y) REFERENCES p ON DELETE CASCADE);
INSERT INTO p VALUES (1, 2);
INSERT INTO c VALUES (2, 1, NULL, NULL);
--> error: foreign key violation
INSERT INTO c VALUES (1, 2, 1, 2), (7, NULL, NULL, NULL);
INSERT INTO d VALUES (1, 2);
DELETE FROM p;
SELECT * FROM c;
--> NULL | NULL | NULL | NULL
--> 7 | NULL | NULL | NULL
SELECT count(*) FROM d;
--> 0

-- Parents and children that one transaction makes.
BEGIN;
CREATE TABLE m (id INT PRIMARY KEY);
CREATE TABLE n (id INT REFERENCES m ON DELETE CASCADE);
INSERT INTO m VALUES (1), (2);
INSERT INTO n VALUES (1), (2);
DELETE FROM m WHERE id = 1;
COMMIT;
SELECT * FROM n;
--> 2

CREATE TABLE bad (a INT REFERENCES nowhere);
--> error: does not exist
CREATE TABLE bad (a INT REFERENCES c);
--> error: has no primary key
CREATE TABLE bad (a INT REFERENCES p (a));
--> error: must match the whole key (a, b)
CREATE TABLE bad (a INT REFERENCES listing);
--> error: cannot refer to 'sym'
CREATE TABLE bad (a INT NOT NULL REFERENCES m ON DELETE SET NULL);
--> error: cannot set column 'a' to NULL
