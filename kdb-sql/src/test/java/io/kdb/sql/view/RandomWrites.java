package io.kdb.sql.view;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Statements that change the tables ticks and quotes and their dimensions: rows in order, late ones, updates and deletes. */
final class RandomWrites {
    static final List<String> TABLES = List.of(
            "CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL, buyer SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY",
            "CREATE TABLE quotes (ts TIMESTAMP, sym SYMBOL, bid DOUBLE) TIMESERIES(ts) PARTITION BY DAY",
            "CREATE TABLE sectors (sym SYMBOL, sector SYMBOL)",
            "CREATE TABLE listings (sym SYMBOL PRIMARY KEY, market STRING, lot INT)",
            "CREATE TABLE markets (market STRING PRIMARY KEY, region STRING, opened TIMESTAMP)");

    private static final Instant START = Instant.parse("2026-09-12T00:00:00Z");

    /** The hour of the last row that came in order. */
    private int clock = 48;

    String next(Random random) {
        String row = " WHERE sym = " + symbol(random) + " AND ts >= " + time(random) + " AND ts < " + time(random);
        String sector = "'" + (char) ('x' + random.nextInt(3)) + "'";
        return switch (random.nextInt(29)) {
            case 20, 21, 22, 23, 24, 25 -> ofKeyedDimension(random, sector);
            case 26 -> "UPDATE sectors SET sym = " + symbol(random) + " WHERE sector = " + sector;
            case 27 -> "UPDATE ticks SET sym = " + symbol(random) + row;
            case 28 -> "UPDATE quotes SET bid = 50 - bid" + row;
            case 0, 1, 2 ->
                "INSERT INTO quotes VALUES (%s, %s, %s)".formatted(time(random), symbol(random), random.nextInt(50));
            case 3, 4 -> "INSERT INTO sectors VALUES (%s, %s)".formatted(symbol(random), sector);
            case 5 -> "UPDATE sectors SET sector = " + sector + " WHERE sym = " + symbol(random);
            case 6 -> "DELETE FROM sectors WHERE sector = " + sector;
            case 7 -> "DELETE FROM " + (random.nextBoolean() ? "ticks" : "quotes") + row;
            case 8 -> "UPDATE ticks SET px = px + 1, buyer = 'b" + random.nextInt(3) + "'" + row;
            case 9, 10, 11, 12 -> "INSERT INTO ticks VALUES " + tick(random, now(random));
            case 13 ->
                "INSERT INTO quotes VALUES (%s, %s, %s)".formatted(now(random), symbol(random), random.nextInt(50));
            case 14 ->
                "DELETE FROM " + (random.nextBoolean() ? "ticks" : "quotes") + " WHERE "
                        + List.of("sym = " + symbol(random), "ts >= " + now(random), "ts < " + hour(random.nextInt(24)))
                                .get(random.nextInt(3));
            default ->
                Stream.generate(() -> tick(random, time(random)))
                        .limit(random.nextInt(8) == 0 ? 20 : 1)
                        .collect(Collectors.joining(", ", "INSERT INTO ticks VALUES ", ""));
        };
    }

    private String ofKeyedDimension(Random random, String region) {
        String market = "'m" + random.nextInt(3) + "'";
        String listed = "'" + (char) ('A' + random.nextInt(4)) + "'";
        return switch (random.nextInt(8)) {
            case 0 -> "UPDATE listings SET lot = " + (1 + random.nextInt(6)) + " WHERE sym = " + listed;
            case 1 -> "DELETE FROM listings WHERE sym = " + listed;
            case 2 -> "DELETE FROM markets WHERE market = " + market;
            case 3, 4 ->
                ("INSERT INTO markets VALUES (%s, %s, to_date(TIMESTAMP %s)) ON CONFLICT (market)"
                                + " DO UPDATE SET region = excluded.region, opened = excluded.opened")
                        .formatted(market, region, time(random));
            default ->
                "INSERT INTO listings VALUES (%s, %s, %s) ON CONFLICT (sym) DO UPDATE SET market = excluded.market"
                        .formatted(listed, market, 1 + random.nextInt(6));
        };
    }

    private static String tick(Random random, String time) {
        return "(%s, %s, 'b%s', %s, %s)"
                .formatted(time, symbol(random), random.nextInt(3), random.nextInt(50), 1 + random.nextInt(9));
    }

    private String now(Random random) {
        clock += random.nextInt(3);
        return hour(clock);
    }

    private String time(Random random) {
        return hour(random.nextInt(clock + 2));
    }

    static String hour(int count) {
        return "'" + START.plus(Duration.ofHours(count)) + "'";
    }

    private static String symbol(Random random) {
        return random.nextInt(12) == 0 ? "NULL" : "'" + (char) ('A' + random.nextInt(4)) + "'";
    }
}
