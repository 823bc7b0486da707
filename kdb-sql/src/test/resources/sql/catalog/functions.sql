CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, px DOUBLE) TIMESERIES(ts) PARTITION BY DAY;
CREATE MATERIALIZED VIEW candles AS SELECT ts, sym, max(px) AS high FROM trades SAMPLE BY 1m;
CREATE VIEW dear AS SELECT sym FROM trades WHERE px > 10;
CREATE CACHED VIEW totals AS SELECT count(*) AS n FROM dear;
CREATE TABLE venues (id INT PRIMARY KEY, fee DECIMAL(8,4) DEFAULT 0.5);
CREATE TABLE desks (name STRING NOT NULL, venue INT REFERENCES venues (id) ON DELETE CASCADE);
CREATE TABLE "Odd name" (x INT);

-- An object prints as its name, and compares as its oid, also through a subquery.
SELECT 'pg_class'::regclass, 'pg_class'::regclass::oid, 1259::regclass, '1259'::regclass, 7::regclass, 0::regclass;
--> pg_class | 1259 | pg_class | pg_class | 7 | -
SELECT 'public.TRADES'::regclass, '"Odd name"'::regclass, 'information_schema.tables'::regclass, 'in ' || 'dear'::regclass;
--> trades | "Odd name" | information_schema.tables | in dear
SELECT relname FROM pg_class WHERE oid IN (SELECT r FROM (SELECT 'dear'::regclass AS r) s);
--> dear
SELECT relname FROM pg_class WHERE oid::regclass = 'dear';
--> dear
SELECT attrelid::regclass AS r, count(*) FROM pg_attribute WHERE attrelid = 'candles'::regclass GROUP BY r;
--> candles | 3
SELECT 'nothing'::regclass;
--> error: table or view 'nothing' does not exist
SELECT 1.5::regclass;
--> error: is given by its name or its oid
SELECT to_regclass('nothing'), to_regclass('other.trades'), to_regclass('trades'), NULL::regclass;
--> NULL | NULL | trades | NULL
SELECT 'int'::regtype, 'timestamptz'::regtype::oid, 'varchar(3)[]'::regtype, 1016::regtype, to_regtype('hstore');
--> integer | 1184 | character varying[] | bigint[] | NULL
SELECT typinput::regproc FROM pg_type WHERE typname = '_int4';
--> array_in
CREATE TABLE named AS SELECT 'trades'::regclass AS r;
--> error: column 'r' cannot be of type OBJECT_ID; CAST it
CREATE TABLE named (r regclass);
--> error: unknown type 'REGCLASS'

SELECT format_type(1043, 14), format_type(1700, NULL), format_type(1, -1), format_type(NULL, 1);
--> character varying(10) | numeric | ??? | NULL
SELECT pg_get_viewdef('dear'), pg_get_viewdef('trades'::regclass, true);
--> SELECT sym FROM trades WHERE px > 10; | NULL
SELECT pg_get_indexdef(indexrelid), pg_get_indexdef(indexrelid, 1, false), pg_get_indexdef(indrelid) FROM pg_index;
--> CREATE UNIQUE INDEX venues_pkey ON public.venues USING btree (id) | id | NULL

SELECT has_table_privilege('trades', 'insert'), has_table_privilege('candles', 'INSERT'),
  has_table_privilege('candles', 'INSERT, SELECT'), has_table_privilege('kdb_reader', 'trades', 'UPDATE'),
  has_column_privilege('kdb_writer', 'trades', 'px', 'UPDATE'), has_table_privilege(7, 'SELECT');
--> true | false | true | false | true | NULL
SELECT has_schema_privilege('kdb_writer', 'public', 'CREATE'), has_database_privilege('kdb', 'CONNECT'),
  pg_has_role('kdb_writer', 'kdb_reader', 'MEMBER'), pg_has_role('kdb_writer', 'kdb_admin', 'MEMBER');
--> false | true | true | false
SELECT has_table_privilege('trades', 'FLY');
--> error: 'FLY' is not a privilege
SELECT has_table_privilege('nobody', 'trades', 'SELECT');
--> error: role 'nobody' does not exist

SELECT pg_size_pretty(10239), pg_size_pretty(10240), pg_size_pretty(-20000000), pg_relation_size('dear');
--> 10239 bytes | 10 kB | -19 MB | 0
SELECT pg_database_size('kdb') = sum(pg_total_relation_size(oid)) FROM pg_class;
--> true
SELECT version() LIKE 'PostgreSQL 15.%', current_catalog, current_schema, current_schemas(true);
--> true | kdb | public | {pg_catalog,public}
SELECT catcode FROM pg_get_keywords() WHERE word = 'select';
--> R
