-- The times in what Grafana, Metabase and Superset send. The rows are those that PostgreSQL 15 gives.
CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL, qty INT, unix LONG) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO "public"."ticks" VALUES
  ('2025-12-31T23:30:00Z', 'A', 1, 1767223800), ('2026-03-08T04:59:59.999999Z', 'A', 2, 1772945999),
  ('2026-03-08T05:00:00Z', 'B', 4, 1772946000), ('2026-03-09T03:59:00Z', 'A', 8, 1773028740),
  ('2026-09-10T10:00:00.3Z', 'A', 16, 1789034400), ('2026-09-10T10:00:00.6Z', 'B', 32, 1789034400),
  ('2026-09-10T10:07:00Z', 'A', 64, 1789034820), ('2026-09-13T00:00:00Z', 'A', 128, 1789257600),
  ('2026-10-01T02:00:00Z', 'B', 256, 1790820000);
CREATE TABLE names (sym STRING, name STRING);
INSERT INTO names VALUES ('A', 'Alpha'), ('B', 'Beta');

-- Grafana: $__timeFilter, $__timeGroup, $__timeEpoch, $__timeFrom and $__unixEpochFilter
SELECT floor(extract(epoch from ts)/300)*300 AS "time", sym, sum(qty) FROM ticks
  WHERE ts BETWEEN '2026-09-10T09:59:59.123Z' AND '2026-09-10T11:00:00Z' GROUP BY 1, 2 ORDER BY 1, 2;
--> 1789034400 | A | 16
--> 1789034400 | B | 32
--> 1789034700 | A | 64
EXPLAIN SELECT floor(extract(epoch from ts)/300)*300 AS "time", sym, sum(qty) FROM ticks
  WHERE ts BETWEEN '2026-09-10T09:59:59.123Z' AND '2026-09-10T11:00:00Z' GROUP BY 1, 2 ORDER BY 1, 2;
--> has: 1 of 6 partition(s)
SELECT (floor(extract(epoch from ts)/0.1)*0.1 * 1000)::bigint, sum(qty) FROM ticks
  WHERE ts BETWEEN '2026-09-10T09:59:59.123Z' AND '2026-09-10T11:00:00Z' GROUP BY floor(extract(epoch from ts)/0.1)*0.1 ORDER BY 1;
--> 1789034400300 | 16
--> 1789034400600 | 32
--> 1789034820000 | 64
SELECT (floor(extract(epoch from ts)/604800)*604800)::bigint, sum(qty) FROM ticks GROUP BY floor(extract(epoch from ts)/604800) ORDER BY 1;
--> 1766620800 | 1
--> 1772668800 | 14
--> 1788998400 | 240
--> 1790812800 | 256
SELECT time_bucket('300.000s',ts) AS "time", sum(qty) FROM ticks WHERE ts BETWEEN '2026-09-10T09:59:59.123Z' AND '2026-09-10T11:00:00Z' GROUP BY 1 ORDER BY 1;
--> 2026-09-10T10:00:00 | 48
--> 2026-09-10T10:05:00 | 64
EXPLAIN SELECT time_bucket('300.000s',ts) AS "time", sum(qty) FROM ticks WHERE ts BETWEEN '2026-09-10T09:59:59.123Z' AND '2026-09-10T11:00:00Z' GROUP BY 1 ORDER BY 1;
--> has: 1 of 6 partition(s)
SELECT (extract(epoch from ts) * 1000)::bigint FROM ticks WHERE ts BETWEEN '2026-09-10T09:59:59.123Z' AND '2026-09-10T11:00:00Z' ORDER BY 1;
--> 1789034400300
--> 1789034400600
--> 1789034820000
SELECT sum(qty) FROM ticks WHERE ts > '2026-09-10T10:00:00.3Z' AND ts <= '2026-09-13T00:00:00Z';
--> 224
EXPLAIN SELECT sum(qty) FROM ticks WHERE ts > '2026-09-10T10:00:00.3Z' AND ts <= '2026-09-13T00:00:00Z';
--> has: 2 of 6 partition(s)
SELECT sum(qty) FROM ticks WHERE extract(epoch from ts) >= 1789034400.3 AND extract(epoch from ts) <= 1789034820;
--> 112
EXPLAIN SELECT sum(qty) FROM ticks WHERE extract(epoch from ts) >= 1789034400.3 AND extract(epoch from ts) <= 1789034820;
--> has: 1 of 6 partition(s)
SELECT sum(qty) FROM ticks WHERE floor(extract(epoch from ts)/300)*300 = 1789034400;
--> 48
EXPLAIN SELECT sum(qty) FROM ticks WHERE floor(extract(epoch from ts)/300)*300 = 1789034400;
--> has: 1 of 6 partition(s)
SELECT floor(unix/300)*300, sum(qty) FROM ticks WHERE unix >= 1789034400 AND unix <= 1789034820 GROUP BY 1 ORDER BY 1;
--> 1789034400 | 48
--> 1789034700 | 64

-- Superset: grains, time ranges, a click on a bar, a virtual dataset, a column of epoch seconds, a series limit
SELECT DATE_TRUNC('second', ts), DATE_TRUNC('minute', ts), DATE_TRUNC('hour', ts), DATE_TRUNC('day', ts),
  DATE_TRUNC('week', ts), DATE_TRUNC('month', ts), DATE_TRUNC('quarter', ts), DATE_TRUNC('year', ts)
  FROM public.ticks WHERE qty IN (1, 2, 32, 256) ORDER BY ts;
--> 2025-12-31T23:30:00 | 2025-12-31T23:30:00 | 2025-12-31T23:00:00 | 2025-12-31T00:00:00 | 2025-12-29T00:00:00 | 2025-12-01T00:00:00 | 2025-10-01T00:00:00 | 2025-01-01T00:00:00
--> 2026-03-08T04:59:59 | 2026-03-08T04:59:00 | 2026-03-08T04:00:00 | 2026-03-08T00:00:00 | 2026-03-02T00:00:00 | 2026-03-01T00:00:00 | 2026-01-01T00:00:00 | 2026-01-01T00:00:00
--> 2026-09-10T10:00:00 | 2026-09-10T10:00:00 | 2026-09-10T10:00:00 | 2026-09-10T00:00:00 | 2026-09-07T00:00:00 | 2026-09-01T00:00:00 | 2026-07-01T00:00:00 | 2026-01-01T00:00:00
--> 2026-10-01T02:00:00 | 2026-10-01T02:00:00 | 2026-10-01T02:00:00 | 2026-10-01T00:00:00 | 2026-09-28T00:00:00 | 2026-10-01T00:00:00 | 2026-10-01T00:00:00 | 2026-01-01T00:00:00
SELECT DATE_TRUNC('day', ts) AS ts, sum(qty) AS "SUM(qty)" FROM (SELECT * FROM public.ticks) AS virtual_table
  WHERE ts >= TO_TIMESTAMP('2026-09-10 10:00:00.600000', 'YYYY-MM-DD HH24:MI:SS.US')
  AND ts < TO_TIMESTAMP('2026-09-14 00:00:00.000000', 'YYYY-MM-DD HH24:MI:SS.US')
  GROUP BY DATE_TRUNC('day', ts) ORDER BY "SUM(qty)" DESC LIMIT 10000;
--> 2026-09-13T00:00:00 | 128
--> 2026-09-10T00:00:00 | 96
EXPLAIN SELECT DATE_TRUNC('day', ts) AS ts, sum(qty) AS "SUM(qty)" FROM (SELECT * FROM public.ticks) AS virtual_table
  WHERE ts >= TO_TIMESTAMP('2026-09-10 10:00:00.600000', 'YYYY-MM-DD HH24:MI:SS.US')
  AND ts < TO_TIMESTAMP('2026-09-14 00:00:00.000000', 'YYYY-MM-DD HH24:MI:SS.US')
  GROUP BY DATE_TRUNC('day', ts) ORDER BY "SUM(qty)" DESC LIMIT 10000;
--> has: 2 of 6 partition(s)
SELECT sum(qty) FROM ticks WHERE ts >= TO_DATE('2026-09-10', 'YYYY-MM-DD') AND ts < TO_DATE('2026-09-13', 'YYYY-MM-DD');
--> 112
EXPLAIN SELECT sum(qty) FROM ticks WHERE ts >= TO_DATE('2026-09-10', 'YYYY-MM-DD') AND ts < TO_DATE('2026-09-13', 'YYYY-MM-DD');
--> has: 1 of 6 partition(s)
SELECT sum(qty) FROM ticks WHERE DATE_TRUNC('month', ts) = TO_TIMESTAMP('2026-09-01 00:00:00.000000', 'YYYY-MM-DD HH24:MI:SS.US');
--> 240
EXPLAIN SELECT sum(qty) FROM ticks WHERE DATE_TRUNC('month', ts) = TO_TIMESTAMP('2026-09-01 00:00:00.000000', 'YYYY-MM-DD HH24:MI:SS.US');
--> has: 2 of 6 partition(s)
SELECT sum(qty) FROM ticks WHERE DATE_TRUNC('day', ts) IN ('2026-03-08', '2026-03-09');
--> 14
EXPLAIN SELECT sum(qty) FROM ticks WHERE DATE_TRUNC('day', ts) IN ('2026-03-08', '2026-03-09');
--> has: 2 of 6 partition(s)
SELECT DATE_TRUNC('hour', (timestamp 'epoch' + unix * interval '1 second')),
  timestamp 'epoch' + (unix * 1000 / 1000) * interval '1 second' FROM ticks WHERE qty = 64;
--> 2026-09-10T10:00:00 | 2026-09-10T10:07:00
SELECT DATE_TRUNC('day', ts) AS ts, sym AS sym, max(qty) AS "MAX(qty)" FROM public.ticks
  JOIN (SELECT sym AS sym__, max(qty) AS mme_inner__ FROM public.ticks WHERE ts >= TO_TIMESTAMP('2026-09-10 10:00:00.600000', 'YYYY-MM-DD HH24:MI:SS.US')
  AND ts < TO_TIMESTAMP('2026-09-14 00:00:00.000000', 'YYYY-MM-DD HH24:MI:SS.US')
  GROUP BY sym ORDER BY max(qty) DESC LIMIT 1) AS series_limit ON sym = sym__
  WHERE ts >= TO_TIMESTAMP('2026-09-10 10:00:00.600000', 'YYYY-MM-DD HH24:MI:SS.US')
  AND ts < TO_TIMESTAMP('2026-09-14 00:00:00.000000', 'YYYY-MM-DD HH24:MI:SS.US')
  GROUP BY DATE_TRUNC('day', ts), sym HAVING (count(*) > 0) ORDER BY "MAX(qty)" DESC LIMIT 10000;
--> 2026-09-13T00:00:00 | A | 128
--> 2026-09-10T00:00:00 | A | 64
EXPLAIN SELECT DATE_TRUNC('day', ts) AS ts, sym AS sym, max(qty) AS "MAX(qty)" FROM public.ticks
  JOIN (SELECT sym AS sym__, max(qty) AS mme_inner__ FROM public.ticks WHERE ts >= TO_TIMESTAMP('2026-09-10 10:00:00.600000', 'YYYY-MM-DD HH24:MI:SS.US')
  AND ts < TO_TIMESTAMP('2026-09-14 00:00:00.000000', 'YYYY-MM-DD HH24:MI:SS.US')
  GROUP BY sym ORDER BY max(qty) DESC LIMIT 1) AS series_limit ON sym = sym__
  WHERE ts >= TO_TIMESTAMP('2026-09-10 10:00:00.600000', 'YYYY-MM-DD HH24:MI:SS.US')
  AND ts < TO_TIMESTAMP('2026-09-14 00:00:00.000000', 'YYYY-MM-DD HH24:MI:SS.US')
  GROUP BY DATE_TRUNC('day', ts), sym HAVING (count(*) > 0) ORDER BY "MAX(qty)" DESC LIMIT 10000;
--> has: 2 of 6 partition(s)
--> lacks: 6 of 6
SELECT sum(qty) FROM ticks WHERE sym ILIKE 'a%' AND (sym IS NULL OR sym IN ('A')) AND DATE_TRUNC('day', ts) = '2026-09-10';
--> 80
EXPLAIN SELECT sum(qty) FROM ticks WHERE sym ILIKE 'a%' AND (sym IS NULL OR sym IN ('A')) AND DATE_TRUNC('day', ts) = '2026-09-10';
--> has: 1 of 6 partition(s)

-- Metabase: grains and date filters. Its weeks begin on Sunday.
SELECT CAST("public"."ticks"."ts" AS date) AS "ts", SUM(qty) FROM "public"."ticks"
  WHERE CAST("public"."ticks"."ts" AS date) BETWEEN date '2026-03-08' AND date '2026-03-09'
  GROUP BY CAST("public"."ticks"."ts" AS date) ORDER BY CAST("public"."ticks"."ts" AS date) ASC;
--> 2026-03-08 | 6
--> 2026-03-09 | 8
EXPLAIN SELECT CAST("public"."ticks"."ts" AS date) AS "ts", SUM(qty) FROM "public"."ticks"
  WHERE CAST("public"."ticks"."ts" AS date) BETWEEN date '2026-03-08' AND date '2026-03-09'
  GROUP BY CAST("public"."ticks"."ts" AS date) ORDER BY CAST("public"."ticks"."ts" AS date) ASC;
--> has: 2 of 6 partition(s)
SELECT sum(qty) FROM ticks WHERE CAST(ts AS date) = CAST('2026-03-08' AS date);
--> 6
EXPLAIN SELECT sum(qty) FROM ticks WHERE CAST(ts AS date) = CAST('2026-03-08' AS date);
--> has: 1 of 6 partition(s)
SELECT sum(qty) FROM ticks WHERE DATE_TRUNC('week', (ts + INTERVAL '1 day')) + INTERVAL '-1 day' = date '2026-03-08';
--> 14
EXPLAIN SELECT sum(qty) FROM ticks WHERE DATE_TRUNC('week', (ts + INTERVAL '1 day')) + INTERVAL '-1 day' = date '2026-03-08';
--> has: 2 of 6 partition(s)
SELECT sum(qty) FROM ticks WHERE CAST(extract(year from ts) AS integer) = 2025;
--> 1
EXPLAIN SELECT sum(qty) FROM ticks WHERE CAST(extract(year from ts) AS integer) = 2025;
--> has: 1 of 6 partition(s)
SELECT CAST(DATE_TRUNC('week', (ts + INTERVAL '1 day')) AS date) + INTERVAL '-1 day', count(*) FROM ticks GROUP BY 1 ORDER BY 1;
--> 2025-12-28T00:00:00 | 1
--> 2026-03-08T00:00:00 | 3
--> 2026-09-06T00:00:00 | 3
--> 2026-09-13T00:00:00 | 1
--> 2026-09-27T00:00:00 | 1
SELECT CAST(extract(minute from ts) AS integer), CAST(extract(hour from ts) AS integer), CAST(extract(dow from ts) AS integer) + 1,
  COALESCE(NULLIF((CAST(extract(isodow from ts) AS integer) + 1) % 7, 0), 7), CAST(extract(day from ts) AS integer),
  CAST(extract(doy from ts) AS integer), CAST(extract(week from ts) AS integer), CAST(extract(quarter from ts) AS integer),
  CEIL(CAST(extract(doy from CAST(DATE_TRUNC('week', (ts + INTERVAL '1 day')) AS date) + INTERVAL '-1 day') AS integer) / 7.0)
  FROM ticks WHERE qty IN (1, 128) ORDER BY ts;
--> 30 | 23 | 4 | 4 | 31 | 365 | 1 | 4 | 52
--> 0 | 0 | 1 | 1 | 13 | 256 | 37 | 3 | 37
SELECT sum(qty) FROM ticks WHERE ts >= timestamp with time zone '2026-09-10 00:00:00.000Z' AND ts < timestamp with time zone '2026-09-11 00:00:00.000+05:45';
--> 112
EXPLAIN SELECT sum(qty) FROM ticks WHERE ts >= timestamp with time zone '2026-09-10 00:00:00.000Z' AND ts < timestamp with time zone '2026-09-11 00:00:00.000+05:45';
--> has: 1 of 6 partition(s)
SELECT sum(qty) FROM ticks WHERE ts >= DATE_TRUNC('month', (timestamp '2026-10-15' + INTERVAL '-1 month')) AND ts < DATE_TRUNC('month', timestamp '2026-10-15');
--> 240
EXPLAIN SELECT sum(qty) FROM ticks WHERE ts >= DATE_TRUNC('month', (timestamp '2026-10-15' + INTERVAL '-1 month')) AND ts < DATE_TRUNC('month', timestamp '2026-10-15');
--> has: 2 of 6 partition(s)
SELECT sum(qty) FROM ticks WHERE CAST(ts AS date) IN (date '2026-09-10', date '2026-09-13');
--> 240
EXPLAIN SELECT sum(qty) FROM ticks WHERE CAST(ts AS date) IN (date '2026-09-10', date '2026-09-13');
--> has: 2 of 6 partition(s)
SELECT sum(qty) FROM ticks WHERE CAST(ts AS date) < timestamp '2026-03-08 12:00';
--> 7
EXPLAIN SELECT sum(qty) FROM ticks WHERE CAST(ts AS date) < timestamp '2026-03-08 12:00';
--> has: 2 of 6 partition(s)
SELECT sum(qty) FROM ticks WHERE DATE_TRUNC('month', CAST(CAST(ts AS date) AS timestamp)) = date '2026-10-01';
--> 256
EXPLAIN SELECT sum(qty) FROM ticks WHERE DATE_TRUNC('month', CAST(CAST(ts AS date) AS timestamp)) = date '2026-10-01';
--> has: 1 of 6 partition(s)
SELECT sum(qty) FROM ticks WHERE ts + INTERVAL '1 month' > '2026-10-31';
--> 256
EXPLAIN SELECT sum(qty) FROM ticks WHERE ts + INTERVAL '1 month' > '2026-10-31';
--> has: 1 of 6 partition(s)
SELECT sum(qty) FROM ticks WHERE CAST(ts AT TIME ZONE 'America/New_York' AS date) = date '2026-09-30';
--> 256
EXPLAIN SELECT sum(qty) FROM ticks WHERE CAST(ts AT TIME ZONE 'America/New_York' AS date) = date '2026-09-30';
--> has: 1 of 6 partition(s)
SELECT sum(qty) FROM ticks WHERE CAST(ts AS date) <> date '2026-09-10';
--> 399
SELECT name, sum(qty) FROM ticks LEFT JOIN names ON ticks.sym = names.sym
  WHERE CAST(ts AS date) = date '2026-09-10' GROUP BY name ORDER BY name;
--> Alpha | 80
--> Beta | 32
EXPLAIN SELECT name, sum(qty) FROM ticks LEFT JOIN names ON ticks.sym = names.sym
  WHERE CAST(ts AS date) = date '2026-09-10' GROUP BY name ORDER BY name;
--> has: 1 of 6 partition(s)

-- The same in a zone, around a day of 23 hours
SET TIME ZONE 'America/New_York';
SELECT DATE_TRUNC('second', ts), DATE_TRUNC('minute', ts), DATE_TRUNC('hour', ts), DATE_TRUNC('day', ts),
  DATE_TRUNC('week', ts), DATE_TRUNC('month', ts), DATE_TRUNC('quarter', ts), DATE_TRUNC('year', ts)
  FROM public.ticks WHERE qty IN (1, 2, 32, 256) ORDER BY ts;
--> 2025-12-31T23:30:00 | 2025-12-31T23:30:00 | 2025-12-31T23:00:00 | 2025-12-31T05:00:00 | 2025-12-29T05:00:00 | 2025-12-01T05:00:00 | 2025-10-01T04:00:00 | 2025-01-01T05:00:00
--> 2026-03-08T04:59:59 | 2026-03-08T04:59:00 | 2026-03-08T04:00:00 | 2026-03-07T05:00:00 | 2026-03-02T05:00:00 | 2026-03-01T05:00:00 | 2026-01-01T05:00:00 | 2026-01-01T05:00:00
--> 2026-09-10T10:00:00 | 2026-09-10T10:00:00 | 2026-09-10T10:00:00 | 2026-09-10T04:00:00 | 2026-09-07T04:00:00 | 2026-09-01T04:00:00 | 2026-07-01T04:00:00 | 2026-01-01T05:00:00
--> 2026-10-01T02:00:00 | 2026-10-01T02:00:00 | 2026-10-01T02:00:00 | 2026-09-30T04:00:00 | 2026-09-28T04:00:00 | 2026-09-01T04:00:00 | 2026-07-01T04:00:00 | 2026-01-01T05:00:00
SELECT CAST("public"."ticks"."ts" AS date) AS "ts", SUM(qty) FROM "public"."ticks"
  WHERE CAST("public"."ticks"."ts" AS date) BETWEEN date '2026-03-08' AND date '2026-03-09'
  GROUP BY CAST("public"."ticks"."ts" AS date) ORDER BY CAST("public"."ticks"."ts" AS date) ASC;
--> 2026-03-08 | 12
EXPLAIN SELECT CAST("public"."ticks"."ts" AS date) AS "ts", SUM(qty) FROM "public"."ticks"
  WHERE CAST("public"."ticks"."ts" AS date) BETWEEN date '2026-03-08' AND date '2026-03-09'
  GROUP BY CAST("public"."ticks"."ts" AS date) ORDER BY CAST("public"."ticks"."ts" AS date) ASC;
--> has: 2 of 6 partition(s)
SELECT sum(qty) FROM ticks WHERE CAST(ts AS date) = CAST('2026-03-08' AS date);
--> 12
EXPLAIN SELECT sum(qty) FROM ticks WHERE CAST(ts AS date) = CAST('2026-03-08' AS date);
--> has: 2 of 6 partition(s)
SELECT sum(qty) FROM ticks WHERE DATE_TRUNC('week', (ts + INTERVAL '1 day')) + INTERVAL '-1 day' = date '2026-03-08';
--> 12
EXPLAIN SELECT sum(qty) FROM ticks WHERE DATE_TRUNC('week', (ts + INTERVAL '1 day')) + INTERVAL '-1 day' = date '2026-03-08';
--> has: 2 of 6 partition(s)
SELECT sum(qty) FROM ticks WHERE CAST(extract(year from ts) AS integer) = 2025;
--> 1
EXPLAIN SELECT sum(qty) FROM ticks WHERE CAST(extract(year from ts) AS integer) = 2025;
--> has: 1 of 6 partition(s)
