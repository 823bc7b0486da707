-- The script that made stored.zip. What comes before the last checkpoint is in the manifest and in segments, and the
-- rest is in the log. open.sql and written.sql have the answers.

-- A dictionary in two files. It keeps the texts of deleted rows, and the restart clears the log of them.
CREATE TABLE names (ts TIMESTAMP, name SYMBOL) TIMESERIES(ts);
INSERT INTO names SELECT TIMESTAMP '2026-09-14' + n * INTERVAL '1 second', to_hex(65536 + n) FROM generate_series(1, 65538) AS g(n);
DELETE FROM names WHERE name NOT IN ('10001', '20000', '20001');
CREATE TABLE mended (name SYMBOL);
INSERT INTO mended VALUES ('in a file');
--! compact
--! restart

-- A text that the log had added to a dictionary that could not be read, and that the manifest holds from then on.
INSERT INTO mended VALUES ('in the manifest');
--! garble in a file
--! kill
--! mend

-- Every type and block encoding, and names that need quotes or are keywords.
CREATE TABLE kinds (id INT, flag BOOLEAN, big LONG, price DOUBLE, ratio DOUBLE, fee DECIMAL(10,2), wide DECIMAL(38,4),
  note STRING, sym SYMBOL, time TIMESTAMP, "Select, été" LONG);
INSERT INTO kinds VALUES
  (1, true, 9223372036854775807, 101.25, 'NaN', 12.34, 1234567890123456789012345678901234.5678, 'naïve 日本 🙂', 'Ünï', '1969-12-31T23:59:59.999999999Z', NULL),
  (2, false, -9223372036854775807, -0.5, '-Infinity', -0.01, -98765432109876543210.0001, '', 'B', '2200-01-01', NULL),
  (3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
  (-2147483648, true, 0, 7, 1e0 / 3, 0, 1, 'it''s', 'B', '2026-09-14T10:00', NULL);

-- A run of several blocks, short runs that share one, slopes, steps, 64-bit offsets, and deleted rows in several pages.
CREATE VIEW series_as_made AS
  SELECT TIMESTAMP '2026-09-01' + n * INTERVAL '1 second' AS ts, CASE WHEN n % 10 < 9 THEN 'BIG' ELSE 'S' || n % 200 END AS sym,
         n, n % 7 * 100 AS lots, CASE WHEN n % 5 > 0 THEN (10000 + n % 13) / 4e0 END AS px,
         (n % 3 - 1) * 9000000000000000000 + n % 2 AS huge
  FROM generate_series(0, 9999) AS g(n);
CREATE TABLE series (ts TIMESTAMP, sym SYMBOL, n LONG, lots LONG, px DOUBLE, huge LONG) TIMESERIES(ts);
INSERT INTO series SELECT * FROM series_as_made WHERE n < 7000;

-- Every partition unit, with a TTL in each.
CREATE TABLE by_hour (ts TIMESTAMP, n LONG) TIMESERIES(ts) PARTITION BY HOUR TTL 2 HOURS;
CREATE TABLE by_day (ts TIMESTAMP, n LONG) TIMESERIES(ts) PARTITION BY DAY TTL 2 DAYS;
CREATE TABLE by_week (ts TIMESTAMP, n LONG) TIMESERIES(ts) PARTITION BY WEEK TTL 2 WEEKS;
CREATE TABLE by_month (ts TIMESTAMP, n LONG) TIMESERIES(ts) PARTITION BY MONTH TTL 2 MONTHS;
CREATE TABLE by_year (ts TIMESTAMP, n LONG) TIMESERIES(ts) PARTITION BY YEAR KEY (n) TTL 2 YEARS;
INSERT INTO by_hour VALUES ('2019-12-31T23:30', 1), ('2020-01-01T00:30', 2);
INSERT INTO by_day SELECT * FROM by_hour;
INSERT INTO by_week VALUES ('2020-01-05T23:30', 1), ('2020-01-06T00:30', 2);
INSERT INTO by_month SELECT * FROM by_hour;
INSERT INTO by_year VALUES ('2019-12-31T23:30', 1), ('2020-01-01T00:30', NULL), ('2020-01-01T00:30', -5);

-- Keys, constraints and defaults.
CREATE TABLE listings (sym SYMBOL PRIMARY KEY, lot LONG NOT NULL DEFAULT 10 * 10, parent SYMBOL REFERENCES listings ON DELETE SET NULL);
CREATE TABLE fills (ts TIMESTAMP, sym SYMBOL REFERENCES listings ON DELETE CASCADE, id LONG, px DOUBLE, qty LONG,
  value DOUBLE GENERATED ALWAYS AS (px * qty) STORED) TIMESERIES(ts) DEDUP UPSERT KEYS(ts, sym, id);
CREATE TABLE holdings (account LONG, sym SYMBOL REFERENCES listings, PRIMARY KEY (account, sym));
INSERT INTO listings VALUES ('AAA', 1, NULL), ('BBB', 2, 'AAA');
INSERT INTO fills VALUES ('2026-09-14T10:00', 'AAA', 1, 5, 2), ('2026-09-14T10:00', 'BBB', 2, 6, 3);
INSERT INTO holdings VALUES (7, 'BBB');

CREATE TABLE unaltered (ts TIMESTAMP, sym SYMBOL, venue SYMBOL, gone LONG, old LONG) TIMESERIES(ts);
INSERT INTO unaltered VALUES ('2026-09-14T10:00', 'AAA', 'Y', 1, 10), ('2026-09-14T10:01', 'BBB', 'X', 2, 20), ('2026-09-14T10:02', 'AAA', 'X', 3, 30);
CREATE TABLE bulk TIMESERIES(ts) AS SELECT TIMESTAMP '2026-09-14' + n * INTERVAL '1 second' AS ts FROM generate_series(1, 70000) AS g(n);
CREATE TABLE emptied AS SELECT 1 AS n;
CREATE TABLE dropped AS SELECT 1 AS n;

CREATE USER ops WITH PASSWORD 'correct horse' ROLE admin;
CREATE USER Feed WITH PASSWORD 'first' ROLE writer;
--! write early lines,sym=AAA qty=1i 1789380000000000000

-- How far a Kafka feed has read. ReleasedOffsetsTest has the answers.
--! mark kafka-topic/ticks.v1 high 81985529216486895
--! mark kafka-topic/ticks.v1 low -2
--! mark kafka-offset/ASNFZ4mrze___________g 0 100
--! mark kafka-epoch/ASNFZ4mrze___________g 0 3
--! mark kafka-cut/ASNFZ4mrze___________g 0 90
--! mark kafka-offset/ASNFZ4mrze___________g 1 5000000000
--! mark kafka-epoch/ASNFZ4mrze___________g 1 -1
--! mark kafka-cut/ASNFZ4mrze___________g 1 -2

-- Every kind of view, over a table that loses its first day.
CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts);
CREATE TABLE sectors (sym SYMBOL, sector STRING);
INSERT INTO ticks VALUES
  ('2026-09-14T10:00:01', 'AAA', 10, 1), ('2026-09-14T10:00:30', 'AAA', 12, 2), ('2026-09-14T10:01', 'BBB', 20, 3),
  ('2026-09-14T10:02', 'CCC', 30, 4), ('2026-09-15T02:00', 'AAA', 14, 5), ('2026-09-15T10:00', 'BBB', 22, 6),
  ('2026-09-15T10:00:10', 'BBB', 99, 9);
INSERT INTO sectors VALUES ('AAA', 'Banking'), ('BBB', 'Energy'), ('CCC', 'Energy');

CREATE VIEW "large ticks" AS SELECT sym AS key, qty AS value FROM ticks WHERE qty > 6;
CREATE CACHED VIEW cached AS SELECT sum(qty) AS qty FROM ticks;
CREATE CACHED VIEW live AS SELECT sum(qty) AS qty FROM ticks REFRESH ON COMMIT;
CREATE VIEW short_lived AS SELECT 1 AS n;

CREATE MATERIALIZED VIEW bars AS SELECT ts, sym, first(px) AS open, last(px) AS close, sum(qty) AS volume FROM ticks SAMPLE BY 1m;
CREATE MATERIALIZED VIEW daily PARTITION BY WEEK AS SELECT to_date(ts) AS day, sum(volume) AS volume FROM bars GROUP BY day;
CREATE MATERIALIZED VIEW moves AS SELECT ts, sym, px - lag(px) OVER (PARTITION BY sym ORDER BY ts) AS move FROM ticks;
CREATE MATERIALIZED VIEW trend KEY (sym) LOOKBACK '3 days' AS
  SELECT ts, sym, sma(last(px), 2) OVER (PARTITION BY sym ORDER BY ts) AS mean FROM ticks SAMPLE BY 1d;
CREATE MATERIALIZED VIEW recent PARTITION BY HOUR TTL 12 HOURS AS SELECT ts, sum(qty) AS qty FROM ticks SAMPLE BY 1h;
CREATE MATERIALIZED VIEW paused AS SELECT ts, sum(qty) AS qty FROM ticks SAMPLE BY 1d;

CREATE MATERIALIZED VIEW by_sector REFRESH AUTO AS SELECT sector, sum(qty) AS qty FROM ticks JOIN sectors USING (sym) GROUP BY sector;
CREATE MATERIALIZED VIEW last_prices REFRESH AUTO AS SELECT * FROM ticks LATEST ON ts PARTITION BY sym;
CREATE MATERIALIZED VIEW ranking REFRESH AUTO AS
  SELECT sym, sum(qty) AS qty, count(*) AS n, sum(px) AS px FROM ticks GROUP BY sym ORDER BY px DESC;
CREATE MATERIALIZED VIEW running REFRESH AUTO AS SELECT ts, cumsum(qty) OVER (ORDER BY ts) AS qty FROM ticks;
CREATE MATERIALIZED VIEW new_york REFRESH AUTO AS
  SELECT ts, sum(qty) AS qty FROM ticks SAMPLE BY 1d ALIGN TO CALENDAR TIME ZONE 'America/New_York';
CREATE MATERIALIZED VIEW gapless REFRESH AUTO AS SELECT ts, sym, sum(qty) AS qty FROM ticks SAMPLE BY 1d FILL(0);
CREATE MATERIALIZED VIEW sizes REFRESH AUTO AS
  SELECT 'small' AS size, sum(qty) AS qty FROM ticks WHERE qty < 3 UNION ALL SELECT 'large', sum(qty) FROM ticks WHERE qty >= 3;

CREATE MATERIALIZED VIEW leader REFRESH EVERY 1 DAY OFFSET 2 HOURS AS
  SELECT sym, sum(qty) AS qty FROM ticks GROUP BY sym ORDER BY qty DESC LIMIT 1;
CREATE MATERIALIZED VIEW follower REFRESH AFTER 1 HOUR DEPENDS ON leader AS SELECT qty FROM leader;
CREATE MATERIALIZED VIEW unfilled REFRESH EVERY 1 MONTH RANDOMIZE FOR 1 HOUR EMPTY AS SELECT count(*) AS n FROM ticks;
CREATE MATERIALIZED VIEW volumes REFRESH MANUAL APPEND TTL 10 YEARS AS SELECT now() AS taken, sum(qty) AS qty FROM ticks;
CREATE MATERIALIZED VIEW days REFRESH AUTO ON SCHEDULE EVERY 1 HOUR AS SELECT ts, sum(qty) AS qty FROM ticks SAMPLE BY 1d;

CREATE MATERIALIZED VIEW replaced REFRESH AUTO AS SELECT sym, 1 AS version FROM sectors;
CREATE MATERIALIZED VIEW versions REFRESH AUTO AS SELECT sum(version) AS total FROM replaced;

-- The state of every aggregate. all_trades has the rows of trades, and never drops any.
CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG, fee DECIMAL(10,2), venue SYMBOL, note STRING, buy BOOLEAN) TIMESERIES(ts);
INSERT INTO trades VALUES
  ('2026-09-14T10:00', 'AAA', NULL, 3, 0.25, 'X', 'b', true), ('2026-09-14T11:00', 'AAA', 10.5, 7, 1.5, 'Y', 'a', true),
  ('2026-09-14T13:00', 'AAA', 14, 2, 0.75, 'X', NULL, false), ('2026-09-14T14:00', 'BBB', 50, 1, 9, 'Z', 'z', false),
  ('2026-09-15T10:00', 'AAA', 8.25, 11, 0.25, 'Z', 'é', true), ('2026-09-15T12:00', 'AAA', 12, 7, 2, NULL, 'a', true),
  ('2026-09-15T13:00', 'BBB', 54, 5, 1, 'Z', 'y', false), ('2026-09-16T10:00', 'AAA', 11, 4, 0.5, 'X', 'c', true);
CREATE TABLE all_trades TIMESERIES(ts) AS SELECT * FROM trades;
CREATE MATERIALIZED VIEW stats AS
  SELECT ts, sym, count(*) AS n, count(px) AS priced, sum(qty) AS qty, sum(px) AS px, sum(fee) AS fee, sum(qty * qty) AS squares,
    round(avg(px), 6) AS mean_px, avg(qty) AS mean_qty, avg(fee) AS mean_fee, round(vwap(px, qty), 6) AS vwap, round(twap(px, ts), 6) AS twap,
    min(px) AS low, max(px) AS high, min(qty) AS least_qty, max(fee) AS most_fee, min(note) AS least_note, max(venue) AS most_venue,
    max(ts) AS until, max(ts::DATE)::STRING AS last_day, max(qty * INTERVAL '1 day')::STRING AS longest,
    bool_and(buy) AS all_buy, bool_or(buy) AS any_buy, sum(qty) FILTER (WHERE buy) AS bought,
    first(px) AS open, last(px) AS close, first(note) AS first_note, first_not_null(px) AS first_px, last_not_null(venue) AS last_venue,
    arg_min(qty, px) AS qty_at_low, arg_max(note, fee) AS note_at_most_fee,
    round(stddev(px), 6) AS s1, round(stddev_samp(qty), 6) AS s2, round(stddev_pop(fee), 6) AS s3,
    round(variance(px), 6) AS v1, round(var_samp(qty), 6) AS v2, round(var_pop(px + qty), 6) AS v3,
    round(covar(px, qty), 6) AS c1, round(covar_samp(qty, fee), 6) AS c2, round(covar_pop(px, fee), 6) AS c3, round(corr(px, qty), 6) AS c4,
    median(px) AS p1, percentile_cont(qty, 0.25) AS p2, percentile_disc(fee, 0.75) AS p3, quantile(qty, 0.5) AS p4,
    quantile_cont(px, 0.75) AS p5, quantile_disc(note, 0.5) AS p6, approx_percentile(px, 0.25) AS p7,
    count_distinct(qty) AS d1, count(DISTINCT venue) AS d2, count(DISTINCT fee) AS d3, approx_count_distinct(note) AS d4,
    sum(DISTINCT qty) AS d5, approx_count_distinct_state(px) AS hll, approx_percentile_state(qty) AS hdr,
    string_agg(note, '/') AS notes, string_agg(note, '/' ORDER BY qty DESC, ts) AS notes_by_qty, array_agg(qty)::STRING AS quantities
  FROM trades SAMPLE BY 1M;
CREATE VIEW stats_of_all_trades AS
  SELECT ts, sym, count(*) AS n, count(px) AS priced, sum(qty) AS qty, sum(px) AS px, sum(fee) AS fee, sum(qty * qty) AS squares,
    round(avg(px), 6) AS mean_px, avg(qty) AS mean_qty, avg(fee) AS mean_fee, round(vwap(px, qty), 6) AS vwap, round(twap(px, ts), 6) AS twap,
    min(px) AS low, max(px) AS high, min(qty) AS least_qty, max(fee) AS most_fee, min(note) AS least_note, max(venue) AS most_venue,
    max(ts) AS until, max(ts::DATE)::STRING AS last_day, max(qty * INTERVAL '1 day')::STRING AS longest,
    bool_and(buy) AS all_buy, bool_or(buy) AS any_buy, sum(qty) FILTER (WHERE buy) AS bought,
    first(px) AS open, last(px) AS close, first(note) AS first_note, first_not_null(px) AS first_px, last_not_null(venue) AS last_venue,
    arg_min(qty, px) AS qty_at_low, arg_max(note, fee) AS note_at_most_fee,
    round(stddev(px), 6) AS s1, round(stddev_samp(qty), 6) AS s2, round(stddev_pop(fee), 6) AS s3,
    round(variance(px), 6) AS v1, round(var_samp(qty), 6) AS v2, round(var_pop(px + qty), 6) AS v3,
    round(covar(px, qty), 6) AS c1, round(covar_samp(qty, fee), 6) AS c2, round(covar_pop(px, fee), 6) AS c3, round(corr(px, qty), 6) AS c4,
    median(px) AS p1, percentile_cont(qty, 0.25) AS p2, percentile_disc(fee, 0.75) AS p3, quantile(qty, 0.5) AS p4,
    quantile_cont(px, 0.75) AS p5, quantile_disc(note, 0.5) AS p6, approx_percentile(px, 0.25) AS p7,
    count_distinct(qty) AS d1, count(DISTINCT venue) AS d2, count(DISTINCT fee) AS d3, approx_count_distinct(note) AS d4,
    sum(DISTINCT qty) AS d5, approx_count_distinct_state(px) AS hll, approx_percentile_state(qty) AS hdr,
    string_agg(note, '/') AS notes, string_agg(note, '/' ORDER BY qty DESC, ts) AS notes_by_qty, array_agg(qty)::STRING AS quantities
  FROM all_trades SAMPLE BY 1M;
-- Groups whose keys have no column type.
CREATE MATERIALIZED VIEW odd_keys REFRESH AUTO AS
  SELECT to_date(ts) AS day, buy::INT * INTERVAL '1 hour' AS span, ARRAY[sym] AS syms, count(*) AS n FROM trades GROUP BY 1, 2, 3;

-- Sketches as values, and as states: a few values are kept exactly, and many are not.
CREATE VIEW numbers AS
  SELECT n, n / 8e0 AS real, 'text ' || n AS text, (n / 100.0)::DECIMAL(10,2) AS fixed, n * INTERVAL '1 hour' AS span
  FROM generate_series(1, 5000) AS g(n);
CREATE VIEW sketches_as_made AS
  SELECT TIMESTAMP '2026-09-14' AS ts, 'many' AS size, approx_count_distinct_state(n) AS longs, approx_percentile_state(n, 2) AS spread,
         approx_count_distinct_state(real) FILTER (WHERE n < 5) AS reals, approx_count_distinct_state(text) FILTER (WHERE n < 6) AS texts,
         approx_count_distinct_state(fixed) FILTER (WHERE n < 7) AS decimals, approx_count_distinct_state(span) FILTER (WHERE n < 8) AS spans,
         approx_count_distinct_state(ARRAY[text, NULL]) FILTER (WHERE n < 9) AS arrays
  FROM numbers
  UNION ALL
  SELECT TIMESTAMP '2026-09-14', 'few', approx_count_distinct_state(n), approx_percentile_state(n, 2), NULL, NULL, NULL, NULL, NULL
  FROM numbers WHERE n <= 9;
CREATE TABLE sketches TIMESERIES(ts) AS SELECT * FROM sketches_as_made;
CREATE TABLE sketches_to_drop TIMESERIES(ts) AS SELECT ts, size, longs, spread FROM sketches;
CREATE MATERIALIZED VIEW merged AS
  SELECT ts, size, approx_count_distinct_merge(longs) AS n, approx_percentile_merge(spread, 0.5) AS middle,
         approx_count_distinct_merge_state(longs) AS longs, approx_percentile_merge_state(spread) AS spread
  FROM sketches_to_drop SAMPLE BY 1M;
ALTER TABLE sketches_to_drop DROP PARTITION LIST '2026-09-14';
CREATE TABLE crowd TIMESERIES(ts) AS SELECT TIMESTAMP '2026-09-14' AS ts, n, text FROM numbers;
CREATE MATERIALIZED VIEW estimates AS
  SELECT ts, approx_count_distinct(text) AS n, approx_percentile(n, 0.5, 2) AS middle FROM crowd SAMPLE BY 1M;
ALTER TABLE crowd DROP PARTITION LIST '2026-09-14';

-- A state that goes on in a further row.
CREATE TABLE essays (ts TIMESTAMP, text STRING) TIMESERIES(ts);
INSERT INTO essays SELECT TIMESTAMP '2026-09-14' + n * INTERVAL '1 hour', repeat(chr(64 + n), 25000) FROM generate_series(1, 13) AS g(n);
CREATE MATERIALIZED VIEW joined AS SELECT ts, length(string_agg(text, '')) AS size, right(string_agg(text, ''), 2) AS ending FROM essays SAMPLE BY 1d;
ALTER TABLE essays DROP PARTITION LIST '2026-09-14';

CREATE TABLE broken TIMESERIES(ts) AS SELECT * FROM by_hour;
CREATE MATERIALIZED VIEW unbroken AS SELECT ts, sum(n) AS n FROM broken SAMPLE BY 1h;

-- The compaction puts these rows in segments, so that the next changes leave them as they are.
--! compact
DELETE FROM series WHERE n % 1000 = 7;
ALTER TABLE unaltered RENAME TO altered;
ALTER TABLE altered DROP COLUMN gone;
ALTER TABLE altered RENAME COLUMN old TO new;
ALTER TABLE altered ADD COLUMN gone LONG;
ALTER TABLE altered ADD COLUMN lot LONG NOT NULL DEFAULT 100;
ALTER TABLE altered ADD COLUMN rate DOUBLE DEFAULT 0.1;
ALTER TABLE altered ADD COLUMN fee DECIMAL(6,3) DEFAULT 1.25;
ALTER TABLE altered ADD COLUMN side SYMBOL DEFAULT 'buy';
ALTER TABLE altered SET KEY (venue);
ALTER TABLE trades DROP PARTITION LIST '2026-09-14';
ALTER TABLE ticks DROP PARTITION LIST '2026-09-14';
--! expire
SYSTEM STOP VIEW paused;
DELETE FROM ticks WHERE px = 99;
INSERT INTO ticks VALUES ('2026-09-15T10:00:20', 'BBB', 24, 7);

--! checkpoint

INSERT INTO kinds SELECT id + 10, flag, big, price, ratio, fee, wide, note, sym || '+', time, "Select, été" FROM kinds;
-- So many rows go straight to a segment, which the log names.
INSERT INTO series SELECT * FROM series_as_made WHERE n >= 7000;
DELETE FROM series WHERE n IN (8, 7007, 8007, 9007);
-- These are too few for each partition to do so, and their record takes two entries.
INSERT INTO essays SELECT TIMESTAMP '2026-09-14' + n * INTERVAL '1 day', repeat('x', 25000) FROM generate_series(1, 12) AS g(n);
-- So many deleted rows are named by a segment too.
DELETE FROM bulk WHERE ts > '2026-09-14T00:00:02';
-- A record is cut where its rows look like the start of an entry.
CREATE TABLE lookalikes AS SELECT repeat('KDL', 4) AS text;
INSERT INTO fills VALUES ('2026-09-14T10:00', 'BBB', 2, 6, 4);
ALTER TABLE altered ADD COLUMN note STRING DEFAULT 'none';
DELETE FROM altered WHERE new = 20;
--! damage broken
ALTER TABLE broken DROP PARTITION LIST '2019-12-31';
--> notice: damaged
--! mend
TRUNCATE TABLE emptied;
DROP TABLE dropped;
DROP VIEW short_lived;
CREATE TABLE late (ts TIMESTAMP, sym SYMBOL) TIMESERIES(ts) PARTITION BY MONTH;
CREATE MATERIALIZED VIEW late_counts AS SELECT ts, sym, count(*) AS n FROM late SAMPLE BY 1h;
INSERT INTO late VALUES ('2026-09-14T10:00', 'NEW'), ('2026-09-14T10:30', 'NEW');
ALTER USER Feed WITH PASSWORD 'battery staple';
CREATE USER grafana WITH PASSWORD 'only looks';
--! write late lines,sym=AAA qty=2i 1789380001000000000
--! mark kafka-offset/ASNFZ4mrze___________g 0 120
--! mark kafka-epoch/ASNFZ4mrze___________g 0 4
--! mark kafka-cut/ASNFZ4mrze___________g 0 -1
--! mark kafka-cut/ASNFZ4mrze___________g 12 7

CREATE OR REPLACE MATERIALIZED VIEW replaced REFRESH AUTO AS SELECT sym, 2 AS version FROM sectors;
ALTER TABLE trades DROP PARTITION LIST '2026-09-15';
INSERT INTO trades VALUES ('2026-09-16T11:00', 'BBB', 49, 6, 3, 'Y', 'x', true);
INSERT INTO all_trades SELECT * FROM trades WHERE ts = '2026-09-16T11:00';
BEGIN;
INSERT INTO ticks VALUES ('2026-09-16T10:00', 'AAA', 16, 8);
UPDATE ticks SET px = 15 WHERE px = 14;
UPDATE sectors SET sector = 'Mining' WHERE sym = 'CCC';
COMMIT;
REFRESH MATERIALIZED VIEW volumes;

-- The log goes on in a second folder, whose name voids the last commit of the first, though that is whole again.
INSERT INTO lookalikes VALUES ('a torn commit');
--! garble a torn commit
--! kill
--! mend
INSERT INTO lookalikes VALUES ('the next process');
