-- An option that the engine cannot honour is refused, never ignored.
CREATE TABLE t (a INT);
INSERT INTO t VALUES (1) ON CONFLICT DO NOTHING;
--> error: ON CONFLICT is not supported yet
BEGIN;
--> error: not supported yet
