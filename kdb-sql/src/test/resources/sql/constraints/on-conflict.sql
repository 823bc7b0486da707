CREATE TABLE pos (sym SYMBOL PRIMARY KEY, qty LONG NOT NULL, twice LONG GENERATED ALWAYS AS (2 * qty) STORED);
INSERT INTO pos VALUES ('A', 1), ('B', 2);
INSERT INTO pos VALUES ('A', 9), ('C', 3), ('C', 9) ON CONFLICT DO NOTHING;
--> message: 1 row(s) inserted
INSERT INTO pos VALUES ('D', 4), ('A', 10), ('B', 1)
    ON CONFLICT (sym) DO UPDATE SET qty = pos.qty + excluded.qty WHERE excluded.twice > pos.twice;
--> message: 2 row(s) inserted
SELECT * FROM pos;
--> A | 11 | 22
--> B | 2 | 4
--> C | 3 | 6
--> D | 4 | 8

INSERT INTO pos VALUES ('A', 1), ('A', 2) ON CONFLICT (sym) DO UPDATE SET qty = excluded.qty;
--> error: cannot affect a row a second time
INSERT INTO pos VALUES ('E', 1), ('E', 2) ON CONFLICT (sym) DO UPDATE SET qty = excluded.qty;
--> error: cannot affect a row a second time
INSERT INTO pos VALUES ('A', 1) ON CONFLICT (sym) DO UPDATE SET sym = 'B';
--> error: duplicate key
INSERT INTO pos VALUES ('A', 1) ON CONFLICT (sym) DO UPDATE SET qty = NULL;
--> error: cannot be NULL
INSERT INTO pos VALUES ('A', 1) ON CONFLICT (sym) DO UPDATE SET qty = qty + 1;
--> error: ambiguous
INSERT INTO pos VALUES ('A', 1) ON CONFLICT (qty) DO NOTHING;
--> error: must name the key of table 'pos', which is (sym)

-- One transaction may touch a row in statement after statement.
BEGIN;
INSERT INTO pos VALUES ('E', 1) ON CONFLICT (sym) DO UPDATE SET qty = pos.qty + excluded.qty;
INSERT INTO pos VALUES ('E', 2) ON CONFLICT (sym) DO UPDATE SET qty = pos.qty + excluded.qty;
INSERT INTO pos VALUES ('E', 3) ON CONFLICT (sym) DO UPDATE SET sym = 'F';
COMMIT;
--! restart
SELECT * FROM pos WHERE sym > 'D';
--> F | 3 | 6

CREATE TABLE loose (a INT);
INSERT INTO loose VALUES (1), (1) ON CONFLICT DO NOTHING;
--> message: 2 row(s) inserted
INSERT INTO loose VALUES (1) ON CONFLICT (a) DO NOTHING;
--> error: ON CONFLICT needs a key
