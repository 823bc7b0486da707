-- Each level uses its column twice, so a rule that wrote a condition or a key out in full would never end.
CREATE TABLE t (x LONG);
INSERT INTO t VALUES (1), (-1);
CREATE VIEW doubled AS SELECT x + x AS x FROM
(SELECT x + x AS x FROM (SELECT x + x AS x FROM (SELECT x + x AS x FROM (SELECT x + x AS x FROM (SELECT x + x AS x FROM
(SELECT x + x AS x FROM (SELECT x + x AS x FROM (SELECT x + x AS x FROM (SELECT x + x AS x FROM (SELECT x + x AS x FROM
(SELECT x + x AS x FROM (SELECT x + x AS x FROM (SELECT x + x AS x FROM (SELECT x + x AS x FROM (SELECT x + x AS x FROM
(SELECT x + x AS x FROM (SELECT x + x AS x FROM (SELECT x + x AS x FROM (SELECT x + x AS x FROM (SELECT x + x AS x FROM
(SELECT x + x AS x FROM (SELECT x + x AS x FROM (SELECT x + x AS x FROM (SELECT x + x AS x FROM (SELECT x + x AS x FROM
(SELECT x + x AS x FROM (SELECT x + x AS x FROM (SELECT x + x AS x FROM (SELECT x + x AS x FROM (SELECT x + x AS x FROM
(SELECT x + x AS x FROM (SELECT x + x AS x FROM (SELECT x + x AS x FROM (SELECT x + x AS x FROM (SELECT x + x AS x FROM
(SELECT x + x AS x FROM (SELECT x + x AS x FROM (SELECT x + x AS x FROM (SELECT x + x AS x FROM (SELECT x FROM t))))))))))))))))))))))))))))))))))))))));
SELECT x FROM doubled WHERE x > 0;
--> 1099511627776
SELECT x, count(*) FROM doubled GROUP BY x ORDER BY x;
--> -1099511627776 | 1
--> 1099511627776 | 1
SELECT max(n) FROM (SELECT row_number() OVER (PARTITION BY x) AS n FROM doubled);
--> 1
