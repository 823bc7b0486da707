CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts);
INSERT INTO ticks VALUES ('2026-09-14T10:00:05Z', 'A', 10, 1), ('2026-09-14T10:00:40Z', 'A', 12, 2), ('2026-09-14T10:01:30Z', 'B', 7, 5),
  ('2026-09-14T10:03:10Z', 'A', 18, 8);

-- FROM is included and TO is not, and a bucket starts at FROM.
SELECT ts, sum(qty) FROM ticks SAMPLE BY 1m FROM '2026-09-14T10:00:40' TO '2026-09-14T10:03:10';
--> 2026-09-14T10:00:40 | 7
SELECT ts, sum(qty) FROM ticks SAMPLE BY 2m FROM '2026-09-14T09:57' TO '2026-09-14T10:05:01' FILL(0);
--> 2026-09-14T09:57 | 0
--> 2026-09-14T09:59 | 3
--> 2026-09-14T10:01 | 5
--> 2026-09-14T10:03 | 8
--> 2026-09-14T10:05 | 0
SELECT ts, last(px) FROM ticks SAMPLE BY 1m FROM '2026-09-14T10:02' FILL(PREV);
--> 2026-09-14T10:02 | NULL
--> 2026-09-14T10:03 | 18
SELECT ts, last(px) FROM ticks SAMPLE BY 2m TO '2026-09-14T10:06' FILL(PREV);
--> 2026-09-14T10:00 | 7
--> 2026-09-14T10:02 | 18
--> 2026-09-14T10:04 | 18

-- A zone, an offset or a first day of the week places the buckets instead. The limits are read in that zone.
SELECT ts, sum(qty) FROM ticks SAMPLE BY 1d FROM '2026-09-13T12:00' TO '2026-09-15' FILL(0) ALIGN TO CALENDAR TIME ZONE 'Asia/Tokyo';
--> 2026-09-12T15:00 | 0
--> 2026-09-13T15:00 | 16
SELECT ts, sum(qty) FROM ticks SAMPLE BY 1h FROM '2026-09-14T10:01' TO '2026-09-14T11:00' FILL(0) ALIGN TO CALENDAR WITH OFFSET '00:30';
--> 2026-09-14T09:30 | 13
--> 2026-09-14T10:30 | 0
SELECT ts, sum(qty) FROM ticks SAMPLE BY 1w WEEK START SUNDAY FROM '2026-09-10' FILL(NULL);
--> 2026-09-06T00:00 | NULL
--> 2026-09-13T00:00 | 16

-- Without rows there are buckets only between two limits, and no keys.
SELECT ts, count(*), max(px), max(px) FROM ticks SAMPLE BY 1M FROM '2027-01-31' TO '2027-04-01' FILL(0, PREV, LINEAR);
--> 2027-01-31T00:00 | 0 | NULL | NULL
--> 2027-02-28T00:00 | 0 | NULL | NULL
--> 2027-03-31T00:00 | 0 | NULL | NULL
SELECT ts, count(*) FROM ticks SAMPLE BY 1d FROM '2027-01-01' FILL(0);
--> (no rows)
SELECT ts, sym, count(*) FROM ticks SAMPLE BY 1d FROM '2027-01-01' TO '2027-01-03' FILL(0);
--> (no rows)
SELECT ts, count(*) FROM ticks SAMPLE BY 1d FROM '2026-09-15' TO '2026-09-14' FILL(0);
--> (no rows)

-- Between two limits a condition on a key can go below the fill.
SELECT n FROM (SELECT ts, sym, count(*) AS n FROM ticks SAMPLE BY 2m FROM '2026-09-14T10:00' TO '2026-09-14T10:04' FILL(0)) WHERE sym = 'B';
--> 1
--> 0
EXPLAIN SELECT n FROM (SELECT ts, sym, count(*) AS n FROM ticks SAMPLE BY 2m FROM '2026-09-14' TO '2026-09-15' FILL(0)) WHERE sym = 'B';
--> has: 1 key(s)

CREATE MATERIALIZED VIEW part AS (SELECT ts, sum(qty) AS q FROM ticks SAMPLE BY 1m FROM '2026-09-14T10:01' TO '2026-09-14T10:03');
INSERT INTO ticks VALUES ('2026-09-14T10:02:00Z', 'B', 1, 1), ('2026-09-14T10:03:00Z', 'B', 1, 1);
SELECT * FROM part;
--> 2026-09-14T10:01 | 5
--> 2026-09-14T10:02 | 1

SELECT count(*) FROM ticks SAMPLE BY 1m FROM NULL;
--> error: the FROM of SAMPLE BY cannot be NULL
SELECT count(*) FROM ticks SAMPLE BY 1m TO 'noon';
--> error: noon
SELECT count(*) FROM ticks SAMPLE BY 1n FROM '1700-01-01' TO '2200-01-01' FILL(0);
--> error: more than max_groups allows
