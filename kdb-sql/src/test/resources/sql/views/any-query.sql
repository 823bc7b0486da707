-- A view may be any query, and is read like a table.
CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, px DOUBLE) TIMESERIES(ts);
CREATE TABLE names (sym SYMBOL, name STRING);
INSERT INTO t VALUES ('2026-09-14T10:00', 'A', 3), ('2026-09-14T11:00', 'B', 5), ('2026-09-15T10:00', 'A', 4);
INSERT INTO names VALUES ('A', 'Alpha');
CREATE VIEW joined AS SELECT ts, name, px FROM t JOIN names USING (sym);
CREATE VIEW latest AS SELECT * FROM t LATEST ON ts PARTITION BY sym;
CREATE VIEW moves AS SELECT ts, sym, px - lag(px) OVER (PARTITION BY sym ORDER BY ts) AS move FROM t;
CREATE VIEW above_mean AS SELECT sym FROM t WHERE px > (SELECT avg(px) FROM t);
CREATE VIEW both_lists AS SELECT sym FROM t UNION ALL SELECT sym FROM names;
CREATE VIEW top AS SELECT sym, px FROM t ORDER BY px DESC LIMIT 2;
CREATE VIEW sorted AS SELECT ts, sym, px FROM t ORDER BY px DESC;
CREATE CACHED VIEW kept AS SELECT ts, sym, px FROM t ORDER BY px DESC;

SELECT ts, name, last(px) FROM joined SAMPLE BY 1M;
--> 2026-09-01 | Alpha | 4
SELECT sym, px FROM latest WHERE px < 4;
--> (no rows)
SELECT move FROM moves WHERE ts IN '2026-09-15';
--> 1
SELECT * FROM above_mean;
--> B
SELECT count(*) FROM both_lists WHERE sym = 'A';
--> 3
SELECT px FROM top WHERE sym = 'A';
--> 4
SELECT px FROM sorted;
--> 5
--> 4
--> 3

-- Time decides first, last and LATEST ON, whatever the view's own order.
SELECT ts, first(px), last(px) FROM sorted SAMPLE BY 1M;
--> 2026-09-01 | 3 | 4
SELECT ts, first(px), last(px) FROM kept SAMPLE BY 1M;
--> 2026-09-01 | 3 | 4
SELECT sym, px FROM sorted LATEST ON ts PARTITION BY sym ORDER BY sym;
--> A | 4
--> B | 5
SELECT sym, px FROM kept LATEST ON ts PARTITION BY sym ORDER BY sym;
--> A | 4
--> B | 5

-- The check runs no subquery either.
CREATE VIEW late_fault AS SELECT px FROM t WHERE px IN (SELECT name::INT FROM names) LIMIT 1;
SELECT * FROM late_fault;
--> error: 'Alpha'
DROP VIEW late_fault;
ALTER VIEW top RENAME TO best;
--> error: only ALTER VIEW top AS SELECT ... is supported
ALTER VIEW top OWNER TO admin;
--> error: only ALTER VIEW top AS SELECT ... is supported
DROP TABLE top;
--> error: table 'top' does not exist

ALTER VIEW kept AS SELECT sym FROM t;
CREATE CACHED VIEW IF NOT EXISTS kept AS SELECT 1 AS one REFRESH ON COMMIT;
--> message: view 'kept' already exists; kept the old definition
--> notice: kept the old definition
CREATE OR REPLACE CACHED VIEW top AS SELECT sym FROM names REFRESH ON COMMIT;
ALTER VIEW top AS SELECT name FROM names;
REFRESH VIEW top;
--> message: view 'top' refreshed: 1 row(s)
CREATE MATERIALIZED VIEW days TTL 90 DAYS AS SELECT to_date(ts) AS day, count(*) AS n FROM t GROUP BY day HAVING count(*) > 9;
SHOW CREATE TABLE days;
--> columns: create_sql
--> CREATE MATERIALIZED VIEW days TTL 90 DAYS REFRESH ON INSERT AS SELECT to_date(ts) AS day, count(*) AS n FROM t GROUP BY day HAVING count(*) > 9
REFRESH VIEW days;
--> message: materialized view 'days' refreshed: 0 row(s)
REFRESH MATERIALIZED VIEW days WITH DATA;
--> message: materialized view 'days' refreshed: 0 row(s)
REFRESH MATERIALIZED VIEW days FOR '2026-09-14' TO '2026-09-15';
--> message: materialized view 'days' refreshed: 0 row(s) from 2026-09-14T00:00:00.000Z to 2026-09-16T00:00:00.000Z, 0 written
REFRESH MATERIALIZED VIEW days RANGE FROM '2026-09-15' TO '2026-09-14';
--> error: before its start
SHOW VIEWS;
--> above_mean | SELECT sym FROM t WHERE px > (SELECT avg(px) FROM t) | complex | NULL
--> both_lists | SELECT sym FROM t UNION ALL SELECT sym FROM names | complex | NULL
--> days | SELECT to_date(ts) AS day, count(*) AS n FROM t GROUP BY day HAVING count(*) > 9 | materialized | ON INSERT
--> joined | SELECT ts, name, px FROM t JOIN names USING (sym) | complex | NULL
--> kept | SELECT sym FROM t | materialized | NULL
--> latest | SELECT * FROM t LATEST ON ts PARTITION BY sym | complex | NULL
--> moves | SELECT ts, sym, px - lag(px) OVER (PARTITION BY sym ORDER BY ts) AS move FROM t | complex | NULL
--> sorted | SELECT ts, sym, px FROM t ORDER BY px DESC | simple | NULL
--> top | SELECT name FROM names | materialized | ON COMMIT
SELECT * FROM views() LIMIT 0;
--> columns: view_name | view_sql | view_table_dir_name | invalidation_reason | view_status | view_status_update_time
--> (no rows)
SELECT * FROM materialized_views() LIMIT 0;
--> columns: view_name | refresh_type | base_table_name | last_refresh_start_timestamp | last_refresh_finish_timestamp | view_sql | view_table_dir_name | invalidation_reason | view_status | refresh_period_hi | refresh_base_table_txn | base_table_txn | rows | disk_bytes | last_refresh_took_ms | refreshes | pending_ranges | pending_partitions | full_refresh_pending | lag_ms | retained_states | expired_before | rows_left_out
--> (no rows)
