-- Queries of the kinds that Metabase sends to sync a database.
CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, px DOUBLE) TIMESERIES(ts) PARTITION BY DAY;
CREATE MATERIALIZED VIEW candles AS SELECT ts, sym, max(px) AS high FROM trades SAMPLE BY 1m;
CREATE VIEW dear AS SELECT sym FROM trades WHERE px > 10;
CREATE CACHED VIEW totals AS SELECT count(*) AS n FROM dear;
CREATE TABLE venues (id INT PRIMARY KEY, fee DECIMAL(8,4) DEFAULT 0.5);
CREATE TABLE desks (name STRING NOT NULL, venue INT REFERENCES venues (id) ON DELETE CASCADE);

WITH table_privileges AS (
  SELECT NULL AS role, t.schemaname AS schema, t.objectname AS table,
    pg_catalog.has_any_column_privilege(current_user, '"' || replace(t.schemaname, '"', '""') || '"."' || t.objectname || '"', 'select') AS select,
    pg_catalog.has_table_privilege(current_user, '"' || t.schemaname || '"."' || t.objectname || '"', 'delete') AS delete
  FROM (SELECT schemaname, tablename AS objectname FROM pg_catalog.pg_tables
    UNION SELECT schemaname, viewname AS objectname FROM pg_catalog.pg_views
    UNION SELECT schemaname, matviewname AS objectname FROM pg_catalog.pg_matviews) t
  WHERE t.schemaname !~ '^pg_' AND t.schemaname <> 'information_schema'
    AND pg_catalog.has_schema_privilege(current_user, t.schemaname, 'usage'))
SELECT t.* FROM table_privileges t ORDER BY 3;
--> NULL | public | candles | true | false
--> NULL | public | dear | true | false
--> NULL | public | desks | true | true
--> NULL | public | totals | true | false
--> NULL | public | trades | true | true
--> NULL | public | venues | true | true

INSERT INTO trades VALUES ('2026-09-14T10:00:05Z', 'AAA', 10);
SELECT "c"."relname" AS "name", CASE "c"."relkind" WHEN 'r' THEN 'TABLE' WHEN 'v' THEN 'VIEW' WHEN 'm' THEN 'MATERIALIZED VIEW' END,
  "d"."description", NULLIF("stat"."n_live_tup", 0)
FROM "pg_catalog"."pg_class" AS "c" INNER JOIN "pg_catalog"."pg_namespace" AS "n" ON "c"."relnamespace" = "n"."oid"
LEFT JOIN "pg_catalog"."pg_description" AS "d" ON "c"."oid" = "d"."objoid" AND "d"."objsubid" = '0' AND "d"."classoid" = 'pg_class'::regclass
LEFT JOIN "pg_stat_user_tables" AS "stat" ON "n"."nspname" = "stat"."schemaname" AND "c"."relname" = "stat"."relname"
WHERE "n"."nspname" !~ '^pg_' AND "c"."relkind" IN ('r', 'p', 'v', 'f', 'm') AND "c"."relname" LIKE 't%s' AND "n"."nspname" IN ('public')
ORDER BY "name";
--> totals | MATERIALIZED VIEW | NULL | NULL
--> trades | TABLE | NULL | 1

-- Fields come from information_schema and from the materialized views of pg_class. Each comes once.
SELECT "c"."table_name" AS "table-name", "c"."column_name" AS "name",
  CASE WHEN "c"."udt_schema" IN ('public', 'pg_catalog') THEN FORMAT('%s', "c"."udt_name") END AS "database-type",
  "c"."ordinal_position" - 1 AS "database-position", "pk"."column_name" IS NOT NULL AS "pk?",
  COL_DESCRIPTION(CAST(CAST(FORMAT('%I.%I', CAST("c"."table_schema" AS TEXT), CAST("c"."table_name" AS TEXT)) AS REGCLASS) AS OID), "c"."ordinal_position"),
  ("column_default" IS NULL OR LOWER("column_default") = 'null') AND "is_nullable" = 'NO' AND "is_identity" = 'NO'
FROM "information_schema"."columns" AS "c"
LEFT JOIN (SELECT "tc"."table_schema", "tc"."table_name", "kc"."column_name"
  FROM "information_schema"."table_constraints" AS "tc" INNER JOIN "information_schema"."key_column_usage" AS "kc"
    ON "tc"."constraint_name" = "kc"."constraint_name" AND "tc"."table_name" = "kc"."table_name"
  WHERE "tc"."constraint_type" = 'PRIMARY KEY') AS "pk"
  ON "c"."table_schema" = "pk"."table_schema" AND "c"."table_name" = "pk"."table_name" AND "c"."column_name" = "pk"."column_name"
WHERE c.table_schema !~ '^information_schema|catalog_history|pg_' AND "c"."table_name" NOT IN ('trades', 'desks')
UNION ALL
SELECT "pc"."relname", "pa"."attname", FORMAT('%s', "pt"."typname"), "pa"."attnum" - 1, FALSE, NULL, FALSE
FROM "pg_catalog"."pg_class" AS "pc" INNER JOIN "pg_catalog"."pg_attribute" AS "pa" ON "pa"."attrelid" = "pc"."oid"
INNER JOIN "pg_catalog"."pg_type" AS "pt" ON "pt"."oid" = "pa"."atttypid"
WHERE "pc"."relkind" = 'm' AND "pa"."attnum" >= 1
ORDER BY "table-name", "database-position";
--> candles | ts | timestamptz | 0 | false | NULL | false
--> candles | sym | text | 1 | false | NULL | false
--> candles | high | float8 | 2 | false | NULL | false
--> dear | sym | text | 0 | false | NULL | false
--> totals | n | int8 | 0 | false | NULL | false
--> venues | id | int4 | 0 | true | NULL | true
--> venues | fee | numeric | 1 | false | NULL | false

SELECT nspname, typname FROM pg_type t JOIN pg_namespace n ON n.oid = t.typnamespace
WHERE t.oid IN (SELECT DISTINCT enumtypid FROM pg_enum e);
--> (no rows)
SELECT fk_table.relname, fk_column.attname, pk_table.relname, pk_column.attname FROM pg_constraint c
JOIN pg_class fk_table ON c.conrelid = fk_table.oid JOIN pg_attribute fk_column ON c.conrelid = fk_column.attrelid
JOIN pg_class pk_table ON c.confrelid = pk_table.oid JOIN pg_attribute pk_column ON c.confrelid = pk_column.attrelid
WHERE c.contype = 'f'::char AND fk_column.attnum = ANY(c.conkey) AND pk_column.attnum = ANY(c.confkey);
--> desks | venue | venues | id
SELECT DATE_TRUNC('quarter', "public"."candles"."ts") AS "ts", MAX("public"."candles"."high") FROM "public"."candles"
GROUP BY DATE_TRUNC('quarter', "public"."candles"."ts") ORDER BY DATE_TRUNC('quarter', "public"."candles"."ts") ASC;
--> 2026-07-01 | 10
