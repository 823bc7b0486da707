-- The answers after the writes of open.sql, which hold before and after the database is opened again.

SELECT count(*), sum(qty) FROM lines;
--> 3 | 7
SELECT * FROM listings ORDER BY sym;
--> BBB | 2 | NULL
--> CCC | 100 | NULL
SELECT sym, value FROM fills;
--> BBB | 35
SELECT sym, new, gone, lot, side, note, newest FROM altered;
--> AAA | 10 | NULL | 100 | buy | none | NULL
--> CCC | 40 | NULL | 100 | buy | none | NULL
--> AAA | 30 | 5 | 100 | buy | none | NULL
SELECT name, count(*) FROM names GROUP BY name ORDER BY name;
--> 10001 | 2
--> 20000 | 1
--> 20001 | 2
--> 20002 | 1
--> new | 1
SELECT name, count(*) FROM mended GROUP BY name ORDER BY name;
--> in a file | 1
--> in the manifest | 2
--> new | 1
SELECT count(*), sum(n) FROM series;
--> 9979 | 49904832
SELECT (SELECT sum(n) FROM by_hour), (SELECT sum(n) FROM by_day), (SELECT sum(n) FROM by_week), (SELECT sum(n) FROM by_month),
       (SELECT sum(n) FROM by_year);
--> 5 | 5 | 5 | 5 | -2

SELECT * FROM bars ORDER BY ts;
--> 2026-09-14T10:00 | AAA | 10 | 11 | 13
--> 2026-09-14T10:01 | BBB | 20 | 20 | 3
--> 2026-09-14T10:02 | CCC | 30 | 30 | 4
--> 2026-09-15T02:00 | AAA | 15 | 15 | 5
--> 2026-09-15T10:00 | BBB | 22 | 22 | 6
--> 2026-09-16T10:00 | AAA | 16 | 16 | 8
--> 2026-09-17T10:00 | BBB | 26 | 26 | 1
SELECT array_agg(volume ORDER BY day) FROM daily;
--> {20,11,8,1}
SELECT array_agg(move::LONG) FROM moves;
--> {NULL,2,-1,NULL,NULL,4,2,1,4}
SELECT sym, mean FROM trend WHERE mean IS NOT NULL ORDER BY sym, ts;
--> AAA | 13
--> AAA | 15.5
--> BBB | 21
--> BBB | 24
SELECT * FROM recent;
--> 2026-09-17T10:00 | 1
SELECT array_agg(qty) FROM paused;
--> {20,11,8,1}

SELECT * FROM by_sector ORDER BY sector;
--> Banking | 36
--> Mining | 4
SELECT sym, px FROM last_prices ORDER BY sym;
--> AAA | 16
--> BBB | 26
--> CCC | 30
SELECT * FROM ranking;
--> BBB | 10 | 3 | 68
--> AAA | 26 | 5 | 64
--> CCC | 4 | 1 | 30
SELECT array_agg(qty) FROM running;
--> {1,3,13,16,20,25,31,39,40}
SELECT array_agg(qty) FROM new_york;
--> {25,6,8,1}
SELECT array_agg(qty) FROM gapless WHERE sym = 'BBB';
--> {3,6,0,1}
SELECT * FROM sizes ORDER BY size;
--> large | 36
--> small | 4

SELECT sym, leader.qty, follower.qty FROM leader, follower;
--> AAA | 23 | 23
SELECT taken, qty FROM volumes;
--> 2026-09-20T12:00 | 30
--> 2026-09-20T12:00 | 26
--> 2026-09-20T12:30 | 30
SELECT array_agg(qty) FROM days;
--> {20,11,8,1}

SELECT sym, n, qty, high, d1, notes FROM stats ORDER BY sym;
--> AAA | 7 | 41 | 20 | 5 | b/a/a/é/a/c
--> BBB | 4 | 14 | 54 | 4 | z/y/x/w
SELECT count(*) FROM (SELECT * FROM stats INTERSECT SELECT * FROM stats_of_all_trades);
--> 2
SELECT span, syms, n FROM odd_keys WHERE day = '2026-09-14' ORDER BY 1, 2;
--> 00:00:00 | {AAA} | 1
--> 00:00:00 | {BBB} | 1
--> 01:00:00 | {AAA} | 3
SELECT size, ending FROM joined WHERE ts = '2026-09-14';
--> 325001 | M!

-- The values came a second time, so the counts are those of seeing each once.
SELECT n = (SELECT approx_count_distinct(text) FROM numbers), abs(middle - 2500) < 25 FROM estimates;
--> true | true
SELECT n = (SELECT approx_count_distinct(n) FROM numbers), abs(middle - 2500) < 25 FROM merged WHERE size = 'many';
--> true | true
SELECT max(n), max(middle), approx_count_distinct_merge(longs), approx_percentile_merge(spread, 1) FROM merged WHERE size = 'few';
--> 9 | 5 | 9 | 9
