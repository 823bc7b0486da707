CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG DEFAULT 1, note STRING, fee DECIMAL(30,2), ok BOOLEAN) TIMESERIES(ts) PARTITION BY DAY TTL 200 YEARS DEDUP UPSERT KEYS(ts, sym)
CREATE MATERIALIZED VIEW months AS SELECT ts, sym, last(px) AS c, median(px) AS m, count(DISTINCT note) AS d, approx_count_distinct(qty) AS a, max(ts - TIMESTAMP '2020-03-01') AS age FROM t SAMPLE BY 1M
CREATE VIEW v AS SELECT sym, px FROM t WHERE ok
INSERT INTO t SELECT TIMESTAMP '2020-03-01' + i * INTERVAL '3 hours', 'S' || i % 2, i * 1.25, nullif(i % 5, 0), 'é' || i, 1e20::DECIMAL(30,2) * (i % 3), i % 3 = 0 FROM generate_series(1, 23) AS s(i)
ALTER TABLE t DROP PARTITION LIST '2020-03-01'
DELETE FROM t WHERE qty = 4
