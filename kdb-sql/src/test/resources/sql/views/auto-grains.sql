-- EXPLAIN of a CREATE, the partitions of a view, and the way from a refusal to REFRESH AUTO.
CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL, buyer STRING, px DOUBLE) TIMESERIES(ts) PARTITION BY DAY;
CREATE TABLE quotes (ts TIMESTAMP, sym SYMBOL, bid DOUBLE) TIMESERIES(ts) PARTITION BY DAY;
CREATE TABLE sectors (sym SYMBOL PRIMARY KEY, sector STRING);

EXPLAIN CREATE MATERIALIZED VIEW v REFRESH AUTO AS SELECT t.ts, t.sym, sector FROM ticks t JOIN sectors USING (sym);
--> has: a changed row of ticks: key and bucket
--> has: a changed row of sectors: key
--> has: a join pairs it with the rows that have the same sym
--> lacks: reads all
EXPLAIN CREATE MATERIALIZED VIEW v REFRESH AUTO AS SELECT t.ts, t.sym, bid FROM ticks t ASOF JOIN quotes ON (sym);
--> has: a changed row of quotes: key and bucket
--> has: up to the next right row
--> lacks: reads all
EXPLAIN CREATE MATERIALIZED VIEW v REFRESH AUTO AS SELECT ts, px FROM ticks WHERE px > (SELECT avg(bid) FROM quotes);
--> has: a changed row of ticks: partition
--> has: reads all of quotes
--> has: a changed row of quotes: whole view
EXPLAIN CREATE MATERIALIZED VIEW v REFRESH AUTO AS SELECT ts, sym, ema(px, 3) OVER (PARTITION BY sym ORDER BY ts) AS e FROM ticks;
--> has: from its ts onwards
--> lacks: reads all
EXPLAIN CREATE MATERIALIZED VIEW v REFRESH AUTO AS SELECT ts, sym, rank() OVER (PARTITION BY to_date(ts) ORDER BY px) AS r FROM ticks;
--> has: a changed row of ticks: partition
--> lacks: reads all
EXPLAIN CREATE MATERIALIZED VIEW v REFRESH AUTO AS SELECT buyer, count(*) AS n FROM ticks GROUP BY buyer;
--> has: reads all of ticks
EXPLAIN CREATE MATERIALIZED VIEW v REFRESH AUTO AS SELECT sym, px FROM ticks ORDER BY px DESC LIMIT 3;
--> has: whole view
--> has: LIMIT
EXPLAIN CREATE MATERIALIZED VIEW v AS SELECT ts, sym, last(px) AS px FROM ticks SAMPLE BY 1m;
--> has: key and bucket
EXPLAIN CREATE MATERIALIZED VIEW v REFRESH MANUAL AS SELECT now() AS at, count(*) AS n FROM ticks;
--> has: whole view
EXPLAIN ANALYZE CREATE MATERIALIZED VIEW v AS SELECT ts, count(*) AS n FROM ticks SAMPLE BY 1m;
--> error: EXPLAIN ANALYZE cannot create a view
SHOW VIEWS;
--> (no rows)

EXPLAIN CREATE MATERIALIZED VIEW v AS SELECT * FROM ticks LATEST ON ts PARTITION BY sym;
--> error: LATEST ON is not supported
--> hint: CREATE MATERIALIZED VIEW v REFRESH AUTO AS
CREATE MATERIALIZED VIEW v AS SELECT ts, sector FROM ticks JOIN sectors USING (sym);
--> error: a JOIN is not supported
--> hint: REFRESH AUTO
CREATE MATERIALIZED VIEW v AS SELECT ts, count(*) AS n FROM ticks WHERE ts < now() SAMPLE BY 1m;
--> error: now() is not supported
--> hint: REFRESH EVERY

-- A text that a view is clustered by becomes a symbol. Rows of one time keep the table's order, through a join too.
CREATE MATERIALIZED VIEW by_buyer KEY (buyer) REFRESH AUTO AS SELECT ts, buyer, px, sector FROM ticks LEFT JOIN sectors USING (sym);
INSERT INTO ticks VALUES ('2026-09-11T10:00', 'B', 'z', 1), ('2026-09-11T10:00', 'A', 'y', 2), ('2026-09-12T10:00', 'C', 'z', 3);
SELECT count(*) FROM by_buyer WHERE buyer = 'z';
--> 2
INSERT INTO sectors VALUES ('B', 'banks');
UPDATE ticks SET buyer = 'x' WHERE px = 1;
SELECT buyer, sector FROM by_buyer;
--> types: SYMBOL | STRING
--> x | banks
--> y | NULL
--> z | NULL
CREATE MATERIALIZED VIEW v KEY (px) REFRESH AUTO AS SELECT * FROM ticks;
--> error: KEY (px) must name a text or integer column of the view

SHOW PARTITIONS FROM by_buyer;
--> columns: name | min_timestamp | max_timestamp | rows | disk_bytes | freshness | last_refresh
--> has: fresh
--> lacks: stale
