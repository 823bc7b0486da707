CREATE TABLE t (n LONG);
INSERT INTO t SELECT generate_series(1, 9000);

DECLARE c CURSOR FOR SELECT n FROM t;
--> error: can only be used in a transaction
BEGIN;
DECLARE c NO SCROLL CURSOR WITHOUT HOLD FOR SELECT n FROM t;
FETCH c;
--> 1
-- It does not see later writes.
DELETE FROM t WHERE n > 2;
FETCH FORWARD 2 FROM c;
--> 2
--> 3
MOVE 4092 IN c;
--> message: moved over 4092 row(s)
FETCH 2 c;
--> 4096
--> 4097
MOVE 4902 c;
FETCH ALL FROM c;
--> 9000
FETCH NEXT FROM c;
--> columns: n
--> (no rows)
DECLARE held CURSOR WITH HOLD FOR SELECT n * 10 FROM t;
COMMIT;
FETCH c;
--> error: cursor 'c' does not exist
FETCH held;
--> 10
DECLARE held CURSOR WITH HOLD FOR SELECT 1;
--> error: already exists

-- A rollback ends only the cursors of its own transaction.
BEGIN;
DECLARE undone CURSOR WITH HOLD FOR SELECT 1;
ROLLBACK;
FETCH undone;
--> error: does not exist
FETCH held;
--> 20
FETCH PRIOR FROM held;
--> error: only goes forwards
FETCH -1 FROM held;
--> error: only goes forwards
CLOSE held;
CLOSE held;
--> error: does not exist

DECLARE failing CURSOR WITH HOLD FOR SELECT (n || 'x')::INT FROM t;
FETCH failing;
--> error: 1x
FETCH failing;
--> error: does not exist
DECLARE last CURSOR WITH HOLD FOR SELECT 1;
DISCARD ALL;
FETCH last;
--> error: does not exist
DECLARE c SCROLL CURSOR WITH HOLD FOR SELECT 1;
--> error: SCROLL cursors are not supported
