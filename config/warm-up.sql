-- The launcher runs this once, to learn which classes KDB loads. Each query takes one line, and is then
-- asked again over the ports.
CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL, broker INT, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY;
CREATE TABLE sectors (sym SYMBOL PRIMARY KEY, sector STRING);
INSERT INTO ticks SELECT t, 'S' || random(1, 40), random(1, 30), random(1000, 9000) / 100.0, random(1, 500) * 10
  FROM generate_series(TIMESTAMP '2026-09-14', TIMESTAMP '2026-09-17', INTERVAL '10 seconds') AS series(t);
INSERT INTO sectors SELECT DISTINCT sym, left(sym, 2) FROM ticks;
CHECKPOINT;
CREATE MATERIALIZED VIEW bars AS (SELECT ts, sym, first(px) o, max(px) h, min(px) l, last(px) c, sum(qty) v FROM ticks SAMPLE BY 1h);
INSERT INTO ticks VALUES ('2026-09-17T10:00:01Z', 'S1', 1, 1.5, 10), ('2026-09-17T10:00:02Z', 'S2', 2, 2.5, 20);
UPDATE ticks SET px = round(px / 3, 2) WHERE ts > '2026-09-17' AND qty > 10;
DELETE FROM ticks WHERE ts IN '2026-09-17' AND sym IN ('S1', 'S3');

SELECT * FROM bars WHERE sym = 'S1' AND ts IN '2026-09-15';
SELECT * FROM ticks WHERE ts >= '2026-09-15T12:00:00' AND ts < '2026-09-15T12:01:00' ORDER BY ts;
SELECT * FROM ticks LATEST ON ts PARTITION BY sym;
SELECT count(*), sum(qty), sum(px), min(px), max(px) FROM ticks WHERE ts IN '2026-09-15';
SELECT sym, count(*), avg(px), vwap(px, qty) FROM ticks WHERE px > 20 AND qty < 900 GROUP BY sym ORDER BY 2 DESC LIMIT 5;
SELECT ts, sym, first(px), max(px), min(px), last(px), sum(px * qty) / sum(qty) FROM ticks SAMPLE BY 5m LIMIT 10;
SELECT date_trunc('day', ts) AS day, sector, broker, sum(qty) FROM ticks t JOIN sectors s ON t.sym = s.sym GROUP BY 1, 2, 3;
SELECT count(*), sum(t.px - b.c) FROM (SELECT * FROM ticks WHERE ts IN '2026-09-16') t ASOF JOIN bars b ON (sym);
SELECT max(m) FROM (SELECT avg(px) OVER w - lag(px) OVER w AS m FROM ticks WINDOW w AS (PARTITION BY sym ORDER BY ts ROWS 9 PRECEDING));
SELECT * FROM (SELECT sym, px, row_number() OVER (PARTITION BY sym ORDER BY px DESC) AS place FROM ticks) WHERE place <= 3;
SELECT broker, count(DISTINCT sym), sum(CASE WHEN qty > 100 THEN px ELSE 0 END) FROM ticks WHERE sym LIKE 'S1%' GROUP BY broker;
SELECT * FROM materialized_views();
