-- What goes wrong where a view sees only the new rows of its first table.
CREATE TABLE fills (ts TIMESTAMP, id LONG, account LONG, qty LONG) TIMESERIES(ts) DEDUP UPSERT KEYS(ts, id);
CREATE TABLE accounts (account LONG, tier STRING, note STRING);
INSERT INTO accounts VALUES (1, 'retail', '');
INSERT INTO fills VALUES ('2026-03-01T10:00', 1, 1, 10), ('2026-03-01T11:00', 2, 2, 30), ('2026-03-02T10:00', 3, 2, 50);

-- The rows from before the view need no backfill.
CREATE MATERIALIZED VIEW by_tier REFRESH AUTO AS
SELECT ts::date AS day, tier, count(*) AS n, avg(qty) AS mean FROM fills JOIN accounts USING (account) GROUP BY 1, 2;
--> message: materialized view 'by_tier' created with 1 row(s), PARTITION BY YEAR
CREATE MATERIALIZED VIEW with_unknown REFRESH AUTO AS
SELECT coalesce(tier, 'unknown') AS tier, sum(qty) AS qty FROM fills LEFT JOIN accounts USING (account) GROUP BY 1;
SELECT * FROM with_unknown ORDER BY tier;
--> retail | 10
--> unknown | 80

-- A dimension row that comes after its facts brings them in, and takes them out of the unmatched group.
INSERT INTO accounts VALUES (2, 'fund', '');
SELECT * FROM by_tier ORDER BY day, tier;
--> 2026-03-01 | fund | 1 | 30
--> 2026-03-01 | retail | 1 | 10
--> 2026-03-02 | fund | 1 | 50
SELECT * FROM with_unknown ORDER BY tier;
--> fund | 80
--> retail | 10

-- A changed one moves its history, and a mean is that of all the group's rows.
--! checkpoint
UPDATE accounts SET tier = 'retail' WHERE account = 2;
SELECT * FROM by_tier;
--> 2026-03-01 | retail | 2 | 20
--> 2026-03-02 | retail | 1 | 50

-- A key that is there twice counts twice, as in the query, for just as long as it is.
INSERT INTO accounts VALUES (1, 'retail', 'again');
SELECT * FROM with_unknown;
--> retail | 100
DELETE FROM accounts WHERE note = 'again';
SELECT * FROM with_unknown;
--> retail | 90

-- A replay counts once, a correction replaces, and a late row is not left behind a cutoff.
INSERT INTO fills VALUES ('2026-03-01T10:00', 1, 1, 10), ('2026-03-01T11:00', 2, 2, 30);
INSERT INTO fills VALUES ('2026-03-02T10:00', 3, 1, 70), ('2025-12-31T10:00', 4, 1, 5);
SELECT day, n, mean FROM by_tier;
--> 2025-12-31 | 1 | 5
--> 2026-03-01 | 2 | 20
--> 2026-03-02 | 1 | 70

-- A day that is loaded again replaces the old one.
BEGIN;
DELETE FROM fills WHERE ts IN '2026-03-01';
INSERT INTO fills VALUES ('2026-03-01T10:00', 1, 1, 12);
COMMIT;
UPDATE fills SET account = 2 WHERE id = 3;
--! restart
SELECT day, n, mean FROM by_tier WHERE day IN '2026';
--> 2026-03-01 | 1 | 12
--> 2026-03-02 | 1 | 70

-- Both sides go in one commit, so no look-up can find the pair that they made.
BEGIN;
DELETE FROM fills WHERE account = 2;
DELETE FROM accounts WHERE account = 2;
COMMIT;
SELECT day FROM by_tier;
--> 2025-12-31
--> 2026-03-01
TRUNCATE TABLE accounts;
SELECT * FROM by_tier;
--> (no rows)
SELECT * FROM with_unknown;
--> unknown | 17

-- A subquery sees its whole table, and several sources are one view.
CREATE MATERIALIZED VIEW shares REFRESH AUTO AS SELECT id, (SELECT count(*) FROM fills) AS total FROM fills;
CREATE MATERIALIZED VIEW seen REFRESH AUTO AS
SELECT 'fills' AS source, count(*) AS n FROM fills UNION ALL SELECT 'accounts', count(*) FROM accounts;
INSERT INTO fills VALUES ('2026-03-03T10:00', 5, 3, 1);
INSERT INTO accounts VALUES (3, '7', '');
SELECT DISTINCT total FROM shares;
--> 3
SELECT * FROM seen ORDER BY source;
--> accounts | 1
--> fills | 3

-- A view that fails on a row fails no write, so nobody sends one twice, and it recovers with the row.
CREATE MATERIALIZED VIEW numbered REFRESH AUTO AS
SELECT ts::date AS day, tier::INT AS tier, sum(qty) AS qty FROM fills JOIN accounts USING (account) GROUP BY 1, 2;
INSERT INTO accounts VALUES (9, 'unused', '');
SELECT tier, qty FROM numbered;
--> 7 | 1
UPDATE accounts SET tier = 'seven' WHERE account = 3;
SELECT tier, qty FROM numbered;
--> 7 | 1
--> notice: invalid
UPDATE accounts SET tier = '8' WHERE account = 3;
SELECT tier, qty FROM numbered;
--> 8 | 1

-- Queries whose time maps to no partition: it is aggregated, on the side that may be NULL, or cut in another way.
CREATE MATERIALIZED VIEW first_fills REFRESH AUTO AS SELECT account, min(ts) AS first_fill FROM fills GROUP BY account;
CREATE MATERIALIZED VIEW activity REFRESH AUTO AS
SELECT a.account, date_trunc('month', f.ts) AS month, count(f.id) AS n FROM accounts a LEFT JOIN fills f USING (account) GROUP BY 1, 2;
CREATE MATERIALIZED VIEW weekdays REFRESH AUTO AS SELECT extract(dow FROM ts) AS weekday, sum(qty) AS qty FROM fills GROUP BY 1;
INSERT INTO fills VALUES ('2026-02-24T10:00', 6, 3, 2), ('2026-03-03T12:00', 7, 9, 4);
SELECT * FROM first_fills WHERE account = 3;
--> 3 | 2026-02-24T10:00
SELECT * FROM activity ORDER BY account, month;
--> 3 | 2026-02-01 | 1
--> 3 | 2026-03-01 | 1
--> 9 | 2026-03-01 | 1
SELECT qty FROM weekdays WHERE weekday = 2;
--> 7
DELETE FROM fills WHERE account = 9;
SELECT * FROM activity WHERE account = 9;
--> 9 | NULL | 0
