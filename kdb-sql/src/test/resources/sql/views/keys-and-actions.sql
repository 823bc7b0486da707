-- Upserts and the actions of foreign keys reach cached and materialized views.
CREATE TABLE listing (sym STRING PRIMARY KEY);
CREATE TABLE desks (desk STRING PRIMARY KEY);
CREATE TABLE fills (
  ts TIMESTAMP, id LONG PRIMARY KEY, sym SYMBOL REFERENCES listing ON DELETE CASCADE,
  desk SYMBOL REFERENCES desks ON DELETE SET NULL, qty LONG) TIMESERIES(ts);
INSERT INTO listing VALUES ('A'), ('B');
INSERT INTO desks VALUES ('X'), ('Y');
INSERT INTO fills VALUES ('2026-09-14', 1, 'A', 'X', 1), ('2026-09-14', 2, 'B', 'X', 2), ('2026-09-15', 3, 'A', 'Y', 4);
CREATE VIEW all_fills AS SELECT * FROM fills;
CREATE CACHED VIEW totals AS SELECT sum(qty) AS qty, count(desk) AS desks FROM all_fills REFRESH ON COMMIT;
CREATE MATERIALIZED VIEW by_sym AS (SELECT ts, sym, sum(qty) AS qty FROM fills SAMPLE BY 1d);
CREATE MATERIALIZED VIEW by_desk AS (SELECT ts, desk, sum(qty) AS qty FROM fills SAMPLE BY 1d);

INSERT INTO fills VALUES ('2026-09-16', 1, 'B', 'Y', 8) ON CONFLICT (id) DO NOTHING;
SELECT * FROM totals;
--> 7 | 3
INSERT INTO fills VALUES ('2026-09-16', 1, 'B', 'Y', 8) ON CONFLICT (id) DO UPDATE SET ts = excluded.ts, qty = excluded.qty;
SELECT * FROM totals;
--> 14 | 3
SELECT * FROM by_sym;
--> 2026-09-14 | B | 2
--> 2026-09-15 | A | 4
--> 2026-09-16 | A | 8

DELETE FROM desks WHERE desk = 'X';
SELECT * FROM totals;
--> 14 | 1
SELECT * FROM by_desk;
--> 2026-09-14 | NULL | 2
--> 2026-09-15 | Y | 4
--> 2026-09-16 | NULL | 8

DELETE FROM listing WHERE sym = 'A';
SELECT * FROM totals;
--> 2 | 0
--! restart
SELECT * FROM by_sym;
--> 2026-09-14 | B | 2
SELECT * FROM by_desk;
--> 2026-09-14 | NULL | 2

-- A view's rows come and go with no check of references.
CREATE TABLE notes (sym SYMBOL REFERENCES by_sym (sym));
--> error: by_sym
