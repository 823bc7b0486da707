SHOW USERS;
--> (no rows)
CREATE USER ann WITH PASSWORD 'a';
--> notice: no user is an admin
CREATE USER boss WITH PASSWORD 'b' ROLE admin;
--> message: user 'boss' created
CREATE USER ANN WITH PASSWORD 'c';
--> error: user 'ANN' already exists
CREATE USER IF NOT EXISTS ann WITH PASSWORD 'c' ROLE admin;
--> message: user 'ann' already exists
--> notice: already
CREATE USER "the feed" ROLE writer PASSWORD 'f';
CREATE USER bob WITH PASSWORD '';
--> error: a password has from 1 to 1024 characters
CREATE USER "a:b" WITH PASSWORD 'x';
--> error: no colon
--! restart
SHOW USERS;
--> ann | reader
--> boss | admin
--> the feed | writer
SHOW VIEWS;
--> (no rows)

DROP USER boss;
--> error: user 'boss' is the last admin
ALTER USER boss ROLE writer;
--> error: user 'boss' is the last admin
ALTER USER ann WITH PASSWORD 'd' ROLE admin;
DROP USER boss;
DROP USER boss;
--> error: user 'boss' does not exist
DROP USER IF EXISTS boss;
BEGIN;
DROP USER "the feed";
--> error: DROP USER cannot run inside a transaction
ROLLBACK;
--! restart
SHOW USERS;
--> ann | admin
--> the feed | writer
