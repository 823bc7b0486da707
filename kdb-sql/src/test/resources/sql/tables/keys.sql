-- The key clusters the rows and never changes a result.
CREATE TABLE by_broker (ts TIMESTAMP, sym SYMBOL, broker INT, qty LONG) TIMESERIES(ts) PARTITION BY HOUR KEY (broker);
INSERT INTO by_broker VALUES ('2026-09-14T10:00', 'B', 7, 1), ('2026-09-14T10:00', 'A', NULL, 2), ('2026-09-14T10:00', 'A', -3, 3), ('2026-09-14T11:00', NULL, 7, 4);
SELECT qty FROM by_broker;
--> 1
--> 2
--> 3
--> 4
SELECT qty FROM by_broker WHERE broker = 7;
--> 1
--> 4
SELECT qty FROM by_broker WHERE broker IS NULL;
--> 2
SELECT broker, qty FROM by_broker LATEST ON ts PARTITION BY broker ORDER BY broker;
--> -3 | 3
--> 7 | 4
--> NULL | 2
SELECT sym, qty FROM by_broker LATEST ON ts PARTITION BY sym ORDER BY sym;
--> A | 3
--> B | 1
--> NULL | 4
UPDATE by_broker SET broker = 7 WHERE broker IS NULL;
--> message: 1 row(s) updated
UPDATE by_broker SET broker = NULL WHERE qty = 1;
DELETE FROM by_broker WHERE broker = -3;
--! restart
SELECT broker, qty FROM by_broker;
--> NULL | 1
--> 7 | 2
--> 7 | 4

-- A NULL key and the least LONG are different keys.
CREATE TABLE edge (ts TIMESTAMP, id LONG, v INT) TIMESERIES(ts) KEY (id);
INSERT INTO edge VALUES ('2026-09-14', NULL, 1), ('2026-09-15', -9223372036854775808, 2), ('2026-09-15', NULL, 3);
SELECT id, v FROM edge LATEST ON ts PARTITION BY id ORDER BY v;
--> -9223372036854775808 | 2
--> NULL | 3
SELECT id, sum(v) FROM edge GROUP BY id ORDER BY id;
--> -9223372036854775808 | 2
--> NULL | 4

CREATE TABLE keyless (ts TIMESTAMP, v INT) TIMESERIES(ts) PARTITION BY WEEK;
INSERT INTO keyless VALUES ('2026-09-14', 1), ('1969-12-31T23:59:59', 2), ('2026-09-13', 3);
DELETE FROM keyless WHERE v = 3;
SELECT * FROM keyless;
--> 1969-12-31T23:59:59 | 2
--> 2026-09-14 | 1
