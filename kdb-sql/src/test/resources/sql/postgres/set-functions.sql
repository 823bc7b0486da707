CREATE TABLE baskets (id INT, names STRING, n INT);
INSERT INTO baskets VALUES (2, 'b,a', 2), (1, 'c', 0), (3, '', NULL), (4, NULL, 1);

SELECT * FROM unnest(ARRAY[3, NULL, 1]);
--> columns: unnest
--> 3
--> NULL
--> 1
SELECT * FROM unnest(ARRAY['a', 'b'], ARRAY[7]) WITH ORDINALITY AS u (name, n);
--> columns: name | n | ordinality
--> a | 7 | 1
--> b | NULL | 2
SELECT * FROM information_schema._pg_expandarray(ARRAY['p', 'q']);
--> columns: x | n
--> p | 1
--> q | 2
SELECT s, s[2] FROM string_to_array('a,b', ',') s;
--> {a,b} | b
SELECT count(*), sum(n), sum(ordinality) FROM generate_series(2, 10000, 2) WITH ORDINALITY g (n);
--> 5000 | 25005000 | 12502500

-- A call may read the sources before it.
SELECT id, name FROM baskets, unnest(string_to_array(names, ',')) name;
--> 2 | b
--> 2 | a
--> 1 | c
SELECT first(name), last(name) FROM baskets, unnest(string_to_array(names, ',')) name WHERE id = 2;
--> b | a
SELECT id, name, place FROM baskets LEFT JOIN LATERAL unnest(string_to_array(names, ',')) WITH ORDINALITY u (name, place) ON TRUE;
--> 2 | b | 1
--> 2 | a | 2
--> 1 | c | 1
--> 3 | NULL | NULL
--> 4 | NULL | NULL
SELECT id, i FROM baskets b JOIN generate_series(1, b.n) i ON i <> 2;
--> 2 | 1
--> 4 | 1
SELECT b.id, other.names FROM baskets b, generate_series(1, b.n) i JOIN baskets other ON other.id = i ORDER BY 1, 2;
--> 2 | b,a
--> 2 | c
--> 4 | c
SELECT id, size, same FROM baskets, length(names) size, coalesce(id) same WHERE size > 0;
--> 2 | 3 | 2
--> 1 | 1 | 1
SELECT id, (SELECT string_agg(upper(x), '+') FROM unnest(string_to_array(names, ',')) x) FROM baskets;
--> 2 | B+A
--> 1 | C
--> 3 | NULL
--> 4 | NULL
SELECT id FROM baskets WHERE EXISTS (SELECT 1 FROM generate_series(1, n) i WHERE i = id);
--> 2
SELECT * FROM baskets RIGHT JOIN generate_series(1, n) i ON TRUE;
--> error: must be an inner join or LEFT JOIN ... ON TRUE
SELECT * FROM baskets LEFT JOIN generate_series(1, n) i ON i > 1;
--> error: must be an inner join or LEFT JOIN ... ON TRUE

-- The calls of a select list run side by side.
SELECT id, unnest(string_to_array(names, ',')), generate_series(1, n) FROM baskets;
--> columns: id | unnest | generate_series
--> 2 | b | 1
--> 2 | a | 2
--> 1 | c | NULL
--> 4 | NULL | 1
SELECT count(a), count(b), sum(a), max(b) FROM (SELECT generate_series(1, 5000) a, generate_series(1, 9000) b);
--> 5000 | 9000 | 12502500 | 9000
SELECT unnest(ARRAY[5, 6]) * 10 AS v, generate_subscripts(ARRAY[5, 6], 1) ORDER BY v DESC LIMIT 1;
--> 60 | 2
SELECT DISTINCT unnest(ARRAY[2, 1, 2]) ORDER BY unnest(ARRAY[2, 1, 2]);
--> 1
--> 2
SELECT unnest(array_agg(id)), count(*) OVER () FROM baskets WHERE id < 3;
--> 2 | 1
--> 1 | 1
SELECT (keys).x, n, keys FROM (SELECT (_pg_expandarray(ARRAY[8, 9])).n, _pg_expandarray(ARRAY[8, 9]) AS keys) k;
--> 8 | 1 | (8,1)
--> 9 | 2 | (9,2)
SELECT unnest(NULL::INT[]), generate_subscripts(ARRAY[1], 2);
--> (no rows)

SELECT id FROM baskets WHERE unnest(ARRAY[1]) = id;
--> error: unnest() gives rows, so it is not allowed here
SELECT sum(generate_series(1, 2));
--> error: not allowed here
SELECT generate_series(1, generate_series(1, 2));
--> error: not allowed here
SELECT generate_series(1, n) FROM baskets GROUP BY id;
--> error: must be in GROUP BY
SELECT unnest(1);
--> error: unnest() needs an array
SELECT unnest();
--> error: takes 1 argument(s)
CREATE TABLE ticks (ts TIMESTAMP, qty INT) TIMESERIES(ts);
CREATE MATERIALIZED VIEW units AS SELECT ts, generate_series(1, qty) AS unit FROM ticks;
--> error: generate_series() is not supported
