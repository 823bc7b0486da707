package io.kdb.sql.view;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.sql.view.RandomGraph.Kind;
import io.kdb.sql.view.RandomGraph.View;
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

/**
 * In a random graph every view equals its query over the tables, after any writes, stops, replacements and crashes. At
 * every step, and under retention too, a query gives the same rows with the rewrite as without.
 */
class ViewGraphPropertyTest {
    static LongStream seeds() {
        return LongStream.range(Long.getLong("kdb.firstSeed", 0), Long.getLong("kdb.seeds", 4));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyViewEqualsItsQuery(long seed, @TempDir Path directory) throws IOException {
        try (ViewDatabase database = ViewDatabase.tiny(directory.resolve("first"), false)) {
            History history = new History(database, new Random(seed), directory);
            try {
                history.play();
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("after " + String.join(";\n", history.statements), e);
            }
        }
    }

    private static final class History {
        private final ViewDatabase database;
        private final Random random;
        private final Path directory;
        private final RandomGraph graph;
        private final List<String> statements = new ArrayList<>();
        private boolean losesRows;
        private int answersFromViews;

        History(ViewDatabase database, Random random, Path directory) {
            this.database = database;
            this.random = random;
            this.directory = directory;
            graph = new RandomGraph(random);
        }

        void play() throws IOException {
            for (String table : RandomGraph.TABLES) {
                run("CREATE TABLE " + table + " (ts TIMESTAMP, sym SYMBOL, qty LONG) TIMESERIES(ts)");
                run(insert(table, 200));
            }
            for (View view : graph.views()) {
                run(write());
                run("CREATE " + view.definition(""));
            }
            steps(60);
            losesRows = true;
            steps(30);
            // Once every table has been emptied, nothing may be left of what the views kept.
            graph.materialized().forEach(view -> run("ALTER MATERIALIZED VIEW " + view.name() + " SET TTL NONE"));
            RandomGraph.TABLES.forEach(table -> run("TRUNCATE TABLE " + table));
            RandomGraph.TABLES.forEach(table -> run(insert(table, 80)));
            graph.materialized().stream()
                    .filter(view -> graph.isOutOfReach(view.name()))
                    .forEach(this::refreshFully);
            losesRows = false;
            steps(10);
            assertThat(answersFromViews).as("answers from views").isPositive();
        }

        private void steps(int count) throws IOException {
            for (int step = 0; step < count; step++) {
                step(graph.pick(graph.materialized()));
                compareRewrite();
            }
            compareViews();
        }

        private void step(View view) throws IOException {
            switch (random.nextInt(losesRows ? 26 : 20)) {
                case 0 -> run("SYSTEM STOP VIEW " + view.name());
                case 1 -> run("SYSTEM START VIEW " + view.name());
                case 2, 3 ->
                    query("SELECT count(*) FROM " + view.name() + " a UNION ALL SELECT count(*) FROM "
                            + graph.pick(graph.views()).name());
                case 4 -> {
                    statements.add("-- background work");
                    database.engine().views().doWork();
                }
                case 5 -> {
                    statements.add("-- checkpoint");
                    database.engine().store().checkpoint();
                }
                case 6 -> {
                    statements.add("-- crash");
                    database.crash(directory.resolve("after-" + statements.size()));
                }
                case 7 -> compareViews();
                case 8 -> refreshFully(view);
                case 9 -> {
                    startAll();
                    run("CREATE OR REPLACE " + graph.change(view).definition(losesRows ? " FORGET EXPIRED" : ""));
                }
                case 10 -> {
                    run("BEGIN");
                    run(insert(graph.pick(RandomGraph.TABLES), 2));
                    compareRewrite();
                    run(random.nextBoolean() ? "COMMIT" : "ROLLBACK");
                }
                case 20, 21 -> {
                    String table = graph.pick(RandomGraph.TABLES);
                    String day = "'2020-01-0" + (1 + random.nextInt(4)) + "'";
                    run("INSERT INTO " + table + " VALUES (" + day + ", 'A', 1)");
                    run("ALTER TABLE " + table + " DROP PARTITION LIST " + day);
                }
                case 22, 23, 24, 25 -> run("ALTER MATERIALIZED VIEW " + view.name() + " SET TTL 1 DAY");
                default -> run(write());
            }
        }

        private void refreshFully(View view) {
            startAll();
            run("REFRESH MATERIALIZED VIEW " + view.name() + " FULL");
        }

        private void startAll() {
            graph.materialized().forEach(view -> run("SYSTEM START VIEW " + view.name()));
        }

        /** Where rows have been lost the tables are no reference, but VERIFY still is. */
        private void compareViews() {
            startAll();
            graph.views().stream()
                    .filter(view -> view.kind().isScheduled())
                    .forEach(view -> run("REFRESH MATERIALIZED VIEW " + view.name()
                            + (view.kind() == Kind.MANUAL ? "" : " INCREMENTAL")));
            for (View view : graph.views().reversed()) {
                if (!losesRows) {
                    database.assertEqualsQuery(view.name(), graph.inlined(view.name()));
                } else if (view.kind() == Kind.AUTO || view.kind() == Kind.ON_INSERT) {
                    assertThat(query("VERIFY MATERIALIZED VIEW " + view.name())).isEmpty();
                }
            }
        }

        private void compareRewrite() {
            String table = graph.pick(RandomGraph.TABLES);
            String rows = " FROM " + table
                    + graph.pick(List.of("", " WHERE sym = 'A'", " WHERE ts >= " + time(), " WHERE sym <> 'C'"));
            for (String query : List.of(
                    "SELECT ts, sym, sum(qty)" + rows + " SAMPLE BY 1d ORDER BY ts, sym",
                    "SELECT sym, max(qty)" + rows + " GROUP BY sym ORDER BY sym",
                    "SELECT sum(qty)" + rows)) {
                List<String> wanted = database.rows(query);
                database.run("SET view_rewrite = on");
                String plan = String.join("\n", database.rows("EXPLAIN " + query));
                assertThat(database.rows(query)).as("%s%n%s", query, plan).isEqualTo(wanted);
                database.run("SET view_rewrite = off");
                answersFromViews += plan.contains("answer from materialized view") ? 1 : 0;
            }
        }

        private void run(String statement) {
            statements.add(statement);
            database.run(statement);
        }

        private List<String> query(String statement) {
            statements.add(statement);
            return database.rows(statement);
        }

        private String write() {
            String table = graph.pick(RandomGraph.TABLES);
            String rows = " WHERE sym = " + symbol() + " AND ts >= " + time() + " AND ts < " + time();
            return switch (random.nextInt(25)) {
                case 0 -> "TRUNCATE TABLE " + table;
                case 1, 2, 3 -> "DELETE FROM " + table + rows;
                case 4, 5, 6 -> "UPDATE " + table + " SET qty = qty + 1" + rows;
                default -> insert(table, random.nextInt(6) == 0 ? 80 : 1);
            };
        }

        private String insert(String table, int rows) {
            return Stream.generate(() -> "(%s, %s, %s)".formatted(time(), symbol(), random.nextInt(9)))
                    .limit(rows)
                    .collect(Collectors.joining(", ", "INSERT INTO " + table + " VALUES ", ""));
        }

        private String time() {
            return "'" + Instant.parse("2020-01-01T00:00:00Z").plus(Duration.ofHours(random.nextInt(96))) + "'";
        }

        private String symbol() {
            return "'" + (char) ('A' + random.nextInt(3)) + "'";
        }
    }
}
