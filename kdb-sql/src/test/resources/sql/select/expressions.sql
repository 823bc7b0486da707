SELECT 1 + 2 * 3, (1 + 2) * 3, 7 / 2, -7 / 2, 7 % 3, 7 / 2.0, - (1 - 3);
--> 7 | 9 | 3 | -3 | 1 | 3.5 | 2
SELECT 1 / 0, 1.5 / 0, 5 % 0, 1 + NULL;
--> NULL | NULL | NULL | NULL
SELECT 2147483647 + 1;
--> 2147483648
SELECT 9223372036854775807 + 1;
--> error: out of range
SELECT NULL AND false, NULL AND true, NULL OR true, NOT NULL, NULL = NULL, NULL IS NULL;
--> false | NULL | true | NULL | NULL | true
SELECT 2 IN (1, 2), 3 IN (1, NULL), 3 NOT IN (1, 2), 2 BETWEEN 2 AND 3, 4 NOT BETWEEN 2 AND 3;
--> true | NULL | true | true | true
SELECT 'it''s' || ' ' || 1, 'abc' LIKE 'a_c', 'abc' LIKE 'A%', 'abc' ILIKE 'A%';
--> it's 1 | true | false | true
SELECT round(2.5), round(-2.5), round(1.2345, 2), abs(-3), coalesce(NULL, 2, 3), nullif(1, 1);
--> 3 | -3 | 1.23 | 3 | 2 | NULL
SELECT 1 + 1, 2 AS two, 3 three;
--> columns: 1 + 1 | two | three
CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY;
INSERT INTO trades VALUES
  ('2026-09-14T10:00:05Z', 'AAA', 10, 100), ('2026-09-14T10:00:20Z', 'BBB', 50.5, 10),
  ('2026-09-14T10:00:40Z', 'AAA', 12, 300), ('2026-09-14T10:01:10Z', 'AAA', 11, 200),
  ('2026-09-14T11:30:00Z', 'BBB', 49.5, 30), ('2026-09-15T09:00:00Z', 'AAA', 13, NULL),
  ('2026-09-15T09:00:00Z', 'CCC', NULL, 5), ('2026-10-01T00:00:00Z', 'BBB', 52, 20);
SELECT px * qty, CASE WHEN px > 50 THEN 'high' WHEN px > 11 THEN 'mid' END, CASE sym WHEN 'AAA' THEN 1 ELSE 0 END FROM trades;
--> 1000 | NULL | 1
--> 505 | high | 0
--> 3600 | mid | 1
--> 2200 | NULL | 1
--> 1485 | mid | 0
--> NULL | mid | 1
--> NULL | NULL | 0
--> 1040 | high | 0

-- A branch that a row does not take cannot fail for it.
SELECT sum(CASE WHEN qty < 10 THEN qty * 1000000000000000000 ELSE 0 END) FROM trades;
--> 5000000000000000000
SELECT count(*) FROM trades WHERE qty < 10 AND qty * 1000000000000000000 > 0;
--> 1
