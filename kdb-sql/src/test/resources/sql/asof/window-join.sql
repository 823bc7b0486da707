CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, venue SYMBOL, id INT, px DOUBLE) TIMESERIES(ts);
CREATE TABLE quotes (ts TIMESTAMP, sym SYMBOL, venue SYMBOL, bid DOUBLE, size LONG) TIMESERIES(ts);
INSERT INTO quotes VALUES ('2025-01-05T12:00:00Z', 'B', 'X', 20, 1), ('2026-09-14T10:00:00Z', 'A', 'X', 10, 2),
  ('2026-09-14T10:00:05Z', 'A', 'Y', 12, 3), ('2026-09-14T10:00:05Z', 'A', 'X', 11, 4), ('2026-09-14T10:00:06Z', NULL, 'X', 99, 5),
  ('2026-09-14T10:00:12Z', 'A', 'Y', NULL, 6), ('2026-09-14T10:01:00Z', 'A', 'X', 15, 7);
INSERT INTO trades VALUES ('2026-09-14T09:59:59Z', 'A', 'X', 1, 10), ('2026-09-14T10:00:04Z', 'A', 'Y', 2, 10),
  ('2026-09-14T10:00:05Z', 'A', 'Y', 3, 11), ('2026-09-14T10:00:07Z', 'B', 'X', 4, 21), ('2026-09-14T10:00:08Z', NULL, 'X', 5, 1),
  ('2026-09-14T10:00:09Z', 'C', 'X', 6, 1), ('2026-09-14T10:00:13Z', 'A', 'X', 7, 12);

-- Both ends are included, and a window without rows has the aggregates of no rows.
SELECT t.id, count(*), count(q.bid), sum(q.size), min(q.bid), first(q.size), last(q.size) FROM trades t
WINDOW JOIN quotes q ON (sym) RANGE BETWEEN 4 seconds PRECEDING AND 1 second FOLLOWING EXCLUDE PREVAILING;
--> 1 | 1 | 1 | 2 | 10 | 2 | 2
--> 2 | 3 | 3 | 9 | 10 | 2 | 4
--> 3 | 2 | 2 | 7 | 11 | 3 | 4
--> 4 | 0 | 0 | NULL | NULL | NULL | NULL
--> 5 | 0 | 0 | NULL | NULL | NULL | NULL
--> 6 | 0 | 0 | NULL | NULL | NULL | NULL
--> 7 | 1 | 0 | 6 | NULL | 6 | 6

-- The prevailing row is the one in force at the window's start, so it adds nothing where a row is exactly there.
SELECT t.id, count(*), first(q.size) FROM trades t WINDOW JOIN quotes q ON (sym) RANGE BETWEEN 4 seconds PRECEDING AND 1 second FOLLOWING;
--> 1 | 1 | 2
--> 2 | 3 | 2
--> 3 | 3 | 2
--> 4 | 1 | 1
--> 5 | 0 | NULL
--> 6 | 0 | NULL
--> 7 | 2 | 4
SELECT t.id, sum(q.size) FROM trades t WINDOW JOIN quotes q ON (sym, venue) RANGE BETWEEN 1s FOLLOWING AND 1m FOLLOWING INCLUDE PREVAILING
WHERE t.id IN (1, 3);
--> 1 | 6
--> 3 | 9

-- No keys, expressions in and around the aggregates, FILTER, and an order by an aggregate.
SELECT t.id, avg(q.bid * 2) - t.px AS edge, count(*) FILTER (WHERE q.venue = 'Y') FROM trades t
WINDOW JOIN quotes q RANGE BETWEEN 1 second PRECEDING AND CURRENT ROW EXCLUDE PREVAILING ORDER BY edge DESC NULLS LAST LIMIT 2;
--> 4 | 177 | 0
--> 3 | 12 | 1
SELECT t.id, vwap(q.bid, q.size) FROM trades t
WINDOW JOIN quotes q ON t.sym = q.sym AND q.venue = 'X' RANGE 1 hour PRECEDING EXCLUDE PREVAILING WHERE t.id = 7;
--> 7 | 10.6666666667

-- Any aggregate will do, also one that holds its rows or needs their order. The windows overlap and share their cells.
SELECT t.id, median(q.bid), variance(q.bid), count(DISTINCT q.venue), arg_max(q.size, q.bid), twap(q.size, q.ts),
  string_agg(q.venue, ''), string_agg(q.size::STRING, '' ORDER BY q.size DESC)
FROM trades t WINDOW JOIN quotes q ON (sym) RANGE 10 seconds PRECEDING WHERE t.sym = 'A';
--> 1 | NULL | NULL | 0 | NULL | NULL | NULL | NULL
--> 2 | 10 | NULL | 1 | 2 | 2 | X | 2
--> 3 | 11 | 1 | 2 | 3 | 2 | XYX | 432
--> 7 | 11 | 1 | 2 | 3 | 3.16666666667 | XYXY | 6432

-- Several windows, after another join, and on subqueries.
SELECT t.id, now.size, sum(before.size), sum(after.size) FROM trades t ASOF JOIN quotes now ON (sym)
WINDOW JOIN quotes before ON (sym) RANGE BETWEEN 1 minute PRECEDING AND CURRENT ROW EXCLUDE PREVAILING
WINDOW JOIN quotes after ON (sym) RANGE BETWEEN 1 nanosecond FOLLOWING AND 1 minute FOLLOWING EXCLUDE PREVAILING WHERE t.id = 3;
--> 3 | 4 | 9 | 13
SELECT sum(n), max(n) FROM (SELECT count(q.size) AS n FROM (SELECT * FROM trades WHERE sym = 'A') t
WINDOW JOIN (SELECT * FROM quotes ORDER BY size DESC LIMIT 5) q ON (sym) RANGE 1 day PRECEDING);
--> 5 | 3
SELECT t.id, sum(count(*)) OVER (ORDER BY t.ts) FROM trades t WINDOW JOIN quotes q ON (sym) RANGE BETWEEN CURRENT ROW AND 1s FOLLOWING
EXCLUDE PREVAILING WHERE t.sym = 'A' AND t.ts < '2026-09-14T10:00:05';
--> 1 | 1
--> 2 | 3
EXPLAIN SELECT t.id, max(q.bid) FROM trades t WINDOW JOIN quotes q ON (sym) RANGE 5 seconds PRECEDING;
--> has: window join on sym, from -00:00:05 to 00:00:00 and the prevailing row: max(bid)

SELECT q.bid FROM trades t WINDOW JOIN quotes q ON (sym) RANGE 1s PRECEDING;
--> error: must be inside an aggregate, such as last(bid)
SELECT sum(t.px - q.bid) FROM trades t WINDOW JOIN quotes q ON (sym) RANGE 1s PRECEDING;
--> error: use the left side's columns outside it
SELECT t.sym, max(q.bid) FROM trades t WINDOW JOIN quotes q ON (sym) RANGE 1s PRECEDING GROUP BY t.sym;
--> error: belong in an outer query
SELECT max(q.bid) FROM trades t WINDOW JOIN quotes q ON (sym) RANGE 1s PRECEDING WHERE q.bid > 0;
--> error: WHERE chooses the left rows of a WINDOW JOIN
SELECT max(q.bid) FROM trades t WINDOW JOIN quotes q ON (sym) RANGE UNBOUNDED PRECEDING;
--> error: needs a span of time
SELECT max(q.bid) FROM trades t WINDOW JOIN quotes q ON (sym) RANGE BETWEEN 1s PRECEDING AND 2s PRECEDING;
--> error: the frame starts after its end
SELECT max(q.bid) FROM trades t WINDOW JOIN quotes q ON (sym) RANGE 1s PRECEDING ASOF JOIN quotes r;
--> error: put this one in a subquery
