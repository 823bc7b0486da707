-- Queries of the kinds that DBeaver's navigator sends. It selects every column and reads them by name.
CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, px DOUBLE) TIMESERIES(ts) PARTITION BY DAY;
CREATE MATERIALIZED VIEW candles AS SELECT ts, sym, max(px) AS high FROM trades SAMPLE BY 1m;
CREATE VIEW dear AS SELECT sym FROM trades WHERE px > 10;
CREATE CACHED VIEW totals AS SELECT count(*) AS n FROM dear;
CREATE TABLE venues (id INT PRIMARY KEY, fee DECIMAL(8,4) DEFAULT 0.5);
CREATE TABLE desks (name STRING NOT NULL, venue INT REFERENCES venues (id) ON DELETE CASCADE);

SELECT current_schema(), session_user;
--> public | admin
SELECT datname, datistemplate, datallowconn, pg_encoding_to_char(encoding)
FROM (SELECT db.* FROM pg_catalog.pg_database db WHERE datname = 'kdb');
--> kdb | false | true | UTF8
SELECT n.oid, n.*, d.description FROM pg_catalog.pg_namespace n
LEFT OUTER JOIN pg_catalog.pg_description d ON d.objoid = n.oid AND d.objsubid = 0 AND d.classoid = 'pg_namespace'::regclass
ORDER BY nspname;
--> columns: oid | oid | nspname | nspowner | nspacl | description
--> 13207 | 13207 | information_schema | 10 | NULL | NULL
--> 11 | 11 | pg_catalog | 10 | NULL | NULL
--> 2200 | 2200 | public | 10 | NULL | NULL
SELECT string_agg(word, ',') LIKE '%select%' FROM pg_catalog.pg_get_keywords() WHERE word <> ALL ('{a,abs,from}'::text[]);
--> true
SELECT t.typname, c.relkind, format_type(nullif(t.typbasetype, 0), t.typtypmod) AS base_type_name FROM pg_catalog.pg_type t
LEFT OUTER JOIN pg_catalog.pg_type et ON et.oid = t.typelem LEFT OUTER JOIN pg_catalog.pg_class c ON c.oid = t.typrelid
WHERE t.typname LIKE '%float8' AND (c.relkind IS NULL OR c.relkind = 'c') AND (et.typcategory IS NULL OR et.typcategory <> 'C')
ORDER BY t.oid;
--> float8 | NULL | NULL
--> _float8 | NULL | NULL
SELECT c.relname, c.relkind, pg_catalog.pg_get_expr(c.relpartbound, c.oid), pg_catalog.pg_get_partkeydef(c.oid)
FROM pg_catalog.pg_class c WHERE c.relnamespace = 2200 AND c.relkind NOT IN ('i', 'I', 'c', 'r') ORDER BY 1;
--> candles | m | NULL | NULL
--> dear | v | NULL | NULL
--> totals | m | NULL | NULL
SELECT c.relname, a.attname, pg_catalog.pg_get_expr(ad.adbin, ad.adrelid, true) AS def_value, dep.objid
FROM pg_catalog.pg_attribute a INNER JOIN pg_catalog.pg_class c ON (a.attrelid = c.oid)
LEFT OUTER JOIN pg_catalog.pg_attrdef ad ON (a.attrelid = ad.adrelid AND a.attnum = ad.adnum)
LEFT OUTER JOIN pg_depend dep ON dep.refobjid = a.attrelid AND dep.deptype = 'i' AND dep.refobjsubid = a.attnum
WHERE NOT a.attisdropped AND c.relname IN ('totals', 'venues') ORDER BY 1, a.attnum;
--> totals | n | NULL | NULL
--> venues | id | NULL | NULL
--> venues | fee | 0.5 | NULL
SELECT c.conname, t.relname, rt.relnamespace, CASE WHEN c.contype = 'c' THEN substring(pg_get_constraintdef(c.oid), 7) END
FROM pg_catalog.pg_constraint c INNER JOIN pg_catalog.pg_class t ON t.oid = c.conrelid
LEFT OUTER JOIN pg_catalog.pg_class rt ON rt.oid = c.confrelid ORDER BY 1;
--> desks_venue_fkey | desks | 2200 | NULL
--> venues_pkey | venues | NULL | NULL
SELECT i.indkey AS keys, c.relname, pg_catalog.pg_get_expr(i.indpred, i.indrelid), pg_catalog.pg_relation_size(i.indexrelid),
  pg_catalog.pg_stat_get_numscans(i.indexrelid)
FROM pg_catalog.pg_index i INNER JOIN pg_catalog.pg_class c ON c.oid = i.indexrelid;
--> 1 | venues_pkey | NULL | 0 | 0
SELECT setting FROM pg_catalog.pg_settings WHERE name = 'standard_conforming_strings';
--> on
