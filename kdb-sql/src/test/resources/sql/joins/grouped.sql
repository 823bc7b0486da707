CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, buyer INT, qty LONG) TIMESERIES(ts);
CREATE TABLE sectors (sym SYMBOL, sector STRING, weight INT);
INSERT INTO trades VALUES
  ('2026-09-14', 'A', 1, 1), ('2026-09-14T01:00', 'A', 1, 2), ('2026-09-15', 'A', 1, 4), ('2026-09-15', 'B', 1, 8),
  ('2026-09-15', 'B', 2, 16), ('2026-09-16', 'C', 2, 32), ('2026-09-16', 'B', 3, NULL);
INSERT INTO sectors VALUES ('A', 'Tools', 1), ('B', 'Tools', 2), ('B', 'Energy', 3), ('Z', 'Mining', 4);

-- The daily groups are never built.
EXPLAIN SELECT d.buyer, x.sector, sum(d.s)
  FROM (SELECT date_trunc('day', ts) AS day, buyer, sym, sum(qty) AS s FROM trades GROUP BY day, buyer, sym) d
  JOIN sectors x ON d.sym = x.sym GROUP BY d.buyer, x.sector;
--> has: aggregates over a joined view: the view grouped first
--> has: aggregate sum(qty) by buyer, sym
--> lacks: bucket
SELECT d.buyer, x.sector, sum(d.s)
  FROM (SELECT date_trunc('day', ts) AS day, buyer, sym, sum(qty) AS s FROM trades GROUP BY day, buyer, sym) d
  JOIN sectors x ON d.sym = x.sym GROUP BY d.buyer, x.sector ORDER BY 1, 2;
--> 1 | Energy | 8
--> 1 | Tools | 15
--> 2 | Energy | 16
--> 2 | Tools | 16
--> 3 | Energy | NULL
--> 3 | Tools | NULL

-- The greatest daily sum needs the days, so that grouping stays.
SELECT x.sector, max(d.s), min(d.s)
  FROM (SELECT date_trunc('day', ts) AS day, sym, sum(qty) AS s FROM trades GROUP BY day, sym) d
  LEFT JOIN sectors x ON d.sym = x.sym GROUP BY x.sector ORDER BY 1;
--> Energy | 24 | 24
--> Tools | 24 | 3
--> NULL | 32 | 32

-- The view on the side that is filled with NULLs, and a condition that stays above the join.
SELECT x.sector, sum(d.n)
  FROM sectors x LEFT JOIN (SELECT ts, buyer, sym, count(*) AS n FROM trades GROUP BY ts, buyer, sym) d ON d.sym = x.sym
  WHERE coalesce(d.buyer, 1) = 1 GROUP BY x.sector ORDER BY 1;
--> Energy | 1
--> Mining | NULL
--> Tools | 4

-- Aggregates that see how many rows the view has, or read the other side.
EXPLAIN SELECT x.sector, sum(d.qty), count(*) FROM (SELECT * FROM trades) d JOIN sectors x ON d.sym = x.sym GROUP BY 1;
--> lacks: grouped first
EXPLAIN SELECT x.sector, sum(d.qty), sum(x.weight) FROM (SELECT * FROM trades) d JOIN sectors x ON d.sym = x.sym GROUP BY 1;
--> lacks: grouped first
EXPLAIN SELECT x.sector, sum(d.qty) FROM (SELECT * FROM trades) d JOIN sectors x ON d.sym = x.sym GROUP BY 1;
--> has: grouped first
SELECT x.sector, sum(d.qty) FROM (SELECT * FROM trades WHERE qty < 0) d, sectors x GROUP BY 1;
--> (no rows)

-- Folding without a join.
EXPLAIN SELECT sym, sum(n), max(top) FROM (SELECT ts, sym, count(*) AS n, max(qty) AS top FROM trades GROUP BY ts, sym) d
  WHERE sym <> 'C' GROUP BY sym;
--> has: aggregate count(), max(qty) by sym
--> has: push 1 condition(s) into subquery d
SELECT sym, sum(n), max(top) FROM (SELECT ts, sym, count(*) AS n, max(qty) AS top FROM trades GROUP BY ts, sym) d
  WHERE sym <> 'C' GROUP BY sym ORDER BY sym;
--> A | 3 | 4
--> B | 3 | 16
SELECT sum(n) FROM (SELECT sym, count(*) AS n FROM trades WHERE qty < 0 GROUP BY sym);
--> NULL
SELECT sum(s) FROM (SELECT sym, sum(qty) FILTER (WHERE buyer = 1) AS s FROM trades GROUP BY sym);
--> 15
SELECT sum(s) FROM (SELECT sym, sum(qty) AS s FROM trades GROUP BY sym HAVING sum(qty) > 7);
--> 56
SELECT n, sum(s) FROM (SELECT sym, count(*) AS n, sum(qty) AS s FROM trades GROUP BY sym) GROUP BY n ORDER BY n;
--> 1 | 32
--> 3 | 31
