SELECT * FROM t
SELECT sym, sum(px * qty), min(fee), last(note) FROM t WHERE ts > '2020-03-03T05:00' AND sym = 'S1' AND note LIKE '%1%' GROUP BY sym
SELECT * FROM t LATEST ON ts PARTITION BY sym
SELECT * FROM months
SELECT * FROM v
SHOW CREATE TABLE t
