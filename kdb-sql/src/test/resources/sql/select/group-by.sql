CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO trades VALUES
  ('2026-09-14T10:00:05Z', 'AAA', 10, 100), ('2026-09-14T10:00:20Z', 'BBB', 50.5, 10),
  ('2026-09-14T10:00:40Z', 'AAA', 12, 300), ('2026-09-14T10:01:10Z', 'AAA', 11, 200),
  ('2026-09-14T11:30:00Z', 'BBB', 49.5, 30), ('2026-09-15T09:00:00Z', 'AAA', 13, NULL),
  ('2026-09-15T09:00:00Z', 'CCC', NULL, 5), ('2026-10-01T00:00:00Z', 'BBB', 52, 20);
INSERT INTO trades VALUES ('2026-10-02', NULL, 1, 1), ('2026-10-03', NULL, 2, 1);
SELECT sym, count(*), sum(qty) FROM trades GROUP BY sym;
--> (any order)
--> AAA | 4 | 600
--> BBB | 3 | 60
--> CCC | 1 | 5
--> NULL | 2 | 2
SELECT qty >= 100 AS large, count(*) FROM trades GROUP BY large ORDER BY 1;
--> false | 6
--> true | 3
--> NULL | 1
SELECT date_trunc('month', ts), sym, count(*) FROM trades GROUP BY 1, 2;
--> 2026-09-01 | AAA | 4
--> 2026-09-01 | BBB | 2
--> 2026-09-01 | CCC | 1
--> 2026-10-01 | BBB | 1
--> 2026-10-01 | NULL | 2
SELECT sym || '!' FROM trades GROUP BY sym HAVING sum(qty) > 50 ORDER BY max(px) DESC;
--> BBB!
--> AAA!
SELECT sym, count(*) FROM trades GROUP BY sym HAVING sym = 'CCC' OR count(*) = 4 ORDER BY sym;
--> AAA | 4
--> CCC | 1
SELECT count(*) FROM trades HAVING count(*) > 100;
--> (no rows)
SELECT sym, count(*) FROM trades WHERE false GROUP BY sym;
--> (no rows)
SELECT DISTINCT sym FROM trades ORDER BY sym DESC;
--> NULL
--> CCC
--> BBB
--> AAA
SELECT sym, px FROM trades GROUP BY sym;
--> error: line 1, column 13: column 'px'
SELECT sym FROM trades GROUP BY 2;
--> error: line 1, column 33:
