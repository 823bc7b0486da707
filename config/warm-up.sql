-- The launcher runs this once after a build, to learn which classes a usual command loads.
CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts);
INSERT INTO ticks VALUES ('2026-09-14T10:00:01Z', 'A', 1.5, 10), ('2026-09-14T10:00:02Z', 'A', 2.5, 20), ('2026-09-15', 'B', 3, 5);
CHECKPOINT;
CREATE MATERIALIZED VIEW bars AS (SELECT ts, sym, first(px) o, max(px) h, min(px) l, last(px) c, sum(qty) v FROM ticks SAMPLE BY 1m);
INSERT INTO ticks SELECT ts + INTERVAL '1 second', sym, px * 2, qty FROM ticks;
SELECT * FROM bars WHERE sym = 'A' AND ts IN '2026-09';
UPDATE ticks SET px = round(px / 3, 2) WHERE qty > 10;
DELETE FROM ticks WHERE sym IN ('B', 'C');
SELECT * FROM bars LATEST ON ts PARTITION BY sym;
SELECT sym, count(*), avg(px), vwap(px, qty) FROM ticks WHERE px > 1 GROUP BY sym ORDER BY 2 DESC LIMIT 5;
SELECT * FROM materialized_views();
