package io.kdb.sql.view;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** In a random graph every view equals its query over the tables, after any writes, stops, refreshes and crashes. */
class ViewGraphPropertyTest {
    private static final int VIEWS = 10;
    private static final List<String> TABLES = List.of("t0", "t1");

    /** Each reads one or two sources with the columns ts, sym and qty, and has those columns itself. */
    private static final List<String> SHAPES = List.of(
            "SELECT ts, sym, sum(qty) AS qty FROM %s x SAMPLE BY 3h",
            "SELECT ts, sym, max(qty) AS qty FROM %s x SAMPLE BY 1d",
            "SELECT ts, sym, qty + 1 AS qty FROM %s x WHERE qty %% 3 <> 0",
            "SELECT ts, sym, sum(sum(qty)) OVER (PARTITION BY sym ORDER BY ts ROWS 2 PRECEDING) AS qty FROM %s x SAMPLE BY 6h",
            "SELECT ts, sym, sum(qty) AS qty FROM (SELECT * FROM %s x UNION ALL SELECT * FROM %s y ORDER BY ts) SAMPLE BY 2h",
            "SELECT x.ts, x.sym, x.qty + coalesce(y.n, 0) AS qty FROM %s x LEFT JOIN (SELECT sym, count(*) AS n FROM %s z GROUP BY sym) y ON y.sym = x.sym ORDER BY x.ts",
            "SELECT ts, sym, sum(qty) OVER (PARTITION BY sym ORDER BY ts) AS qty FROM %s x",
            "SELECT ts, sym, max(qty) AS qty FROM %s x SAMPLE BY 6h FILL(PREV)",
            "SELECT ts, sym, qty FROM %s x WHERE ts IN (SELECT ts FROM %s y)");

    /** @param inlined the same rows, from the tables alone */
    private record Source(String name, String inlined, boolean isMaterialized) {}

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("kdb.seeds", 6));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyViewEqualsItsQuery(long seed, @TempDir Path directory) throws IOException {
        Random random = new Random(seed);
        try (ViewDatabase database = ViewDatabase.tiny(directory.resolve("first"), false)) {
            List<Source> views = createGraph(database, random);
            for (int step = 0; step < 100; step++) {
                Source view = pick(views, random);
                switch (random.nextInt(16)) {
                    case 0 -> database.run("SYSTEM STOP VIEW " + view.name);
                    case 1 -> database.run("SYSTEM START VIEW " + view.name);
                    case 2, 3 ->
                        database.rows("SELECT count(*) FROM " + view.name + ", " + pick(views, random).name + " b");
                    case 4 -> database.engine().views().doWork();
                    case 5 -> database.engine().store().checkpoint();
                    case 6 -> database.crash(directory.resolve("after-" + step));
                    case 7 -> {
                        views.forEach(each -> database.run("SYSTEM START VIEW " + each.name));
                        if (random.nextBoolean()) {
                            database.run("REFRESH MATERIALIZED VIEW " + view.name + " FULL");
                        }
                        views.reversed().forEach(each -> database.assertEqualsQuery(each.name, each.inlined));
                    }
                    default -> database.run(write(random));
                }
            }
            views.forEach(view -> database.run("SYSTEM START VIEW " + view.name));
            views.reversed().forEach(view -> database.assertEqualsQuery(view.name, view.inlined));
        }
    }

    private static List<Source> createGraph(ViewDatabase database, Random random) {
        List<Source> sources = new ArrayList<>();
        for (String table : TABLES) {
            database.run("CREATE TABLE " + table + " (ts TIMESTAMP, sym SYMBOL, qty LONG) TIMESERIES(ts)");
            sources.add(new Source(table, "SELECT * FROM " + table, false));
        }
        for (int i = 0; i < VIEWS; i++) {
            database.run(write(random));
            String shape = pick(SHAPES, random);
            Source first = pick(sources, random);
            Source second = pick(sources, random);
            boolean isMaterialized = i == 0 || random.nextInt(5) > 0;
            database.run((isMaterialized ? "CREATE MATERIALIZED VIEW v%d REFRESH AUTO AS " : "CREATE VIEW v%d AS ")
                            .formatted(i)
                    + shape.formatted(first.name, second.name));
            sources.add(new Source(
                    "v" + i, shape.formatted("(" + first.inlined + ")", "(" + second.inlined + ")"), isMaterialized));
        }
        return sources.stream().filter(Source::isMaterialized).toList();
    }

    private static String write(Random random) {
        String table = pick(TABLES, random);
        String rows = " WHERE sym = " + symbol(random) + " AND ts >= " + time(random) + " AND ts < " + time(random);
        return switch (random.nextInt(25)) {
            case 0 -> "TRUNCATE TABLE " + table;
            case 1, 2, 3 -> "DELETE FROM " + table + rows;
            case 4, 5, 6 -> "UPDATE " + table + " SET qty = qty + 1" + rows;
            default ->
                Stream.generate(() -> "(%s, %s, %s)".formatted(time(random), symbol(random), random.nextInt(9)))
                        .limit(random.nextInt(6) == 0 ? 80 : 1)
                        .collect(Collectors.joining(", ", "INSERT INTO " + table + " VALUES ", ""));
        };
    }

    private static String time(Random random) {
        return "'" + Instant.parse("2020-01-01T00:00:00Z").plus(Duration.ofHours(random.nextInt(96))) + "'";
    }

    private static String symbol(Random random) {
        return "'" + (char) ('A' + random.nextInt(3)) + "'";
    }

    private static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
