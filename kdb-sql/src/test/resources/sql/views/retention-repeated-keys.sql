-- A key that comes again after its partition was dropped is there twice for a view, so a join on it has two rows for one.
CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, px DOUBLE) TIMESERIES(ts);
CREATE TABLE quotes (ts TIMESTAMP, sym SYMBOL, bid DOUBLE) TIMESERIES(ts) DEDUP UPSERT KEYS(ts, sym);
INSERT INTO trades VALUES ('2020-01-01', 'A', 1);
INSERT INTO quotes VALUES ('2020-01-01', 'A', 10);
CREATE MATERIALIZED VIEW pairs REFRESH AUTO AS SELECT ts, sym, px, bid FROM trades JOIN quotes USING (ts, sym);

ALTER TABLE quotes DROP PARTITION LIST '2020-01-01';
INSERT INTO quotes VALUES ('2020-01-01', 'A', 11);
SELECT px, bid FROM pairs ORDER BY bid;
--> 1 | 10
--> 1 | 11
UPDATE quotes SET bid = 12;
SELECT px, bid FROM pairs ORDER BY bid;
--> 1 | 10
--> 1 | 12
UPDATE trades SET px = 5;
SELECT px, bid FROM pairs ORDER BY bid;
--> 5 | 10
--> 5 | 12
DELETE FROM quotes;
SELECT px, bid FROM pairs;
--> 5 | 10
