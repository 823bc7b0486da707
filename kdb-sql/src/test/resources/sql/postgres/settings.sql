SET application_name = 'desk';
SET extra_float_digits = 3;
SET DateStyle = 'ISO';
SET NAMES 'utf-8';
SET client_min_messages TO warning;
SET search_path = "$user", public, pg_catalog;
SET SESSION statement_timeout = 120000;
SELECT name, setting FROM pg_settings WHERE setting <> boot_val AND context = 'user' AND name <> 'optimizer' ORDER BY name;
--> application_name | desk
--> client_min_messages | warning
--> extra_float_digits | 3
--> search_path | "$user", public, pg_catalog
--> statement_timeout | 120s
SELECT application_name, user_name FROM queries();
--> desk | admin
RESET application_name;
SHOW application_name;
--> ''
DISCARD ALL;
SHOW statement_timeout;
--> 0
SHOW "lc_collate";
--> C
SHOW timezone;
--> columns: TimeZone
--> UTC
SHOW ALL;
--> has: standard_conforming_strings
SELECT current_setting('server_version_num')::int / 100, current_setting('nope', true);
--> 1500 | NULL
SELECT current_setting('nope');
--> error: unknown setting 'nope'

-- What would change results and is not honoured is refused.
SET DateStyle = 'German';
--> error: DateStyle is ISO, not 'German'
SET IntervalStyle = iso_8601;
--> error: IntervalStyle is postgres
SET client_encoding = 'LATIN1';
--> error: client_encoding is UTF8
SET extra_float_digits = 0;
--> error: extra_float_digits is 1 or 2 or 3
SET standard_conforming_strings = off;
--> error: standard_conforming_strings is on
SET search_path = sales;
--> error: a list with public
SET ROLE ann;
--> error: role is none
SET SESSION AUTHORIZATION ann;
--> error: cannot be changed
SET server_version = '16';
--> error: cannot be changed
SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL SERIALIZABLE;
--> error: SERIALIZABLE is not supported

-- A rollback undoes SET, and the end of the transaction undoes SET LOCAL.
BEGIN;
SET application_name = 'kept';
SET LOCAL TIME ZONE 'Asia/Tokyo';
SAVEPOINT s;
SELECT set_config('application_name', 'lost', false);
--> lost
ROLLBACK TO s;
SELECT current_setting('application_name'), '2026-01-01 09:00'::TIMESTAMP;
--> kept | 2026-01-01T00:00
COMMIT;
BEGIN;
SET application_name = 'lost';
DISCARD ALL;
--> error: cannot run inside a transaction
ROLLBACK;
SET LOCAL application_name = 'lost';
--> notice: no transaction in progress
SELECT current_setting('application_name'), current_setting('TimeZone');
--> kept | UTC

CREATE TABLE t (x INT);
SHOW TRANSACTION ISOLATION LEVEL;
--> repeatable read
SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL READ COMMITTED, READ ONLY;
SHOW transaction_isolation;
--> read committed
INSERT INTO t VALUES (1);
--> error: READ ONLY
CREATE VIEW v AS SELECT 1;
--> error: READ ONLY
BEGIN READ WRITE;
INSERT INTO t VALUES (2);
SET TRANSACTION READ ONLY;
SHOW transaction_read_only;
--> on
COMMIT;
RESET ALL;

-- A table is replaced in one transaction.
BEGIN;
DROP TABLE t;
CREATE TABLE t (y TEXT);
CREATE INDEX ix_t_y ON t (y);
--> message: index 'ix_t_y' was not built
--> notice: no secondary indexes
INSERT INTO t VALUES ('new');
COMMIT;
SELECT * FROM t;
--> new
CREATE INDEX i ON t (z);
--> error: unknown column 'z'
CREATE UNIQUE INDEX i ON t (y);
--> error: a unique index is not supported

CREATE CACHED VIEW running AS SELECT * FROM queries();
--> error: a cached view cannot use queries()
