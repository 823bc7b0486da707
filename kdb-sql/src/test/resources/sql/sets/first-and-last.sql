CREATE TABLE live (ts TIMESTAMP, sym SYMBOL, px DOUBLE) TIMESERIES(ts);
CREATE TABLE history (ts TIMESTAMP, sym SYMBOL, px DOUBLE) TIMESERIES(ts);
INSERT INTO live VALUES ('2026-09-14T10:00', 'A', 3), ('2026-09-14T11:00', 'A', 4), ('2026-09-14T10:00', 'B', 7);
INSERT INTO history VALUES ('2026-09-13T10:00', 'A', 1), ('2026-09-13T11:00', 'A', 2), ('2026-09-14T10:00', 'B', 8);

-- Time decides, whichever side comes first. Among equal times the left side is the earlier.
SELECT sym, first(px), last(px) FROM (SELECT * FROM live UNION ALL SELECT * FROM history) GROUP BY sym ORDER BY sym;
--> A | 1 | 4
--> B | 7 | 8
WITH every AS (SELECT * FROM live UNION SELECT * FROM history) SELECT first(px), last(px) FROM every WHERE sym = 'A';
--> 1 | 4
CREATE VIEW ticks AS SELECT * FROM live UNION ALL SELECT * FROM history;
SELECT first(px), last(px) FROM ticks WHERE sym = 'A';
--> 1 | 4
SELECT sym, (SELECT last(px) FROM ticks WHERE ticks.sym = live.sym) FROM live WHERE px > 3;
--> B | 8
--> A | 4
CREATE CACHED VIEW kept AS SELECT * FROM live UNION ALL SELECT * FROM history;
SELECT first(px), last(px) FROM kept WHERE sym = 'A';
--> 1 | 4
