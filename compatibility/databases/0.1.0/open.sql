-- What the database holds as it was stored, and then more writes. Each answer follows from make.sql.

SELECT id, flag, big, price, ratio, fee, wide, note, sym, time, "Select, été" FROM kinds;
--> types: INT | BOOLEAN | LONG | DOUBLE | DOUBLE | DECIMAL(10,2) | DECIMAL(38,4) | STRING | SYMBOL | TIMESTAMP | LONG
--> 1 | true | 9223372036854775807 | 101.25 | NaN | 12.34 | 1234567890123456789012345678901234.5678 | naïve 日本 🙂 | Ünï | 1969-12-31T23:59:59.999999999 | NULL
--> 2 | false | -9223372036854775807 | -0.5 | -Infinity | -0.01 | -98765432109876543210.0001 | '' | B | 2200-01-01 | NULL
--> 3 | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL
--> -2147483648 | true | 0 | 7 | 0.3333333333 | 0.00 | 1.0000 | it's | B | 2026-09-14T10:00 | NULL
--> 11 | true | 9223372036854775807 | 101.25 | NaN | 12.34 | 1234567890123456789012345678901234.5678 | naïve 日本 🙂 | Ünï+ | 1969-12-31T23:59:59.999999999 | NULL
--> 12 | false | -9223372036854775807 | -0.5 | -Infinity | -0.01 | -98765432109876543210.0001 | '' | B+ | 2200-01-01 | NULL
--> 13 | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL
--> -2147483638 | true | 0 | 7 | 0.3333333333 | 0.00 | 1.0000 | it's | B+ | 2026-09-14T10:00 | NULL
SELECT count(*) FROM kinds WHERE ratio = 1e0 / 3;
--> 2

-- Gone are 7, 1007, ..., 9007, which add up to 45070, and 8.
SELECT count(*), sum(n), min(px), max(px), min(huge), max(huge) FROM series;
--> 9989 | 49949922 | 2500 | 2503 | -9000000000000000000 | 9000000000000000001
SELECT count(*) FROM (SELECT * FROM series INTERSECT SELECT * FROM series_as_made WHERE n % 1000 <> 7 AND n <> 8);
--> 9989
SELECT n, lots FROM series WHERE sym = 'S199' AND ts BETWEEN '2026-09-01T01:00' AND '2026-09-01T01:10';
--> 3799 | 500
--> 3999 | 200
--> 4199 | 600

SELECT name FROM names;
--> 10001
--> 20000
--> 20001
SELECT name FROM mended;
--> in a file
--> in the manifest
SELECT count(*), max(ts) FROM bulk;
--> 2 | 2026-09-14T00:00:02
SELECT text FROM lookalikes;
--> KDLKDLKDLKDL
--> the next process

SHOW PARTITIONS FROM by_hour;
--> has: 2019-12-31T23
SHOW PARTITIONS FROM by_week;
--> has: 2020-W02
SHOW CREATE TABLE by_day;
--> has: PARTITION BY DAY TTL 2 DAYS
SHOW CREATE TABLE by_month;
--> has: PARTITION BY MONTH TTL 2 MONTHS
SELECT n FROM by_year;
--> 1
--> NULL
--> -5

SELECT * FROM fills;
--> 2026-09-14T10:00 | AAA | 1 | 5 | 2 | 10
--> 2026-09-14T10:00 | BBB | 2 | 6 | 4 | 24
SELECT * FROM altered;
--> columns: ts | sym | venue | new | gone | lot | rate | fee | side | note
--> 2026-09-14T10:00 | AAA | Y | 10 | NULL | 100 | 0.1 | 1.250 | buy | none
--> 2026-09-14T10:02 | AAA | X | 30 | NULL | 100 | 0.1 | 1.250 | buy | none
SELECT new FROM altered WHERE venue = 'X';
--> 30
SELECT * FROM emptied;
--> (no rows)
SELECT * FROM dropped;
--> error: does not exist
SELECT * FROM short_lived;
--> error: does not exist
SELECT count(*) FROM essays WHERE text = repeat('x', 25000);
--> 12
SELECT n FROM unbroken;
--> 2
SELECT * FROM late_counts;
--> 2026-09-14T10:00 | NEW | 2

SELECT * FROM ticks;
--> 2026-09-15T02:00 | AAA | 15 | 5
--> 2026-09-15T10:00 | BBB | 22 | 6
--> 2026-09-15T10:00:20 | BBB | 24 | 7
--> 2026-09-16T10:00 | AAA | 16 | 8
SELECT key, value FROM "large ticks";
--> BBB | 7
--> AAA | 8
SELECT cached.qty, live.qty FROM cached, live;
--> 26 | 26

SELECT * FROM bars ORDER BY ts;
--> 2026-09-14T10:00 | AAA | 10 | 12 | 3
--> 2026-09-14T10:01 | BBB | 20 | 20 | 3
--> 2026-09-14T10:02 | CCC | 30 | 30 | 4
--> 2026-09-15T02:00 | AAA | 15 | 15 | 5
--> 2026-09-15T10:00 | BBB | 22 | 24 | 13
--> 2026-09-16T10:00 | AAA | 16 | 16 | 8
SELECT array_agg(volume ORDER BY day) FROM daily;
--> {10,18,8}
SELECT array_agg(move::LONG) FROM moves;
--> {NULL,2,NULL,NULL,3,2,2,1}
SELECT sym, mean FROM trend WHERE mean IS NOT NULL ORDER BY sym, ts;
--> AAA | 13.5
--> AAA | 15.5
--> BBB | 22
SELECT array_agg(qty) FROM recent;
--> {5,13,8}
SELECT array_agg(qty) FROM paused;
--> {10,20}
--> notice: stopped

SELECT * FROM by_sector ORDER BY sector;
--> Banking | 16
--> Energy | 16
--> Mining | 4
SELECT sym, px FROM last_prices ORDER BY sym;
--> AAA | 16
--> BBB | 24
--> CCC | 30
SELECT * FROM ranking;
--> BBB | 16 | 3 | 66
--> AAA | 16 | 4 | 53
--> CCC | 4 | 1 | 30
SELECT array_agg(qty) FROM running;
--> {1,3,6,10,15,21,28,36}
SELECT * FROM new_york;
--> 2026-09-14T04:00 | 15
--> 2026-09-15T04:00 | 13
--> 2026-09-16T04:00 | 8
SELECT array_agg(qty) FROM gapless WHERE sym = 'BBB';
--> {3,13,0}
SELECT * FROM sizes ORDER BY size;
--> large | 33
--> small | 3
SELECT total FROM versions;
--> 6

-- A view with a schedule has the rows of its last refresh, and counts from that.
SELECT sym, leader.qty, follower.qty FROM leader, follower;
--> BBB | 18 | 18
SELECT * FROM unfilled;
--> (no rows)
SELECT * FROM volumes;
--> 2026-09-20T12:00 | 30
--> 2026-09-20T12:00 | 26
SELECT array_agg(qty) FROM days;
--> {10,20}
SELECT view_name, last_success_time, next_refresh_time FROM view_refreshes() WHERE view_name <> 'unfilled' ORDER BY 1;
--> days | 2026-09-20T12:00 | 2026-09-20T13:00
--> follower | 2026-09-20T12:00 | 2026-09-20T13:00
--> leader | 2026-09-20T12:00 | 2026-09-21T02:00
--> volumes | 2026-09-20T12:00 | NULL
SELECT schedule FROM view_refreshes() WHERE view_name = 'unfilled';
--> has: EVERY 1 MONTH RANDOMIZE FOR 1 HOUR

SELECT sym, n, qty, px, fee, low, open, first_px, p1, d2, notes, quantities FROM stats ORDER BY sym;
--> AAA | 6 | 34 | 55.75 | 5.25 | 8.25 | NULL | 10.5 | 11 | 3 | b/a/é/a/c | {3,7,2,11,7,4}
--> BBB | 3 | 12 | 153 | 13.00 | 49 | 50 | 50 | 50 | 2 | z/y/x | {1,5,6}
SELECT count(*) FROM (SELECT * FROM stats INTERSECT SELECT * FROM stats_of_all_trades);
--> 2

-- A stored sketch and a new one of the same values count each value once.
SELECT size, abs(approx_count_distinct_merge(longs) - 5000) < 100, abs(approx_percentile_merge(spread, 0.5) - 2500) < 25,
       approx_count_distinct_merge(reals), approx_count_distinct_merge(texts), approx_count_distinct_merge(decimals),
       approx_count_distinct_merge(spans), approx_count_distinct_merge(arrays)
FROM (SELECT * FROM sketches UNION ALL SELECT * FROM sketches_as_made) WHERE size = 'many' GROUP BY size;
--> many | true | true | 4 | 5 | 6 | 7 | 8
SELECT approx_count_distinct_merge(longs), approx_percentile_merge(spread, 0.5) FROM sketches WHERE size = 'few';
--> 9 | 5

--! login grafana only looks
SELECT count(*) FROM lines;
--> 2
DELETE FROM lines;
--> error: reader
--! login Feed battery staple
--! write early lines,sym=AAA qty=10i 1789380002000000000
--! write late lines,sym=AAA qty=20i 1789380003000000000
--! write new lines,sym=BBB qty=4i 1789380004000000000
DROP USER grafana;
--> error: admin
--! login ops correct horse
DROP USER grafana;

INSERT INTO listings VALUES ('AAA', 5, NULL);
--> error: duplicate
INSERT INTO listings VALUES ('CCC', NULL, NULL);
--> error: NULL
INSERT INTO holdings VALUES (7, 'BBB');
--> error: duplicate
INSERT INTO holdings VALUES (7, 'ZZZ');
--> error: listings
DELETE FROM listings WHERE sym = 'BBB';
--> error: holdings
INSERT INTO listings (sym) VALUES ('CCC');
DELETE FROM listings WHERE sym = 'AAA';
INSERT INTO fills VALUES ('2026-09-14T10:00', 'BBB', 2, 7, 5);

INSERT INTO altered (ts, sym, venue, new) VALUES ('2026-09-14T10:00', 'CCC', 'X', 40);
UPDATE altered SET gone = 5 WHERE new = 30;
ALTER TABLE altered ADD COLUMN newest LONG;
DELETE FROM series WHERE n % 1000 = 9;
INSERT INTO names VALUES ('2026-09-15', '10001'), ('2026-09-15', '20001'), ('2026-09-15', '20002'), ('2026-09-15', 'new');
INSERT INTO mended VALUES ('in the manifest'), ('new');

-- Each of these rows is just late enough to expire the first partition of its table.
INSERT INTO by_hour VALUES ('2020-01-01T02:30', 3);
INSERT INTO by_day VALUES ('2020-01-03T00:30', 3);
INSERT INTO by_week VALUES ('2020-01-20T00:30', 3);
INSERT INTO by_month VALUES ('2020-03-01T00:30', 3);
INSERT INTO by_year VALUES ('2022-01-01T00:30', 3);

-- Late rows for days that were dropped are merged with what the views kept.
INSERT INTO ticks VALUES ('2026-09-14T10:00:45', 'AAA', 11, 10), ('2026-09-17T10:00', 'BBB', 26, 1);
DELETE FROM ticks WHERE px = 24;
UPDATE sectors SET sector = 'Banking' WHERE sym = 'BBB';
SELECT cached.qty, live.qty FROM cached, live;
--> 26 | 30
SYSTEM START VIEW paused;
REFRESH MATERIALIZED VIEW leader;
REFRESH MATERIALIZED VIEW follower;
REFRESH MATERIALIZED VIEW volumes;
REFRESH MATERIALIZED VIEW days;
INSERT INTO trades VALUES ('2026-09-14T12:00', 'AAA', 20, 7, 0.25, 'Y', 'a', true), ('2026-09-17T10:00', 'BBB', 51, 2, 4, 'W', 'w', false);
INSERT INTO all_trades SELECT * FROM trades WHERE ts IN ('2026-09-14T12:00', '2026-09-17T10:00');
INSERT INTO sketches_to_drop SELECT ts, size, longs, spread FROM sketches_as_made;
INSERT INTO essays VALUES ('2026-09-14T23:00', '!');
INSERT INTO crowd SELECT TIMESTAMP '2026-09-15', n, text FROM numbers WHERE n BETWEEN 2001 AND 3000;
SELECT array_agg(qty) FROM recent;
--> {5,6,8,1}
ALTER TABLE ticks DROP PARTITION LIST '2026-09-15';
ALTER TABLE trades DROP PARTITION LIST '2026-09-14', '2026-09-16';
--! expire
