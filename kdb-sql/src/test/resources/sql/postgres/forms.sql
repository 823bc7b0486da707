CREATE TABLE t (id INT, px DOUBLE, written STRING);
INSERT INTO t VALUES (1, 1.23456789, '1.234567'), (2, NULL, NULL);

SELECT E'a\x41', $$it's$$, $x$a$$b$x$, N'abc';
--> aA | it's | a$$b | abc
SELECT 'abc' OPERATOR(pg_catalog.~) '^(a.*)$' COLLATE pg_catalog.default, 'abc' ~~ 'a%', 'abc' !~~ 'a%', 'abc' ~~* 'A%', 'abc' !~~* 'A%';
--> true | true | false | true | false
SELECT 'abc' SIMILAR TO '%(b|d)%', 'abc' NOT SIMILAR TO 'a_', 'abc' SIMILAR TO 'a.c', 'ab' SIMILAR TO 'a#%' ESCAPE '#', '_' SIMILAR TO '[[:alpha:]_]';
--> true | true | false | false | true
SELECT ~5, ~5 & 3, ~1 + 1;
--> -6 | 2 | -3

SELECT 'abcdef'::VARCHAR(3), 'abc'::"char", 123::CHAR(2), 'abc'::VARCHAR;
--> abc | a | 12 | abc
SELECT round(px::DECIMAL, 6), round(written::NUMERIC, 5), round(id::NUMERIC / 3, 5), 0.1::NUMERIC + 0.2::NUMERIC = 0.3 FROM t WHERE id = 1;
--> 1.234568 | 1.23457 | 0.33333 | true
SELECT text(1), int8('3'), date(TIMESTAMP '2026-01-02 03:00');
--> types: STRING | LONG | DATE
--> 1 | 3 | 2026-01-02

SELECT format('%s.%I = %L, %%', 'a', 'B c', 'it''s'), format('%2$s%1$3s', 1, 2), format('%L', NULL), quote_ident('select'), quote_ident('px');
--> a."B c" = 'it''s', % | 2  1 | NULL | "select" | px
SELECT format('%s %s', 1);
--> error: needs value 2
SELECT parse_ident('"A b".C'), json_build_object('a', 1, 'b', 'x"', 'c', NULL);
--> {"A b",c} | {"a" : 1, "b" : "x\"", "c" : null}

SELECT EXISTS (SELECT FROM t), EXISTS (SELECT FROM t WHERE id > 2), ROW(1, 2) = ROW(1, 2);
--> true | false | true
SELECT a.id, c.id FROM t a LEFT JOIN t b JOIN t c ON c.id = b.id AND c.id = 2 ON b.id = a.id;
--> 1 | NULL
--> 2 | 2
SELECT a.id, c.id FROM ((t a JOIN t b USING (id)) LEFT JOIN t c ON c.id = a.id + 1);
--> 1 | 2
--> 2 | NULL
SELECT sum(id) FROM t HAVING count(1) > 0;
--> 3
SELECT 1 FROM t HAVING count(1) > 2;
--> (no rows)
SELECT (SELECT count(*) FROM t TABLESAMPLE SYSTEM (100)), (SELECT count(*) FROM t AS u TABLESAMPLE BERNOULLI (0));
--> 2 | 0
SELECT * FROM t TABLESAMPLE SYSTEM (101);
--> error: a percentage from 0 to 100
EXPLAIN (COSTS OFF, VERBOSE, FORMAT TEXT) SELECT * FROM t;
--> has: scan t
EXPLAIN (FORMAT JSON) SELECT * FROM t;
--> error: only the format TEXT

-- How a dashboard finds the schemas of its search path.
SELECT CASE WHEN trim(s[i]) = '"$user"' THEN 'me' ELSE trim(s[i]) END
FROM generate_series(array_lower(string_to_array('"$user", public', ','), 1), array_upper(string_to_array('"$user", public', ','), 1)) AS i,
  string_to_array('"$user", public', ',') s;
--> (any order)
--> me
--> public
