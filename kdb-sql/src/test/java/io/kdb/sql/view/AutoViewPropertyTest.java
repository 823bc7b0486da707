package io.kdb.sql.view;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Views with REFRESH AUTO equal their queries after any writes to any of their tables. */
class AutoViewPropertyTest {
    private static final String BY_KEY = " OVER (PARTITION BY sym ORDER BY ts)";

    /** These give the rows of equal time in no particular order. */
    static final List<String> LOOSE = List.of(
            "SELECT date_trunc('day', t.ts) AS day, s.sector, sum(t.qty) AS qty FROM ticks t JOIN sectors s ON s.sym = t.sym GROUP BY 1, 2",
            "SELECT t.ts, t.sym, s.sector FROM ticks t LEFT JOIN sectors s ON s.sym = t.sym",
            "SELECT s.sym, s.sector, t.ts, t.qty FROM ticks t RIGHT JOIN sectors s ON s.sym = t.sym",
            "SELECT s.sym AS listed, t.sym, t.ts FROM ticks t FULL JOIN sectors s ON s.sym = t.sym AND t.qty > 3",
            "SELECT t.ts, t.sym, q.bid FROM ticks t JOIN quotes q ON q.sym = t.sym AND q.ts = date_trunc('day', t.ts)",
            "SELECT a.ts, a.sym, b.qty FROM ticks a JOIN ticks b ON a.ts = b.ts AND a.buyer = b.buyer",
            "SELECT t.ts, t.sym, q.bid FROM ticks t LEFT JOIN quotes q ON q.ts = t.ts - INTERVAL '1 hour'",
            "SELECT ts, sym, px FROM ticks UNION ALL SELECT ts, sym, bid FROM quotes",
            "SELECT ts, sym, count(*) AS n FROM (SELECT ts, sym FROM ticks UNION ALL SELECT ts, sym FROM quotes) GROUP BY 1, 2",
            "SELECT sym FROM ticks EXCEPT SELECT sym FROM sectors",
            "SELECT DISTINCT buyer, sym FROM ticks",
            "SELECT sym, sum(qty) AS qty FROM ticks GROUP BY sym",
            "SELECT count(*) AS n, max(px) AS high FROM ticks",
            "SELECT * FROM ticks LATEST ON ts PARTITION BY sym",
            "SELECT buyer, px FROM ticks LATEST ON ts PARTITION BY buyer",
            "SELECT ts, sym, last(px) AS px FROM ticks SAMPLE BY 6h FILL(PREV)",
            "SELECT ts, sym, sum(qty) AS qty FROM ticks SAMPLE BY 1d ALIGN TO CALENDAR TIME ZONE 'Asia/Kathmandu'",
            "SELECT ts, sum(qty) AS qty FROM ticks SAMPLE BY 5h ALIGN TO FIRST OBSERVATION",
            "SELECT date_trunc('week', ts) AS week, sum(qty) AS qty FROM ticks GROUP BY 1",
            "SELECT ts, sym, cumsum(sum(qty))" + BY_KEY + " AS total FROM ticks SAMPLE BY 1d",
            "SELECT ts, sym FROM ticks WHERE sym IN (SELECT sym FROM sectors WHERE sector = 'x')",
            "SELECT ts, sym, (SELECT max(bid) FROM quotes q WHERE q.sym = t.sym) AS best FROM ticks t",
            "SELECT * FROM sectors WHERE sector <> 'y'");

    private static final List<String> ORDERED = List.of(
            "SELECT ts, buyer, sym, px FROM ticks",
            "SELECT t.ts, t.sym, t.px, q.bid FROM ticks t ASOF JOIN quotes q ON (sym)",
            "SELECT t.ts, t.sym, q.bid FROM ticks t LT JOIN quotes q ON (sym) TOLERANCE 5h",
            "SELECT t.ts, t.sym, sum(q.bid) AS bids FROM ticks t WINDOW JOIN quotes q ON (sym) RANGE BETWEEN 3 hours PRECEDING AND 2 hours FOLLOWING",
            "SELECT ts, sym, cumsum(qty)" + BY_KEY + " AS total, ema(px, 3)" + BY_KEY + " AS e FROM ticks",
            "SELECT ts, sym, rsi(px, 3)" + BY_KEY + " AS r, rank() OVER (ORDER BY ts) AS place FROM ticks",
            "SELECT ts, sym, lead(px)" + BY_KEY + " AS next FROM ticks",
            "SELECT ts, sym, qty / sum(qty) OVER (PARTITION BY to_date(ts)) AS share FROM ticks",
            "SELECT sym, sum(qty) AS qty FROM ticks GROUP BY sym ORDER BY qty DESC, sym LIMIT 2",
            "SELECT ts, px FROM ticks ORDER BY ts DESC LIMIT 5");

    static final List<String> QUERIES =
            Stream.concat(LOOSE.stream(), ORDERED.stream()).toList();

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("kdb.seeds", 4));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyViewEqualsItsQuery(long seed, @TempDir Path directory) throws IOException {
        Random random = new Random(seed);
        try (ViewDatabase database = ViewDatabase.tiny(directory.resolve("first"), false)) {
            database.run(
                    "CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL, buyer SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY");
            database.run("CREATE TABLE quotes (ts TIMESTAMP, sym SYMBOL, bid DOUBLE) TIMESERIES(ts) PARTITION BY DAY");
            database.run("CREATE TABLE sectors (sym SYMBOL, sector SYMBOL)");
            for (int i = 0; i < QUERIES.size(); i++) {
                database.run(write(random));
                database.run("CREATE MATERIALIZED VIEW v" + i + " REFRESH AUTO AS " + QUERIES.get(i));
            }
            for (int step = 0; step < 30; step++) {
                random.ints(1 + random.nextInt(3)).forEach(_ -> database.run(write(random)));
                if (random.nextInt(10) == 0) {
                    database.crash(directory.resolve("after-" + step));
                }
                assertAllEqual(database);
            }
            assertThat(database.rows("SELECT * FROM materialized_views() WHERE view_status <> 'valid'"))
                    .isEmpty();
        }
    }

    private static void assertAllEqual(ViewDatabase database) {
        for (int i = 0; i < QUERIES.size(); i++) {
            if (i < LOOSE.size()) {
                database.assertEqualsQuery("v" + i, QUERIES.get(i));
            } else {
                database.assertEqualsQueryInOrder("v" + i, QUERIES.get(i));
            }
        }
    }

    static String write(Random random) {
        String row = " WHERE sym = " + symbol(random) + " AND ts >= " + time(random) + " AND ts < " + time(random);
        String sector = "'" + (char) ('x' + random.nextInt(3)) + "'";
        return switch (random.nextInt(14)) {
            case 0, 1, 2 ->
                "INSERT INTO quotes VALUES (%s, %s, %s)".formatted(time(random), symbol(random), random.nextInt(50));
            case 3, 4 -> "INSERT INTO sectors VALUES (%s, %s)".formatted(symbol(random), sector);
            case 5 -> "UPDATE sectors SET sector = " + sector + " WHERE sym = " + symbol(random);
            case 6 -> "DELETE FROM sectors WHERE sector = " + sector;
            case 7 -> "DELETE FROM " + (random.nextBoolean() ? "ticks" : "quotes") + row;
            case 8 -> "UPDATE ticks SET px = px + 1, buyer = 'b" + random.nextInt(3) + "'" + row;
            default ->
                Stream.generate(() -> tick(random))
                        .limit(random.nextInt(8) == 0 ? 20 : 1)
                        .collect(Collectors.joining(", ", "INSERT INTO ticks VALUES ", ""));
        };
    }

    private static String tick(Random random) {
        return "(%s, %s, 'b%s', %s, %s)"
                .formatted(time(random), symbol(random), random.nextInt(3), random.nextInt(50), 1 + random.nextInt(9));
    }

    private static String time(Random random) {
        return "'" + Instant.parse("2026-09-12T00:00:00Z").plus(Duration.ofHours(random.nextInt(96))) + "'";
    }

    private static String symbol(Random random) {
        return random.nextInt(12) == 0 ? "NULL" : "'" + (char) ('A' + random.nextInt(4)) + "'";
    }
}
