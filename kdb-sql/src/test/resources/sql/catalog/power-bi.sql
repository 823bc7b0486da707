-- Queries of the kinds that Npgsql sends to load types, and then Power BI to list tables.
CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, px DOUBLE) TIMESERIES(ts) PARTITION BY DAY;
CREATE MATERIALIZED VIEW candles AS SELECT ts, sym, max(px) AS high FROM trades SAMPLE BY 1m;
CREATE VIEW dear AS SELECT sym FROM trades WHERE px > 10;
CREATE CACHED VIEW totals AS SELECT count(*) AS n FROM dear;
CREATE TABLE venues (id INT PRIMARY KEY, fee DECIMAL(8,4) DEFAULT 0.5);
CREATE TABLE desks (name STRING NOT NULL, venue INT REFERENCES venues (id) ON DELETE CASCADE);

SELECT ns.nspname, a.typname, a.oid, a.typrelid, a.typbasetype,
  CASE WHEN pg_proc.proname = 'array_recv' THEN 'a' ELSE a.typtype END AS type,
  CASE WHEN pg_proc.proname = 'array_recv' THEN a.typelem WHEN a.typtype = 'r' THEN rngsubtype ELSE 0 END AS elemoid,
  CASE WHEN pg_proc.proname IN ('array_recv', 'oidvectorrecv') THEN 3 /* arrays last */ WHEN a.typtype = 'r' THEN 2 ELSE 0 END AS ord
FROM pg_type AS a JOIN pg_namespace AS ns ON (ns.oid = a.typnamespace) JOIN pg_proc ON pg_proc.oid = a.typreceive
LEFT OUTER JOIN pg_class AS cls ON (cls.oid = a.typrelid) LEFT OUTER JOIN pg_type AS b ON (b.oid = a.typelem)
LEFT OUTER JOIN pg_range ON (pg_range.rngtypid = a.oid)
WHERE (a.typtype IN ('b', 'r', 'e', 'd') OR (a.typtype = 'c' AND cls.relkind = 'c')) AND a.typname LIKE '%timestamptz'
ORDER BY ord;
--> pg_catalog | timestamptz | 1184 | 0 | 0 | b | 0 | 0
--> pg_catalog | _timestamptz | 1185 | 0 | 0 | a | 1184 | 3
SELECT count(*) FROM pg_type t LEFT JOIN pg_proc p ON p.oid = t.typreceive WHERE p.oid IS NULL;
--> 0
SELECT pg_type.oid, enumlabel FROM pg_enum JOIN pg_type ON pg_type.oid = enumtypid ORDER BY oid, enumsortorder;
--> (no rows)

select character_set_name from INFORMATION_SCHEMA.character_sets;
--> UTF8
select TABLE_SCHEMA, TABLE_NAME, TABLE_TYPE from INFORMATION_SCHEMA.tables
where TABLE_SCHEMA not in ('information_schema', 'pg_catalog') order by TABLE_SCHEMA, TABLE_NAME;
--> public | candles | VIEW
--> public | dear | VIEW
--> public | desks | BASE TABLE
--> public | totals | VIEW
--> public | trades | BASE TABLE
--> public | venues | BASE TABLE
select COLUMN_NAME, ORDINAL_POSITION, case when (data_type like '%unsigned%') then DATA_TYPE || ' unsigned' else DATA_TYPE end as DATA_TYPE
from INFORMATION_SCHEMA.columns where TABLE_SCHEMA = 'public' and TABLE_NAME = 'candles' order by TABLE_SCHEMA, TABLE_NAME, ORDINAL_POSITION;
--> ts | 1 | timestamp with time zone
--> sym | 2 | text
--> high | 3 | double precision
select pkcol.COLUMN_NAME, fkcol.TABLE_NAME, fkcol.COLUMN_NAME, fkcon.CONSTRAINT_SCHEMA || '_' || fkcon.CONSTRAINT_NAME
from (select distinct constraint_schema, unique_constraint_schema, constraint_name, unique_constraint_name
  from INFORMATION_SCHEMA.REFERENTIAL_CONSTRAINTS) fkcon
inner join INFORMATION_SCHEMA.KEY_COLUMN_USAGE fkcol on fkcon.CONSTRAINT_NAME = fkcol.CONSTRAINT_NAME
inner join INFORMATION_SCHEMA.KEY_COLUMN_USAGE pkcol on fkcon.UNIQUE_CONSTRAINT_NAME = pkcol.CONSTRAINT_NAME
where pkcol.TABLE_NAME = 'venues' and pkcol.ORDINAL_POSITION = fkcol.ORDINAL_POSITION order by fkcol.ORDINAL_POSITION;
--> id | desks | venue | public_desks_venue_fkey
select "$Table"."n" as "n" from (select * from "public"."totals") "$Table" limit 1000;
--> 0
