-- What a query works out once, as it is bound, must be the same at each refresh.
CREATE TABLE t (ts TIMESTAMP, qty LONG) TIMESERIES(ts);
CREATE MATERIALIZED VIEW v REFRESH AUTO AS SELECT ts FROM t LIMIT random(0, 2);
--> error: cannot use random()
CREATE MATERIALIZED VIEW v REFRESH AUTO AS SELECT ts, sum(qty) AS qty FROM t SAMPLE BY 1h FILL(random(0, 9));
--> error: cannot use random()
CREATE MATERIALIZED VIEW v REFRESH AUTO AS SELECT ts, sum(qty) OVER (ORDER BY ts ROWS random(0, 9) PRECEDING) AS qty FROM t;
--> error: cannot use random()
CREATE MATERIALIZED VIEW v AS
  SELECT ts, sum(qty) AS qty FROM t SAMPLE BY 1d FROM TIMESTAMP '2026-01-01' + random() * INTERVAL '1 hour';
--> error: cannot use random()
CREATE MATERIALIZED VIEW drawn REFRESH MANUAL AS SELECT ts FROM t LIMIT random(0, 2);

-- Buckets that start at the first row move with it, however late a time the query asks for.
CREATE MATERIALIZED VIEW far REFRESH AUTO AS
  SELECT ts, sum(qty) AS qty FROM t WHERE ts > '2200-01-01' SAMPLE BY 1h FILL(PREV) ALIGN TO FIRST OBSERVATION;
INSERT INTO t VALUES ('2211-01-01T10:30', 1), ('2211-01-01T12:40', 2);
SELECT * FROM far;
--> 2211-01-01T10:30 | 1
--> 2211-01-01T11:30 | 1
--> 2211-01-01T12:30 | 2
INSERT INTO t VALUES ('2211-01-01T09:45', 4);
SELECT * FROM far;
--> 2211-01-01T09:45 | 5
--> 2211-01-01T10:45 | 5
--> 2211-01-01T11:45 | 2

-- Equal intervals are one key, though their stored texts differ.
CREATE TABLE loans (ts TIMESTAMP, term STRING, rate LONG) TIMESERIES(ts);
CREATE MATERIALIZED VIEW rates REFRESH AUTO AS
  SELECT * FROM (SELECT ts, term::interval AS term, rate FROM loans) LATEST ON ts PARTITION BY term;
INSERT INTO loans VALUES ('2026-01-01', '1 day', 3);
SELECT rate FROM rates;
--> 3
INSERT INTO loans VALUES ('2026-01-02', '24 hours', 4);
SELECT rate FROM rates;
--> 4
