CREATE TABLE t (
    id LONG NOT NULL, px DOUBLE DEFAULT 1.5, qty LONG NOT NULL DEFAULT 2 * 5, venue SYMBOL DEFAULT 'X',
    value DOUBLE GENERATED ALWAYS AS (px * qty) STORED);
INSERT INTO t (id) VALUES (1);
INSERT INTO t VALUES (2, NULL, 1, NULL);
INSERT INTO t VALUES (3, 2, DEFAULT, 'Y', DEFAULT);
INSERT INTO t (id, qty) SELECT 4, 2;
--! restart
SELECT * FROM t;
--> 1 | 1.5 | 10 | X | 15.0
--> 2 | NULL | 1 | NULL | NULL
--> 3 | 2.0 | 10 | Y | 20.0
--> 4 | 1.5 | 2 | X | 3.0
UPDATE t SET px = DEFAULT, qty = 4 WHERE id = 2;
SELECT value FROM t WHERE id = 2;
--> 6.0

INSERT INTO t (px) VALUES (1);
--> error: column 'id' cannot be NULL
INSERT INTO t (id, qty) VALUES (5, 1), (6, NULL);
--> error: column 'qty' cannot be NULL
UPDATE t SET qty = NULL WHERE id = 4;
--> error: column 'qty' cannot be NULL
INSERT INTO t VALUES (5, 1, 1, 'X', 7);
--> error: column 'value' is generated
INSERT INTO t (id, value) SELECT 5, 7;
--> error: column 'value' is generated
UPDATE t SET value = 1;
--> error: column 'value' is generated
SELECT count(*) FROM t;
--> 4

-- Constraints follow their columns through ALTER.
ALTER TABLE t RENAME COLUMN px TO price;
ALTER TABLE t DROP COLUMN venue;
ALTER TABLE t DROP COLUMN price;
--> error: column 'value' is generated from it
INSERT INTO t (id, price) VALUES (5, 3);
SELECT value FROM t WHERE id = 5;
--> 30.0

-- The time column may have a default or be generated, and a generated value is the same in any zone.
CREATE TABLE stamped (ts TIMESTAMP DEFAULT now(), n INT) TIMESERIES(ts);
INSERT INTO stamped (n) VALUES (1);
SELECT count(ts) FROM stamped;
--> 1
CREATE TABLE days (seen TIMESTAMP, day TIMESTAMP GENERATED ALWAYS AS (date_trunc('day', seen)) STORED) TIMESERIES(day);
SET TIME ZONE 'Asia/Tokyo';
INSERT INTO days VALUES ('2026-09-14T20:00:00Z');
SET TIME ZONE 'UTC';
SELECT day FROM days;
--> 2026-09-14T00:00
INSERT INTO days VALUES (NULL);
--> error: column 'day' cannot be NULL

CREATE TABLE bad (a INT DEFAULT 'x');
--> error: column 'a'
CREATE TABLE bad (a INT, b INT DEFAULT a);
--> error: unknown column 'a'
CREATE TABLE bad (a INT DEFAULT (SELECT 1));
--> error: subquery
CREATE TABLE bad (a INT, b INT GENERATED ALWAYS AS (sum(a)) STORED);
--> error: not allowed in a generated column
CREATE TABLE bad (a TIMESTAMP GENERATED ALWAYS AS (now()) STORED);
--> error: must depend on its row alone
CREATE TABLE bad (a DOUBLE GENERATED ALWAYS AS (random()) STORED);
--> error: must depend on its row alone
CREATE TABLE bad (a INT GENERATED ALWAYS AS (b) STORED, b INT GENERATED ALWAYS AS (1) STORED);
--> error: cannot read the generated column 'b'
CREATE TABLE bad (a INT DEFAULT 1 GENERATED ALWAYS AS (1) STORED);
--> error: cannot be generated and have a DEFAULT
