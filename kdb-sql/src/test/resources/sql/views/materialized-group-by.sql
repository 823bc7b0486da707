CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO trades VALUES
  ('2026-09-14T10:00:05Z', 'AAA', 10, 100), ('2026-09-14T10:00:20Z', 'BBB', 50.5, 10),
  ('2026-09-14T10:00:40Z', 'AAA', 12, 300), ('2026-09-14T10:01:10Z', 'AAA', 11, 200),
  ('2026-09-14T11:30:00Z', 'BBB', 49.5, 30), ('2026-09-15T09:00:00Z', 'AAA', 13, NULL),
  ('2026-09-15T09:00:00Z', 'CCC', NULL, 5), ('2026-10-01T00:00:00Z', 'BBB', 52, 20);
CREATE MATERIALIZED VIEW monthly AS
SELECT date_trunc('month', ts) AS month, sym, count(*) AS n, round(avg(px), 2) AS mean FROM trades WHERE qty > 5 GROUP BY month, sym;
CREATE MATERIALIZED VIEW busy AS SELECT date_trunc('day', ts) AS day, count(*) AS n FROM trades GROUP BY day HAVING count(*) > 2;
INSERT INTO trades VALUES ('2026-09-15T10:00', 'AAA', 20, 6), ('2026-09-20', 'AAA', 99, 5), ('2026-09-21', NULL, 1, 9);
SELECT * FROM monthly ORDER BY month, sym;
--> 2026-09-01 | AAA | 4 | 13.25
--> 2026-09-01 | BBB | 2 | 50
--> 2026-09-01 | NULL | 1 | 1
--> 2026-10-01 | BBB | 1 | 52
SELECT * FROM busy;
--> 2026-09-14 | 5
--> 2026-09-15 | 3
UPDATE trades SET qty = 1 WHERE sym = 'BBB' OR sym IS NULL;
DELETE FROM trades WHERE sym = 'CCC';
SELECT * FROM monthly;
--> 2026-09-01 | AAA | 4 | 13.25
SELECT * FROM busy;
--> 2026-09-14 | 5
SELECT view_name, refresh_type, base_table_name, view_status, refresh_base_table_txn = base_table_txn FROM materialized_views() ORDER BY view_name;
--> busy | immediate | trades | valid | true
--> monthly | immediate | trades | valid | true
