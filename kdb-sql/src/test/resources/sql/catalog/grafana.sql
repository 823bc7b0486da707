-- Queries of the kinds that Grafana's PostgreSQL data source sends to fill its query builder.
CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, px DOUBLE) TIMESERIES(ts) PARTITION BY DAY;
CREATE MATERIALIZED VIEW candles AS SELECT ts, sym, max(px) AS high FROM trades SAMPLE BY 1m;
CREATE VIEW dear AS SELECT sym FROM trades WHERE px > 10;
CREATE CACHED VIEW totals AS SELECT count(*) AS n FROM dear;

SELECT current_setting('server_version_num')::int / 100 AS version;
--> 1500
SELECT extversion FROM pg_extension WHERE extname = 'timescaledb';
--> (no rows)
SELECT CASE WHEN quote_ident(table_schema) IN (
    SELECT CASE WHEN trim(s[i]) = '"$user"' THEN user ELSE trim(s[i]) END
    FROM generate_series(
        array_lower(string_to_array(current_setting('search_path'), ','), 1),
        array_upper(string_to_array(current_setting('search_path'), ','), 1)) AS i,
      string_to_array(current_setting('search_path'), ',') s)
  THEN quote_ident(table_name) ELSE quote_ident(table_schema) || '.' || quote_ident(table_name) END AS "table"
FROM information_schema.tables
WHERE quote_ident(table_schema) NOT IN ('information_schema', 'pg_catalog')
ORDER BY CASE WHEN quote_ident(table_schema) IN (
    SELECT trim(s[i]) FROM generate_series(1, 2) AS i, string_to_array(current_setting('search_path'), ',') s)
  THEN 0 ELSE 1 END, 1;
--> candles
--> dear
--> totals
--> trades
SELECT quote_ident(column_name) AS "column", data_type AS "type" FROM information_schema.columns
WHERE CASE WHEN array_length(parse_ident('candles'), 1) = 2
  THEN quote_ident(table_schema) = (parse_ident('candles'))[1] AND quote_ident(table_name) = (parse_ident('candles'))[2]
  ELSE quote_ident(table_name) = 'candles' AND quote_ident(table_schema) IN (
    SELECT trim(s[i]) FROM generate_series(1, 2) AS i, string_to_array(current_setting('search_path'), ',') s) END;
--> ts | timestamp with time zone
--> sym | text
--> high | double precision
