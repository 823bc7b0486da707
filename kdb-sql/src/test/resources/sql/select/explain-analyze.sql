-- EXPLAIN ANALYZE runs the plan, and gives each step's rows, time and memory.
CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL, qty LONG) TIMESERIES(ts);
INSERT INTO ticks VALUES ('2026-09-13', 'A', 1), ('2026-09-14', 'A', 2), ('2026-09-14', 'A', 4), ('2026-09-14', 'B', 8);
EXPLAIN ANALYZE SELECT sym, sum(qty) FROM ticks WHERE ts IN '2026-09-14' GROUP BY sym;
--> has: by sym  [2 row(s),
--> has: Z'  [3 row(s),
--> has: ms, 1 KiB]
--> has: from 3 row(s) read
EXPLAIN SELECT sym, sum(qty) FROM ticks GROUP BY sym;
--> lacks: KiB
EXPLAIN ANALYZE SELECT sym::INT FROM ticks;
--> error: 'A'
EXPLAIN ANALYZE DELETE FROM ticks WHERE qty > 1;
--> has: [3 row(s),
--> has: nothing was written
SELECT count(*) FROM ticks;
--> 4
