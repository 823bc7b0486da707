-- The KDB forms of the table in docs/views/README.md, in its order.
CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, buyer SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts);
CREATE TABLE u (ts TIMESTAMP, sym SYMBOL, buyer SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts);
CREATE TABLE d (sym SYMBOL, sector SYMBOL);
INSERT INTO t VALUES ('2020-01-01T10:00', 'A', 'x', 10, 1), ('2020-01-01T11:00', 'A', 'y', 20, 2);
INSERT INTO u VALUES ('2020-01-01T10:00', 'A', 'x', 10, 4);
INSERT INTO d VALUES ('A', 'energy');

CREATE MATERIALIZED VIEW v AS SELECT ts, sym, sum(qty) AS qty, avg(px) AS mean FROM t SAMPLE BY 1h;
SELECT qty, mean FROM v;
--> 1 | 10
--> 2 | 20
CREATE MATERIALIZED VIEW sketches AS
  SELECT ts, approx_count_distinct_state(buyer) AS buyers, approx_percentile_state(px) AS prices FROM t SAMPLE BY 1h;
SELECT approx_count_distinct_merge(buyers), approx_percentile_merge(prices, 0.95) FROM sketches;
--> 2 | 20
CREATE MATERIALIZED VIEW united REFRESH AUTO AS SELECT * FROM t UNION ALL SELECT * FROM u;
SELECT sum(qty) FROM united;
--> 7
CREATE MATERIALIZED VIEW joined REFRESH AUTO AS
  SELECT t.ts, coalesce(d.sector, 'unknown') AS sector FROM t LEFT JOIN d ON d.sym = t.sym;
SELECT DISTINCT sector FROM joined;
--> energy
CREATE MATERIALIZED VIEW by_buyer REFRESH AUTO AS (SELECT * FROM t) KEY (buyer);
SELECT qty FROM by_buyer WHERE buyer = 'y';
--> 2
CREATE OR REPLACE MATERIALIZED VIEW v AS SELECT ts, sym, sum(qty) AS qty FROM t SAMPLE BY 1d;
SELECT qty FROM v;
--> 3

CREATE MATERIALIZED VIEW w REFRESH MANUAL AS SELECT sum(qty) AS qty FROM t;
CREATE MATERIALIZED VIEW nightly REFRESH EVERY 1 DAY OFFSET 2 HOURS RANDOMIZE FOR 10 MINUTES DEPENDS ON w AS SELECT * FROM w;
CREATE MATERIALIZED VIEW snapshots REFRESH AFTER 1 HOUR APPEND EMPTY TTL 90 DAYS AS SELECT now() AS taken, qty FROM w;
CREATE MATERIALIZED VIEW months REFRESH AUTO ON SCHEDULE EVERY 1 HOUR PARTITION BY MONTH AS
  SELECT ts, sum(qty) AS qty FROM t SAMPLE BY 1d;
ALTER MATERIALIZED VIEW nightly MODIFY REFRESH EVERY 2 HOURS;
SYSTEM STOP VIEW snapshots;
SYSTEM START VIEW snapshots;
SYSTEM CANCEL VIEW snapshots;
SYSTEM REFRESH VIEW snapshots;
SYSTEM WAIT VIEW snapshots;
SELECT qty FROM snapshots;
--> 3
REFRESH MATERIALIZED VIEW months INCREMENTAL;
REFRESH MATERIALIZED VIEW months FULL;
REFRESH MATERIALIZED VIEW months RANGE FROM '2020-01-01' TO '2020-01-02';
SELECT qty FROM months;
--> 3
SELECT schedule FROM view_refreshes() WHERE view_name = 'nightly';
--> EVERY 2 HOURS
SELECT source FROM view_dependencies() WHERE view_name = 'joined' ORDER BY source;
--> d
--> t
SHOW PARTITIONS FROM months;
--> has: 2020-01
SET view_grace_period = '5s';
VERIFY MATERIALIZED VIEW v;
--> (no rows)
--> notice: 0 bucket(s) differ
DROP MATERIALIZED VIEW v;
