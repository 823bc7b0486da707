package io.kdb.sql.session;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsLast;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.sql.exec.QueryLimits;
import io.kdb.sql.parse.ParseLimits;
import io.kdb.sql.rule.RuleSwitches;
import io.kdb.sql.time.Nanos;
import io.kdb.store.StoreOptions;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import java.nio.file.Path;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The executor through SQL, on a table of several parts with late rows, deleted rows, equal times and NULLs. */
class LargeQueryTest {
    private static final int ON_TIME = 560_000;
    private static final int ROWS = 600_000;
    private static final String HEAVY_SORT = "SELECT * FROM t ORDER BY px + random()";
    private static final String MANY_GROUPS = "SELECT id, count(*) FROM t GROUP BY id";

    /** Ids count in the order of arrival. */
    private record Tick(long id, long ts, String sym, Long qty) {}

    @TempDir
    static Path directory;

    /** The live rows, in the table's order. */
    private static List<Tick> model;

    @BeforeAll
    static void load() {
        try (Engine engine = open(2, QueryLimits.defaults());
                SqlSession session = engine.newSession()) {
            session.execute(
                    "CREATE TABLE t (id LONG, ts TIMESTAMP, sym SYMBOL, qty LONG, px DOUBLE) TIMESERIES(ts)",
                    List.of());
            session.execute(insert("x / 2", 0, ON_TIME), List.of());
            session.execute("CHECKPOINT", List.of());
            session.execute(insert("x * 7919 % " + ON_TIME / 2, ON_TIME, ROWS), List.of());
            session.execute("DELETE FROM t WHERE id % 41 = 0", List.of());
        }
        model = LongStream.range(0, ROWS)
                .filter(id -> id % 41 != 0)
                .mapToObj(id -> new Tick(
                        id,
                        (id < ON_TIME ? id / 2 : id * 7919 % (ON_TIME / 2)) * Nanos.SECOND,
                        id % 23 == 0 ? null : "S" + id % 23,
                        id % 1009 == 0 ? null : id * 31 % 5003))
                .sorted(comparingLong(Tick::ts))
                .toList();
    }

    @Test
    void theDigitsAreTheSameOnAnyNumberOfThreads() {
        List<String> queries = List.of(
                "SELECT sum(px), avg(px), vwap(px, qty), first(px), last(px) FROM t",
                "SELECT sym, sum(px), vwap(px, qty) FROM t GROUP BY sym",
                "SELECT qty, avg(px) FROM t WHERE px > 100 GROUP BY qty",
                "SELECT ts, sym, sum(px) FROM t SAMPLE BY 7h",
                "SELECT ts, sum(px) FROM t SAMPLE BY 1M",
                "SELECT sum(s) FROM (SELECT ts, sym, sum(px) AS s FROM t SAMPLE BY 1h)");
        List<List<List<List<Object>>>> answers = new ArrayList<>();
        for (int threads : new int[] {1, 2, 5}) {
            try (Engine engine = open(threads, QueryLimits.defaults())) {
                answers.add(queries.stream().map(sql -> rows(engine, sql)).toList());
            }
        }
        assertThat(answers.getFirst()).noneMatch(List::isEmpty);
        assertThat(answers).containsOnly(answers.getFirst());
    }

    @Test
    void sortsAndLimitsMatchTheModel() {
        Comparator<Tick> byQty = comparing(Tick::qty, nullsLast(naturalOrder()));
        try (Engine engine = open(5, QueryLimits.defaults())) {
            assertIds(engine, "SELECT id FROM t", model.stream());
            assertIds(
                    engine,
                    "SELECT id FROM t ORDER BY ts DESC",
                    sorted(comparingLong(Tick::ts).reversed()));
            assertIds(
                    engine,
                    "SELECT id FROM t ORDER BY ts DESC LIMIT 9 OFFSET 200000",
                    sorted(comparingLong(Tick::ts).reversed()).skip(200_000).limit(9));
            assertIds(
                    engine,
                    "SELECT id FROM t ORDER BY qty LIMIT 500",
                    sorted(byQty).limit(500));
            assertIds(
                    engine,
                    "SELECT id FROM t ORDER BY qty DESC LIMIT 300 OFFSET 400",
                    sorted(byQty.reversed()).skip(400).limit(300));
            assertIds(
                    engine,
                    "SELECT id + 0 FROM (SELECT * FROM t ORDER BY qty LIMIT 70000) WHERE id % 2 = 0",
                    sorted(byQty).limit(70_000).filter(tick -> tick.id % 2 == 0));
        }
    }

    @Test
    void aSortThatDoesNotFitInMemoryGoesInWaves() {
        Comparator<Tick> order = comparing(Tick::sym, nullsLast(Comparator.<String>naturalOrder()))
                .reversed()
                .thenComparing(Tick::qty, nullsLast(naturalOrder()));
        String sql = "SELECT id FROM t ORDER BY sym DESC, qty";
        for (long bytes : new long[] {1 << 30, 16 << 20}) {
            try (Engine engine = open(2, new QueryLimits(bytes, Long.MAX_VALUE, QueryLimits.NO_TIMEOUT))) {
                assertIds(engine, sql, sorted(order));
                for (int rows : new int[] {10, 30_000, 100_000}) {
                    assertIds(engine, sql + " LIMIT " + rows, sorted(order).limit(rows));
                }
                assertRecovered(engine);
            }
        }
    }

    @Test
    void windowsOverOtherColumnsThanTheKeyMatchThePlainSort() {
        String summed = "SELECT count(w), sum(w % 1000 * (id % 97)) FROM (SELECT id, (@)::LONG AS w FROM t)";
        assertSameWithout(
                List.of(RuleSwitches.PILE_SORT, RuleSwitches.WINDOW_TOTALS),
                Stream.of(
                                "sum(id) OVER (PARTITION BY qty % 50 ORDER BY ts)",
                                "lag(id, 2) OVER (PARTITION BY id % 2, qty ORDER BY px DESC)",
                                "row_number() OVER (ORDER BY px DESC)",
                                "sum(id) OVER (PARTITION BY qty) + count(qty) OVER (PARTITION BY qty)",
                                "median(qty) FILTER (WHERE px > 9) OVER (PARTITION BY sym, id % 3)",
                                "count(*) OVER () + max(qty) OVER ()",
                                "first(id) OVER (PARTITION BY qty)")
                        .map(window -> summed.replace("@", window)));
    }

    @Test
    void groupingsAndJoinsByRangesOfKeysMatchThePlainOnes() {
        String joined = "SELECT count(*), count(a.id), count(b.id), sum(a.id % 97 * b.qty) FROM t a @ JOIN"
                + " (SELECT * FROM t WHERE sym <> 'S7' OR sym IS NULL) b ON a.sym = b.sym AND a.id = b.id + 23 * b.qty";
        assertSameWithout(
                List.of(RuleSwitches.KEY_SPLIT),
                Stream.concat(
                        Stream.of(
                                "SELECT sym, count(DISTINCT qty), median(px), first(id) FROM t GROUP BY sym ORDER BY sym",
                                "SELECT sym, qty % 7, sum(id) FROM t WHERE sym <> 'S3' GROUP BY 1, 2 ORDER BY 1, 2",
                                "SELECT count(*), count(sym) FROM (SELECT DISTINCT sym, qty FROM t)"),
                        Stream.of("INNER", "LEFT", "RIGHT").map(kind -> joined.replace("@", kind))));
    }

    @Test
    void aGroupingByTheKeyHoldsOnlySomeKeysAtATime() {
        try (Engine engine = open(1, new QueryLimits(16 << 20, Long.MAX_VALUE, QueryLimits.NO_TIMEOUT))) {
            assertThat(rows(engine, "SELECT count(*) FROM (SELECT DISTINCT sym, id FROM t)"))
                    .containsExactly(List.of((long) model.size()));
        }
    }

    @Test
    void rowsThatALimitHasOrderedAreNotSortedAgain() {
        try (Engine engine = open(1, QueryLimits.defaults())) {
            assertThat(rows(engine, "EXPLAIN SELECT px + 1 FROM (SELECT * FROM t ORDER BY qty LIMIT 3) WHERE id > 0"))
                    .filteredOn(line -> line.toString().contains("sort by"))
                    .hasSize(1);
        }
    }

    @Test
    void latestOnMatchesTheModel() {
        try (Engine engine = open(5, QueryLimits.defaults())) {
            assertIds(engine, "SELECT id FROM t LATEST ON ts PARTITION BY sym", latest(model.stream()));
            assertIds(
                    engine,
                    "SELECT id FROM t WHERE qty < 3 LATEST ON ts PARTITION BY sym",
                    latest(model.stream().filter(tick -> tick.qty != null && tick.qty < 3)));
            assertIds(
                    engine,
                    "SELECT id FROM t WHERE ts < '1970-01-03' LATEST ON ts PARTITION BY sym",
                    latest(model.stream().filter(tick -> tick.ts < 2 * Nanos.DAY)));
        }
    }

    @Test
    void nestedBucketsMatchTheModel() {
        try (Engine engine = open(5, QueryLimits.defaults())) {
            // Seven minutes divide neither an hour nor a partition.
            for (long minutes : new long[] {5, 7}) {
                Map<Long, List<Tick>> hours = new TreeMap<>();
                for (Tick tick : model) {
                    long inner = tick.ts - tick.ts % (minutes * Nanos.MINUTE);
                    hours.computeIfAbsent(inner - inner % Nanos.HOUR, _ -> new ArrayList<>())
                            .add(tick);
                }
                List<List<Object>> expected = new ArrayList<>();
                hours.forEach((hour, ticks) ->
                        expected.add(List.of(hour, ticks.getFirst().id, ticks.getLast().id, (long) ticks.size())));
                assertThat(rows(
                                engine,
                                "SELECT ts, first(o), last(c), sum(n) FROM (SELECT ts, first(id) AS o, last(id) AS c,"
                                        + " count(*) AS n FROM t SAMPLE BY " + minutes + "m) SAMPLE BY 1h"))
                        .isEqualTo(expected);
            }
        }
    }

    @Test
    void theMemoryLimitStopsAQuery() {
        try (Engine engine = open(5, new QueryLimits(4 << 20, Long.MAX_VALUE, QueryLimits.NO_TIMEOUT))) {
            for (String sql : List.of(HEAVY_SORT, MANY_GROUPS)) {
                assertThatThrownBy(() -> rows(engine, sql)).hasMessageContaining("max_result_memory allows (4 MiB)");
                assertRecovered(engine);
            }
        }
    }

    @Test
    void theGroupLimitStopsAQuery() {
        // No single part has this many groups, so only the merge can notice.
        try (Engine engine = open(5, new QueryLimits(1 << 30, 400_000, QueryLimits.NO_TIMEOUT))) {
            assertThatThrownBy(() -> rows(engine, MANY_GROUPS)).hasMessageContaining("max_groups allows (400000)");
            assertRecovered(engine);
        }
    }

    @Test
    void theTimeLimitStopsAQuery() {
        try (Engine engine = open(5, new QueryLimits(1 << 30, Long.MAX_VALUE, Nanos.SECOND))) {
            String endless = "SELECT x % 1000, count(*) FROM generate_series(1, 1000000000000000) g(x) GROUP BY 1";
            assertThatThrownBy(() -> rows(engine, endless)).hasMessageContaining("query_timeout allows (1000 ms)");
            assertThat(engine.executor().memoryInUse()).isZero();
            assertThat(rows(engine, "SELECT 1")).containsExactly(List.of(1L));
        }
    }

    @Test
    void cancellingStopsAQuery() {
        try (Engine engine = open(5, QueryLimits.defaults());
                SqlSession session = engine.newSession()) {
            for (String sql : List.of("SELECT * FROM t", HEAVY_SORT, MANY_GROUPS)) {
                try (BatchCursor cursor = ((Reply.Rows) session.execute(sql, List.of())).cursor()) {
                    assertThat(cursor.next()).isNotNull();
                    assertThat(engine.executor().memoryInUse()).isPositive();
                    session.cancel();
                    assertThatThrownBy(cursor::next).hasMessage("the query was cancelled");
                }
                assertRecovered(engine);
            }
        }
    }

    private static void assertSameWithout(List<RuleSwitches> switches, Stream<String> queries) {
        try (Engine engine = open(2, QueryLimits.defaults())) {
            queries.forEach(sql -> {
                List<List<Object>> found = rows(engine, sql);
                assertThat(engine.executor().memoryInUse()).isZero();
                switches.forEach(each -> System.setProperty(each.variable(), "1"));
                try {
                    assertThat(found).as(sql).isNotEmpty().isEqualTo(rows(engine, sql));
                } finally {
                    switches.forEach(each -> System.clearProperty(each.variable()));
                }
            });
        }
    }

    private static String insert(String second, int from, int to) {
        return "INSERT INTO t SELECT x, ((" + second + ") * 1000000)::TIMESTAMP,"
                + " CASE WHEN x % 23 > 0 THEN 'S' || x % 23 END, CASE WHEN x % 1009 > 0 THEN x * 31 % 5003 END,"
                + " (x * 17 % 9973) / 7.0 FROM generate_series(" + from + "::LONG, " + (to - 1) + ") g(x)";
    }

    private static Engine open(int threads, QueryLimits limits) {
        StoreOptions store = StoreOptions.defaults().withBackground(false);
        return Engine.open(
                directory,
                new EngineOptions(
                        threads, limits, ParseLimits.DEFAULT, ZoneOffset.UTC, InstantSource.system(), false, store));
    }

    private static Stream<Tick> sorted(Comparator<Tick> order) {
        return model.stream().sorted(order);
    }

    private static Stream<Tick> latest(Stream<Tick> ticks) {
        Map<String, Tick> last = new HashMap<>();
        ticks.forEach(tick -> last.put(tick.sym, tick));
        return last.values().stream().sorted(comparingLong(Tick::ts).thenComparingLong(Tick::id));
    }

    private static void assertIds(Engine engine, String sql, Stream<Tick> expected) {
        assertThat(rows(engine, sql).stream()
                        .mapToLong(row -> (Long) row.getFirst())
                        .toArray())
                .as(sql)
                .isEqualTo(expected.mapToLong(Tick::id).toArray());
    }

    private static void assertRecovered(Engine engine) {
        assertThat(engine.executor().memoryInUse()).isZero();
        assertThat(rows(engine, "SELECT count(id) FROM t")).containsExactly(List.of((long) model.size()));
    }

    private static List<List<Object>> rows(Engine engine, String sql) {
        List<List<Object>> rows = new ArrayList<>();
        try (SqlSession session = engine.newSession();
                BatchCursor cursor = ((Reply.Rows) session.execute(sql, List.of())).cursor()) {
            for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                for (int row = 0; row < batch.size(); row++) {
                    Object[] values = new Object[batch.columns().length];
                    for (int column = 0; column < values.length; column++) {
                        values[column] = batch.column(column).get(row);
                    }
                    rows.add(Arrays.asList(values));
                }
            }
        }
        return rows;
    }
}
