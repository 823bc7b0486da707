CREATE TABLE public.t (id pg_catalog.int4, code character varying(2) COLLATE "C", kind "char", ref oid, label name, at timestamp(3) with time zone);
INSERT INTO "public"."t" VALUES (1, 'long', 'r', 7, 'x', '2026-09-14'), (2, 'b', 'v', 8, 'y', NULL);
SELECT kdb.public.t.* FROM kdb.public.t WHERE "public"."t"."ref" = '7';
--> types: INT | STRING | STRING | LONG | STRING | TIMESTAMP
--> 1 | long | r | 7 | x | 2026-09-14T00:00
UPDATE public.t SET code = 'c' WHERE public.t.id = 2;
SELECT pg_catalog.max(kdb.public.t.code), pg_catalog.upper('a'::pg_catalog.text) FROM t WHERE id OPERATOR(pg_catalog.>) 1;
--> c | A
WITH t AS (SELECT 9 AS id) SELECT (SELECT max(id) FROM t), (SELECT max(id) FROM public.t);
--> 9 | 2
SELECT x.select, x.table FROM (SELECT 1 AS select, 2 AS table, 3 AS default) x;
--> 1 | 2

SELECT * FROM sales.t;
--> error: schema 'sales' does not exist
SELECT * FROM pg_catalog.t;
--> error: 'pg_catalog.t' does not exist
CREATE TABLE pg_catalog.mine (a INT);
--> error: can only be read
SELECT 'a' COLLATE "de_DE";
--> error: collation 'de_DE' does not exist
CREATE LOCAL TEMPORARY TABLE "#probe" (a INTEGER) ON COMMIT PRESERVE ROWS;
--> error: temporary tables and views are not supported
SELECT * INTO TEMPORARY "#probe" FROM t;
--> error: temporary tables are not supported
