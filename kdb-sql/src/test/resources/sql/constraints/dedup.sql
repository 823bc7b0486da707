CREATE TABLE f (ts TIMESTAMP, sym SYMBOL, id LONG, qty LONG) TIMESERIES(ts) DEDUP UPSERT KEYS(ts, id);
CREATE MATERIALIZED VIEW v AS (SELECT ts, sym, sum(qty) AS qty FROM f SAMPLE BY 1d);
INSERT INTO f VALUES ('2026-09-14T10:00', 'A', 1, 1), ('2026-09-14T10:00', 'A', 2, 2), ('2026-09-14T10:00', 'A', 1, 3);

-- A replacement keeps its row's place among equal times, and NULL is a key like any other.
SELECT id, qty FROM f;
--> 1 | 3
--> 2 | 2
INSERT INTO f VALUES ('2026-09-14T10:00', 'A', NULL, 4), ('2026-09-14T10:00', 'B', 1, 5), ('2026-09-01T10:00', 'A', 1, 6);
--! restart
INSERT INTO f VALUES ('2026-09-14T10:00', 'A', NULL, 7);
INSERT INTO f VALUES ('2026-09-14T10:00', 'A', 2, 99) ON CONFLICT DO NOTHING;
SELECT sym, id, qty FROM f;
--> A | 1 | 6
--> B | 1 | 5
--> A | 2 | 2
--> A | NULL | 7
SELECT sym, qty FROM v ORDER BY ts, sym;
--> A | 6
--> A | 9
--> B | 5
UPDATE f SET ts = '2026-09-14T10:00' WHERE qty = 6;
--> error: duplicate key

CREATE TABLE g (ts TIMESTAMP, sym SYMBOL, qty LONG) TIMESERIES(ts) DEDUP UPSERT KEYS(ts, sym);
INSERT INTO g VALUES ('2026-09-14', NULL, 1), ('2026-09-14', 'A', 2);
INSERT INTO g VALUES ('2026-09-14', NULL, 3), ('2026-09-14', 'B', 4);
SELECT qty FROM g;
--> 3
--> 2
--> 4

CREATE TABLE bad (ts TIMESTAMP, id LONG) TIMESERIES(ts) DEDUP UPSERT KEYS(id);
--> error: must include the table's time column
CREATE TABLE bad (ts TIMESTAMP PRIMARY KEY) TIMESERIES(ts) DEDUP UPSERT KEYS(ts);
--> error: not both
