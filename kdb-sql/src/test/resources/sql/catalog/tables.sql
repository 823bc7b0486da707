CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, px DOUBLE) TIMESERIES(ts) PARTITION BY DAY;
CREATE MATERIALIZED VIEW candles AS SELECT ts, sym, max(px) AS high FROM trades SAMPLE BY 1m;
CREATE VIEW dear AS SELECT sym FROM trades WHERE px > 10;
CREATE CACHED VIEW totals AS SELECT count(*) AS n FROM dear;
CREATE TABLE venues (id INT PRIMARY KEY, fee DECIMAL(8,4) DEFAULT 0.5);
CREATE TABLE desks (name STRING NOT NULL, venue INT REFERENCES venues (id) ON DELETE CASCADE);

SELECT relname, relkind, relnatts FROM pg_class WHERE relnamespace = 'public'::regnamespace ORDER BY 1;
--> candles | m | 3
--> dear | v | 1
--> desks | r | 2
--> totals | m | 1
--> trades | r | 3
--> venues | r | 2
--> venues_pkey | i | 1
SELECT attname, format_type(atttypid, atttypmod), attnotnull FROM pg_catalog.pg_attribute
WHERE attrelid IN ('trades'::regclass, 'venues'::regclass) ORDER BY attrelid::regclass::text, attnum;
--> ts | timestamp with time zone | true
--> sym | text | false
--> px | double precision | false
--> id | integer | true
--> fee | numeric(8,4) | false
SELECT matviewname FROM pg_matviews ORDER BY 1;
--> candles
--> totals
SELECT conname, contype, conkey, pg_get_constraintdef(oid) FROM pg_constraint ORDER BY 1;
--> desks_venue_fkey | f | {2} | FOREIGN KEY (venue) REFERENCES venues(id) ON DELETE CASCADE
--> venues_pkey | p | {1} | PRIMARY KEY (id)
SELECT adrelid::regclass, adnum, pg_get_expr(adbin, adrelid) FROM pg_attrdef;
--> venues | 2 | 0.5
SELECT count(*) = count(DISTINCT oid) FROM (SELECT oid FROM pg_class UNION ALL SELECT oid FROM pg_constraint);
--> true

-- A materialized view is in information_schema, unless the statement also reads where PostgreSQL lists it.
SELECT table_name, table_type FROM information_schema.tables WHERE table_schema = 'public' AND table_name < 'de' ORDER BY 1;
--> candles | VIEW
SELECT table_name FROM information_schema.tables WHERE table_name = 'candles'
UNION ALL SELECT matviewname FROM pg_matviews WHERE matviewname = 'candles';
--> candles

-- An oid belongs to its table, whatever else changes.
CREATE TABLE seen AS SELECT 'venues'::regclass::oid AS oid;
CREATE TABLE aaa (x INT);
ALTER TABLE venues ADD COLUMN city STRING;
--! restart
SELECT oid::regclass FROM seen;
--> venues

-- A view that no longer works is listed, without columns.
CREATE VIEW of_aaa AS SELECT x FROM aaa;
DROP TABLE aaa;
SELECT relkind, relnatts FROM pg_class WHERE relname = 'of_aaa';
--> v | 0

-- The user's own names come first.
CREATE TABLE pg_user (x INT);
SELECT * FROM pg_user;
--> columns: x
SELECT count(*) FROM pg_catalog.pg_user;
--> 1
SELECT relnamespace::regnamespace, oid::regclass, pg_table_is_visible(oid) FROM pg_class WHERE relname = 'pg_user' ORDER BY 1;
--> pg_catalog | pg_catalog.pg_user | false
--> public | pg_user | true
SELECT * FROM columns;
--> error: table or view 'columns' does not exist
SELECT * FROM pg_catalog.trades;
--> error: table or view 'pg_catalog.trades' does not exist

-- A plain view of the catalog follows it, and lists its own columns too. A cached one could not.
CREATE VIEW my_columns AS SELECT table_name, column_name FROM information_schema.columns WHERE table_schema = 'public';
SELECT column_name FROM my_columns WHERE table_name = 'my_columns';
--> table_name
--> column_name
CREATE CACHED VIEW kept AS SELECT * FROM my_columns;
--> error: a cached view cannot use columns
