-- An option that the engine cannot honour is refused, never ignored.
CREATE TABLE t (a INT PRIMARY KEY);
--> error: PRIMARY KEY is not supported yet
CREATE TABLE t (a INT NOT NULL);
--> error: NOT NULL is not supported yet
CREATE TABLE t (a INT DEFAULT 1);
--> error: DEFAULT is not supported yet
CREATE TABLE t (a INT, b INT GENERATED ALWAYS AS (a + 1) STORED);
--> error: GENERATED ALWAYS is not supported yet
CREATE TABLE t (a INT REFERENCES p (id));
--> error: REFERENCES is not supported yet
CREATE TABLE t (ts TIMESTAMP) TIMESERIES(ts) TTL 3 DAYS;
--> error: TTL is not supported yet
CREATE TABLE t (ts TIMESTAMP) TIMESERIES(ts) DEDUP UPSERT KEYS(ts);
--> error: DEDUP is not supported yet
CREATE TABLE t (a INT);
INSERT INTO t VALUES (1) ON CONFLICT DO NOTHING;
--> error: ON CONFLICT is not supported yet
BEGIN;
--> error: not supported yet
