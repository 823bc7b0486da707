-- What goes wrong where views are insert triggers, and what projections are for.
CREATE TABLE events (ts TIMESTAMP, tenant LONG, kind SYMBOL, visitor LONG, ms DOUBLE) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO events SELECT '2026-07-30'::TIMESTAMP + (n / 2) * INTERVAL '10 minutes', 42, CASE WHEN n % 4 = 0 THEN 'buy' ELSE 'view' END,
    n % 50, n FROM generate_series(0, 575) AS g(n);

-- Rows from before the view need no backfill, and count once. States merge where finished values would not.
CREATE MATERIALIZED VIEW hourly AS (SELECT ts, tenant, kind, count(*) AS n, approx_count_distinct_state(visitor) AS visitors,
    approx_percentile_state(ms) AS times FROM events SAMPLE BY 1h);
SELECT sum(n), approx_count_distinct_merge(visitors), approx_percentile_merge(times, 0.95) FROM hourly WHERE tenant = 42;
--> 576 | 50 | 547

-- The query need not change.
EXPLAIN SELECT count(*), approx_count_distinct(visitor), approx_percentile(ms, 0.95) FROM events WHERE tenant = 42;
--> has: view hourly
SELECT count(*), approx_count_distinct(visitor), approx_percentile(ms, 0.95) FROM events WHERE tenant = 42;
--> 576 | 50 | 547
EXPLAIN SELECT approx_percentile(ms, 0.95, 2) FROM events;
--> lacks: hourly

-- Deletes and updates reach the view, and the answer is right before they do.
DELETE FROM events WHERE visitor = 7;
UPDATE events SET ms = 9000 WHERE ms = 0;
SELECT count(*), approx_count_distinct(visitor), approx_percentile(ms, 1) FROM events;
--> 564 | 49 | 9000
SELECT sum(n), approx_count_distinct_merge(visitors), approx_percentile_merge(times, 1) FROM hourly;
--> 564 | 49 | 9000

-- A second clustering gives the table's rows in the table's order, ties included.
CREATE MATERIALIZED VIEW by_visitor REFRESH AUTO AS (SELECT ts, visitor, kind, ms FROM events) KEY (visitor);
INSERT INTO events VALUES ('2026-07-31T22:00', 42, 'buy', 3, -1), ('2026-07-30T00:10', 42, 'view', 3, -2);
EXPLAIN SELECT ts, kind, ms FROM events WHERE visitor = 3;
--> has: view by_visitor
SELECT ts, ms FROM events WHERE visitor IN (2, 3) LIMIT 4;
--> 2026-07-30T00:10 | 2
--> 2026-07-30T00:10 | 3
--> 2026-07-30T00:10 | -2
--> 2026-07-30T04:20 | 52
SELECT count(*) FROM by_visitor;
--> 566
SELECT first(ms), last(ms), count(*) FROM events WHERE visitor = 3;
--> 3 | -1 | 14
EXPLAIN SELECT tenant FROM events WHERE visitor = 3;
--> lacks: by_visitor
EXPLAIN SELECT ms FROM events WHERE kind = 'buy';
--> lacks: by_visitor

-- A join follows the other table too.
CREATE TABLE tenants (id LONG, name STRING);
INSERT INTO tenants VALUES (42, 'old');
CREATE MATERIALIZED VIEW named REFRESH AUTO AS (SELECT name, count(*) AS n FROM events JOIN tenants ON tenant = id GROUP BY name);
UPDATE tenants SET name = 'new';
SELECT * FROM named;
--> new | 566

-- A view that fails does not fail the insert, and the table's answer does not come from its old rows.
CREATE MATERIALIZED VIEW narrow AS (SELECT ts, sum(tenant) AS s, max(visitor::INT) AS v FROM events SAMPLE BY 1d);
INSERT INTO events VALUES ('2026-07-31T23:00', 1, 'buy', 5000000000, 1);
EXPLAIN SELECT sum(tenant) FROM events;
--> has: view narrow
SELECT sum(tenant) FROM events;
--> 23773
SELECT max(visitor::INT) FROM events;
--> error: out of range

-- A STRING that a view is stored by is a SYMBOL there, and still answers for its table.
CREATE TABLE orders (ts TIMESTAMP, client STRING, qty LONG) TIMESERIES(ts);
INSERT INTO orders SELECT '2026-07-30'::TIMESTAMP + n * INTERVAL '1 minute', 'c' || n % 50, n FROM generate_series(0, 99) AS g(n);
INSERT INTO orders VALUES ('2026-07-30', '', -1), ('2026-07-30', NULL, -2);
CREATE MATERIALIZED VIEW by_client KEY (client) REFRESH AUTO AS SELECT * FROM orders;
EXPLAIN SELECT client, qty FROM orders WHERE client IN ('c3', '') OR client IS NULL;
--> has: view by_client
--> has: 3 key(s)
SELECT client, qty FROM orders WHERE client = 'c3';
--> types: STRING | LONG
--> c3 | 3
--> c3 | 53
SELECT length(client), qty FROM orders WHERE client IN ('c3', '') OR client IS NULL;
--> 0 | -1
--> NULL | -2
--> 2 | 3
--> 2 | 53
