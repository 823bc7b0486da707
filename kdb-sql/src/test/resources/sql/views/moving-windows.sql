-- Equal times and equal rows keep the table's order, whatever is changed.
CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY;
CREATE MATERIALIZED VIEW steps KEY (sym) AS
  SELECT ts, sym, px, lag(px, 1) OVER (PARTITION BY sym ORDER BY ts) AS before FROM ticks;
INSERT INTO ticks VALUES ('2026-09-11', 'B', 1, 1), ('2026-09-14', 'A', 1, 2), ('2026-09-14', 'B', 2, 3),
  ('2026-09-14', 'A', 1, 4), ('2026-09-14', 'A', 1, 5);
SELECT sym, px, before FROM steps;
--> B | 1 | NULL
--> A | 1 | NULL
--> B | 2 | 1
--> A | 1 | 1
--> A | 1 | 1
DELETE FROM ticks WHERE qty = 2;
UPDATE ticks SET ts = '2026-09-14', sym = 'A', px = 7 WHERE qty = 1;
SELECT sym, px, before FROM steps;
--> A | 7 | NULL
--> B | 2 | NULL
--> A | 1 | 7
--> A | 1 | 1

-- The columns that only a window reads are the view's too.
CREATE MATERIALIZED VIEW sizes AS SELECT ts, sma(qty, 2) AS mean, pct_change(qty) AS pct FROM ticks;
SELECT mean, round(pct) FROM sizes;
--> NULL | NULL
--> 2 | 200
--> 3.5 | 33
--> 4.5 | 25
ALTER TABLE ticks DROP COLUMN qty;
--> error: sizes
ALTER TABLE ticks ADD COLUMN venue SYMBOL;

-- Windows over days count the days that a key has, and a span counts the calendar.
CREATE MATERIALIZED VIEW days LOOKBACK '120 days' AS
  SELECT to_date(ts) AS day, sym, lag(sum(qty)) OVER w AS before, sum(sum(qty)) OVER (w RANGE '3 days' PRECEDING) AS recent
  FROM ticks GROUP BY day, sym WINDOW w AS (PARTITION BY sym ORDER BY to_date(ts));
INSERT INTO ticks (ts, sym, px, qty) VALUES ('2026-09-17T23:00', 'A', 3, 100), ('2027-01-04', 'A', 4, 1000);
SELECT before, recent FROM days WHERE sym = 'A';
--> NULL | 10
--> 10 | 110
--> 100 | 1000

-- Dropped rows are still looked back over, and a late tick among them is merged in.
ALTER TABLE ticks DROP PARTITION LIST '2026-09-14', '2026-09-17';
INSERT INTO ticks (ts, sym, px, qty) VALUES ('2027-01-04', 'B', 5, 1), ('2026-09-14T10:00', 'A', 9, 5);
SELECT before, recent FROM days WHERE sym = 'A';
--> NULL | 15
--> 15 | 115
--> 100 | 1000
SELECT sym, px, before FROM steps WHERE ts > '2026-09-14';
--> A | 9 | 1
--> A | 3 | 9
--> A | 4 | 3
--> B | 5 | 2
REFRESH MATERIALIZED VIEW steps FULL;
--> notice: FULL forgets
SELECT sym, px, before FROM steps;
--> A | 9 | NULL
--> A | 4 | 9
--> B | 5 | NULL
TRUNCATE TABLE ticks;
SELECT count(*) FROM days;
--> 0

CREATE MATERIALIZED VIEW bad AS SELECT sym, lag(px) OVER (ORDER BY ts) AS x FROM ticks;
--> error: the time column 'ts' must also be a column of the view
CREATE MATERIALIZED VIEW bad AS SELECT sym, lag(px) OVER (ORDER BY px) AS x FROM ticks;
--> error: the time column 'ts' must also be a column of the view
CREATE MATERIALIZED VIEW bad KEY (sym) AS SELECT ts, sym, lag(px) OVER (ORDER BY ts) AS x FROM ticks;
--> error: KEY (sym) must name the column that every window has in PARTITION BY
CREATE MATERIALIZED VIEW bad LOOKBACK 'long' AS SELECT ts, sma(px, 2) AS x FROM ticks;
--> error: LOOKBACK takes a time span such as '120 days'
CREATE MATERIALIZED VIEW bad LOOKBACK '-1 day' AS SELECT ts, sma(px, 2) AS x FROM ticks;
--> error: is negative
CREATE MATERIALIZED VIEW bad AS
  SELECT ts, sma(px, 2) OVER w AS x FROM ticks WINDOW w AS (PARTITION BY px + random() ORDER BY ts);
--> error: random() is not supported
CREATE MATERIALIZED VIEW bad AS
  SELECT ts, sum(px) OVER w AS x FROM ticks WINDOW w AS (ORDER BY ts RANGE (now() - '2020-01-01'::TIMESTAMP) PRECEDING);
--> error: now() is not supported

CREATE TABLE uneven (ts TIMESTAMP, px DOUBLE) TIMESERIES(ts);
CREATE MATERIALIZED VIEW by_month AS SELECT ts, avg(px) OVER (ORDER BY ts RANGE '1 month' PRECEDING) AS mean FROM uneven;
--> error: no fixed distance
