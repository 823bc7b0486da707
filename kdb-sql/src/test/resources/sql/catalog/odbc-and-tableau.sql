-- Queries of the kinds that psqlODBC sends, and Tableau through it or through JDBC.
CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, px DOUBLE) TIMESERIES(ts) PARTITION BY DAY;
CREATE MATERIALIZED VIEW candles AS SELECT ts, sym, max(px) AS high FROM trades SAMPLE BY 1m;
CREATE VIEW dear AS SELECT sym FROM trades WHERE px > 10;
CREATE CACHED VIEW totals AS SELECT count(*) AS n FROM dear;

SET DateStyle = 'ISO';
SET extra_float_digits = 2;
SHOW transaction_isolation;
--> has: read
SHOW "lc_collate";
--> has: C
select oid, typbasetype from pg_type where typname = 'lo';
--> (no rows)
select relname, nspname, relkind from pg_catalog.pg_class c, pg_catalog.pg_namespace n
where relkind in ('r', 'v', 'm', 'f', 'p') and nspname not in ('pg_catalog', 'information_schema', 'pg_toast') and n.oid = relnamespace
order by nspname, relname;
--> candles | public | m
--> dear | public | v
--> totals | public | m
--> trades | public | r
select a.attname, a.atttypid, t.typname, a.attnum, a.attlen, a.atttypmod, c.relhasrules, pg_get_expr(d.adbin, d.adrelid),
  case t.typtype when 'd' then t.typbasetype else 0 end, attidentity, c.relhassubclass
from (((pg_catalog.pg_class c inner join pg_catalog.pg_namespace n on n.oid = c.relnamespace and c.relname like E'candles')
  inner join pg_catalog.pg_attribute a on (not a.attisdropped) and a.attnum > 0 and a.attrelid = c.oid)
  inner join pg_catalog.pg_type t on t.oid = a.atttypid)
  left outer join pg_attrdef d on a.atthasdef and d.adrelid = a.attrelid and d.adnum = a.attnum
order by n.nspname, c.relname, attnum;
--> ts | 1184 | timestamptz | 1 | 8 | -1 | true | NULL | 0 | '' | false
--> sym | 25 | text | 2 | -1 | -1 | true | NULL | 0 | '' | false
--> high | 701 | float8 | 3 | 8 | -1 | true | NULL | 0 | '' | false

-- Tableau goes on without temporary tables if its probe gets an error.
CREATE LOCAL TEMPORARY TABLE "#Tableau_1_Connect" ("COL" INTEGER) ON COMMIT PRESERVE ROWS;
--> error: temporary tables and views are not supported
INSERT INTO trades VALUES ('2026-09-14T10:00:05Z', 'AAA', 10), ('2026-09-14T10:01:05Z', 'AAA', 12);
SELECT CAST("candles"."sym" AS TEXT) AS "sym", CAST(TRUNC(EXTRACT(YEAR FROM "candles"."ts")) AS INTEGER) AS "yr:ts:ok",
  SUM(CAST("candles"."high" AS DOUBLE PRECISION)) AS "sum:high:ok"
FROM "public"."candles" "candles" GROUP BY 1, 2 HAVING (COUNT(1) > 0);
--> AAA | 2026 | 22
