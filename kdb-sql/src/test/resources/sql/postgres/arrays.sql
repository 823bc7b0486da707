CREATE TABLE t (id INT, sym SYMBOL, px DOUBLE);
INSERT INTO t VALUES (2, 'b', NULL), (1, 'a', 1.5), (3, 'b', 2.5);

SELECT ARRAY[1, 2.5], '{a, "b c",NULL,"NULL"}'::TEXT[], ARRAY[]::INT[], '{1}'::_int8, ARRAY[1, 2]::TEXT[];
--> types: DOUBLE[] | STRING[] | INT[] | LONG[] | STRING[]
--> {1.0,2.5} | {a,"b c",NULL,"NULL"} | {} | {1} | {1,2}
SELECT a[0], a[2], a[4], a[2:3], a[:2], a[2:], a[3:2], a[NULL] FROM (SELECT ARRAY[7, 8, 9] a);
--> NULL | 8 | NULL | {8,9} | {7,8} | {8,9} | {} | NULL
SELECT ARRAY(SELECT id FROM t), ARRAY(SELECT id FROM t ORDER BY id DESC), ARRAY(SELECT id FROM t WHERE FALSE);
--> {2,1,3} | {3,2,1} | {}
SELECT id, ARRAY(SELECT u.id FROM t u WHERE u.sym = t.sym) FROM t;
--> 2 | {2,3}
--> 1 | {1}
--> 3 | {2,3}
SELECT array_agg(px), array_agg(DISTINCT sym ORDER BY sym DESC), array_agg(id) FILTER (WHERE id > 5) FROM t;
--> {NULL,1.5,2.5} | {b,a} | NULL
SELECT array_agg(id) OVER (ORDER BY id) FROM t ORDER BY id;
--> {1}
--> {1,2}
--> {1,2,3}
SELECT ARRAY[sym] AS a, count(*) FROM t GROUP BY a ORDER BY a DESC;
--> {b} | 2
--> {a} | 1
SELECT count(*) FROM t a JOIN t b ON ARRAY[a.sym] = ARRAY[b.sym];
--> 5

SELECT id = ANY ('{1,5}'), sym <> ALL ('{a}'), id < ANY (ARRAY[id, px]), id >= ALL (ARRAY[id, px]) FROM t;
--> false | true | NULL | NULL
--> true | false | true | false
--> false | true | false | true
SELECT NULL = ANY ('{}'::INT[]), 1 = ALL ('{}'::INT[]), 1 = ANY (ARRAY[2, NULL]), 1 = ANY (NULL);
--> false | true | NULL | NULL
SELECT 'abc' LIKE ANY (ARRAY['x%', 'a%']), 'abc' NOT ILIKE ALL ('{A%}'), 'abc' ~ ANY ('{^x}'), 'bc' LIKE ANY (SELECT sym || '%' FROM t);
--> true | false | false | true

SELECT ARRAY[1] || 2, 0 || ARRAY[1], ARRAY[1] || ARRAY[2], array_prepend(1, ARRAY[2]), array_remove(ARRAY[1, NULL], NULL);
--> {1,2} | {0,1} | {1,2} | {1,2} | {1}
SELECT array_length('{}'::INT[], 1), cardinality('{}'::INT[]), array_upper(ARRAY[5, 6], 1), array_ndims(ARRAY[5]), array_position(ARRAY['a', 'b'], 'b');
--> NULL | 0 | 2 | 1 | 2
SELECT array_to_string(ARRAY[1, NULL, 2], ','), array_to_string(ARRAY[1, NULL], ',', '-'), string_to_array('a,,b', ','), string_to_array('', ',');
--> 1,2 | 1,- | {a,"",b} | {}
SELECT ARRAY[1, 2] @> '{2}', ARRAY[1, 2] <@ '{2}', ARRAY[1, 2] && ARRAY[2, 3];
--> true | false | true

SELECT ARRAY[ARRAY[1]];
--> error: an array has one dimension
SELECT '{1,'::INT[];
--> error: is not a valid array
SELECT id[1] FROM t;
--> error: a subscript needs an array
SELECT 1 = ANY (2);
--> error: ANY needs an array
SELECT 1 + ANY (ARRAY[1]);
--> error: expected BOOLEAN
CREATE TABLE stored (a INT[]);
--> error: a column cannot be of type INT[]
CREATE TABLE stored AS SELECT ARRAY[1] AS a;
--> error: cannot be of type INT[]
