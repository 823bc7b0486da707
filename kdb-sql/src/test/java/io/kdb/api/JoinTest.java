package io.kdb.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.sql.rule.RuleSwitches;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Joins of tables with many batches and parts, in segments and in the tail, against a nested loop. */
class JoinTest {
    private static final int BIG_ROWS = 160_000;
    private static final long STEP_NANOS = Duration.ofSeconds(2).toNanos();
    private static final long HOUR_NANOS = Duration.ofHours(1).toNanos();

    private static final List<Row> BIG = new ArrayList<>();
    private static final List<Row> SMALL = new ArrayList<>();
    private static Database database;

    record Row(long id, String sym, Long n) {}

    @BeforeAll
    static void load() {
        Random random = new Random(7);
        for (int id = 1; id <= BIG_ROWS; id++) {
            BIG.add(randomRow(random, id, 0, 12));
        }
        for (int id = 1; id <= 24; id++) {
            SMALL.add(randomRow(random, id, 3, 20));
        }
        database = Database.temporary(Settings.defaults().withThreads(3));
        try (Session session = database.session()) {
            create(session, "big");
            create(session, "small");
            append(session, "small", SMALL);
            append(session, "big", BIG.subList(0, BIG_ROWS - 10_000));
            database.checkpoint();
            append(session, "big", BIG.subList(BIG_ROWS - 10_000, BIG_ROWS));
        }
    }

    @AfterAll
    static void close() {
        database.close();
    }

    static Stream<Arguments> conditions() {
        BiPredicate<Row, Row> sym = (b, s) -> b.sym != null && b.sym.equals(s.sym);
        BiPredicate<Row, Row> n = (b, s) -> b.n != null && b.n.equals(s.n);
        BiPredicate<Row, Row> less = (b, s) -> b.n != null && s.n != null && b.n > s.n + 5;
        return Stream.of(
                Arguments.of("b.sym = s.sym", sym),
                Arguments.of("b.n = s.n", n),
                Arguments.of("b.n * 1000000 = s.n * 1000000", n),
                Arguments.of("b.sym = s.sym AND b.n = s.n", sym.and(n)),
                Arguments.of("b.sym = s.sym AND b.n > s.n + 5", sym.and(less)),
                Arguments.of("b.n > s.n + 5", less));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("conditions")
    void everyKindGivesThePairsOfANestedLoop(String on, BiPredicate<Row, Row> matches) {
        Totals pairs = new Totals();
        Totals bigAlone = new Totals();
        Set<Row> matched = new HashSet<>();
        for (Row b : BIG) {
            long before = pairs.rows;
            for (Row s : SMALL) {
                if (matches.test(b, s)) {
                    pairs.add(b.id, s.id);
                    matched.add(s);
                }
            }
            if (pairs.rows == before) {
                bigAlone.add(b.id, 0);
            }
        }
        Totals smallAlone = new Totals();
        SMALL.stream().filter(s -> !matched.contains(s)).forEach(s -> smallAlone.add(0, s.id));

        check("big b JOIN small s ON " + on, pairs);
        check("big b LEFT JOIN small s ON " + on, pairs, bigAlone);
        check("small s LEFT JOIN big b ON " + on, pairs, smallAlone);
        check("small s FULL JOIN big b ON " + on, pairs, bigAlone, smallAlone);
    }

    @Test
    void bucketsAboveAJoinAreWholeAndInOrder() {
        Map<Long, long[]> hours = new TreeMap<>();
        for (Row b : BIG) {
            for (Row s : SMALL) {
                if (b.n != null && b.n.equals(s.n)) {
                    long[] bar = hours.computeIfAbsent(b.id * STEP_NANOS / HOUR_NANOS, _ -> new long[] {0, b.id, 0});
                    bar[0]++;
                    bar[2] = s.id;
                }
            }
        }
        assertThat(rows(
                        database,
                        "SELECT count(*), first(b.id), last(s.id) FROM big b JOIN small s USING (n) SAMPLE BY 1h"))
                .isEqualTo(hours.values().stream()
                        .map(bar -> bar[0] + " " + bar[1] + " " + bar[2])
                        .toList());
    }

    @Test
    void onlyTheHeldSideCountsAgainstTheMemoryLimit() {
        try (Database limited = Database.temporary(Settings.defaults().withMaxResultMemory(1 << 20))) {
            try (Session session = limited.session()) {
                create(session, "big");
                append(session, "big", BIG);
            }
            assertThatThrownBy(() -> rows(limited, "SELECT count(*) FROM big a JOIN big b ON a.id = b.id"))
                    .hasMessageContaining("max_result_memory");
            assertThat(rows(limited, "SELECT count(*) FROM (VALUES (1), (2)) v(id) LEFT JOIN big USING (id)"))
                    .containsExactly("2");
        }
    }

    @Test
    void aJoinThatFindsNothingForLongCanTimeOut() {
        try (Database hasty = Database.temporary(Settings.defaults().withQueryTimeout(Duration.ofMillis(100)))) {
            String sql = "SELECT count(*) FROM generate_series(1, 4000) a(x), generate_series(1, 1000000) b(y)"
                    + " WHERE x + y < 0";
            assertThatThrownBy(() -> rows(hasty, sql)).hasMessageContaining("query_timeout");
        }
    }

    @Test
    void groupingBelowAJoinCanBeSwitchedOff() {
        String sql = "SELECT s.id, sum(d.t) FROM (SELECT sym, n, sum(id) AS t FROM big GROUP BY sym, n) d"
                + " JOIN small s ON d.sym = s.sym GROUP BY s.id ORDER BY s.id";
        List<String> expected = rows(database, sql);
        assertThat(rows(database, "EXPLAIN " + sql)).anyMatch(line -> line.contains("the view grouped first"));
        System.setProperty(RuleSwitches.GROUP_BELOW_JOIN.variable(), "1");
        try {
            assertThat(rows(database, "EXPLAIN " + sql)).noneMatch(line -> line.contains("the view grouped first"));
            assertThat(rows(database, sql)).isNotEmpty().isEqualTo(expected);
        } finally {
            System.clearProperty(RuleSwitches.GROUP_BELOW_JOIN.variable());
        }
    }

    /** A count and a checksum of pairs of ids, with 0 for a side that is NULL. */
    private static final class Totals {
        long rows;
        long checksum;

        void add(long bigId, long smallId) {
            rows++;
            checksum += (bigId + 1) * (smallId + 3);
        }
    }

    /** Without the optimizer the right side is held, whatever its size. */
    private static void check(String from, Totals... parts) {
        String expected = Stream.of(parts).mapToLong(part -> part.rows).sum() + " "
                + Stream.of(parts).mapToLong(part -> part.checksum).sum();
        String sql = "SELECT count(*), sum((coalesce(b.id, 0) + 1) * (coalesce(s.id, 0) + 3)) FROM " + from;
        assertThat(rows(database, sql)).as(from).containsExactly(expected);
        assertThat(rows(database, "SET optimizer = off", sql)).as(from).containsExactly(expected);
    }

    private static Row randomRow(Random random, long id, int least, int bound) {
        return new Row(
                id,
                random.nextInt(12) == 0 ? null : "S" + random.nextInt(least, bound),
                random.nextInt(12) == 0 ? null : Long.valueOf(random.nextInt(least, bound)));
    }

    private static void create(Session session, String table) {
        session.execute("CREATE TABLE " + table + " (ts TIMESTAMP, sym SYMBOL, id LONG, n LONG) TIMESERIES(ts)")
                .close();
    }

    private static void append(Session session, String table, List<Row> rows) {
        try (Appender appender = session.appender(table)) {
            for (Row row : rows) {
                appender.setTimestamp(0, row.id * STEP_NANOS);
                appender.setString(1, row.sym);
                appender.setLong(2, row.id);
                appender.setObject(3, row.n);
                appender.endRow();
            }
            appender.commit();
        }
    }

    private static List<String> rows(Database source, String... statements) {
        List<String> rows = new ArrayList<>();
        try (Session session = source.session()) {
            for (String sql : statements) {
                try (Result result = session.execute(sql)) {
                    while (result.hasRows() && result.next()) {
                        List<String> cells = new ArrayList<>();
                        for (int column = 0; column < result.columns().size(); column++) {
                            cells.add(result.getString(column));
                        }
                        rows.add(String.join(" ", cells));
                    }
                }
            }
        }
        return rows;
    }
}
