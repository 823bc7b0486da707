package io.kdb.sql.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.kdb.api.Appender;
import io.kdb.api.Database;
import io.kdb.api.Result;
import io.kdb.api.Session;
import io.kdb.api.Settings;
import io.kdb.sql.window.NaiveWindow.Place;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Random windows against {@link NaiveWindow}, over enough rows for several parts: busy and thin symbols, equal times,
 * NULLs, late rows in overlapping segments and in tails, and deleted rows.
 */
class WindowModelTest {
    private static final int ROWS = 90_000;
    private static final int LONG_RUN = 180_000;
    private static final int SECONDS = 4 * 86_400;

    /** Most queries keep one row in this many, which leaves the engine its parts and spares the model. */
    private static final int THINNING = 20;

    private static final int CHECKED_ROWS = 100;
    private static final int CHECKED_WIDE_ROWS = 5;

    private record Call(String sql, Function<Place, Object> value) {}

    private static final List<Call> CALLS = List.of(
            new Call("row_number()", at -> at.row() + 1),
            new Call("rank()", at -> at.firstPeer() + 1),
            new Call("dense_rank()", Place::denseRank),
            new Call(
                    "lag(px, 3, -1)",
                    at -> at.at(-3) == null ? (Double) (-1.0) : at.at(-3).px()),
            new Call(
                    "lead(sym, 5000)",
                    at -> at.at(5000) == null ? null : at.at(5000).sym()),
            new Call("first_value(id)", at -> nth(at.frame(), 0, Tick::id)),
            new Call("last_value(sym)", at -> nth(at.frame().reversed(), 0, Tick::sym)),
            new Call("nth_value(px, 2) IGNORE NULLS", at -> nth(at.prices(), 1, px -> px)),
            new Call("last_value(px) IGNORE NULLS", at -> nth(at.prices().reversed(), 0, px -> px)),
            new Call("count(*)", at -> at.frame().size()),
            new Call("count(px)", at -> at.prices().size()),
            new Call("sum(qty)", at -> at.quantities().boxed().reduce(Long::sum).orElse(null)),
            new Call(
                    "max(qty)", at -> at.quantities().boxed().max(Long::compare).orElse(null)),
            new Call("min(px)", at -> at.prices().stream().min(Double::compare).orElse(null)),
            new Call("sum(px)", at -> at.prices().stream().reduce(Double::sum).orElse(null)),
            new Call(
                    "sum(qty::DECIMAL(9,0))",
                    at -> at.quantities().boxed().reduce(Long::sum).orElse(null)),
            new Call("median(px)", at -> NaiveAggregates.median(at.prices())),
            new Call(
                    "quantile(qty, 0.9)",
                    at -> NaiveAggregates.quantile(at.quantities().boxed(), 0.9)),
            new Call(
                    "quantile(sym, 0.3)",
                    at -> NaiveAggregates.quantile(at.frame().stream().map(Tick::sym), 0.3)),
            new Call("approx_percentile(px, 0.25, 5)", at -> NaiveAggregates.quantile(at.prices().stream(), 0.25)),
            new Call(
                    "count(DISTINCT sym) FILTER (WHERE venue = 1)",
                    at -> at.frame().stream()
                            .filter(tick -> tick.venue() == 1 && tick.sym() != null)
                            .map(Tick::sym)
                            .distinct()
                            .count()),
            new Call(
                    "approx_count_distinct(qty)",
                    at -> at.quantities().distinct().count()),
            new Call(
                    "sum(DISTINCT px)",
                    at -> at.prices().stream().distinct().reduce(Double::sum).orElse(null)),
            new Call(
                    "avg(DISTINCT qty)",
                    at -> at.quantities().findAny().isEmpty()
                            ? null
                            : at.quantities().distinct().average().orElseThrow()),
            new Call("twap(px, ts)", at -> NaiveAggregates.twap(at.frame())),
            new Call("stddev(px + 1e12)", at -> NaiveAggregates.deviation(at.frame())),
            new Call("corr(px, qty)", at -> NaiveAggregates.correlation(at.frame())),
            new Call("first(px)", at -> nth(at.frame(), 0, Tick::px)),
            new Call("last_not_null(px)", at -> nth(at.prices().reversed(), 0, px -> px)),
            new Call("last(id)", at -> nth(at.frame().reversed(), 0, Tick::id)),
            new Call(
                    "first(qty) FILTER (WHERE venue = 1)",
                    at -> nth(
                            at.frame().stream()
                                    .filter(tick -> tick.venue() == 1)
                                    .toList(),
                            0,
                            Tick::qty)));

    private static final List<Tick> TICKS = new ArrayList<>();

    private static Database database;
    private static Session session;

    @BeforeAll
    static void load() {
        database = Database.temporary(Settings.defaults());
        session = database.session();
        session.execute(
                        "CREATE TABLE t (id LONG, ts TIMESTAMP, sym SYMBOL, venue LONG, px DOUBLE, qty LONG) TIMESERIES(ts)")
                .close();
        Random random = new Random(1);
        for (int commit = 1; commit <= 3; commit++) {
            try (Appender out = session.appender("t")) {
                while (TICKS.size() < ROWS / 3 * commit) {
                    append(out, tick(random, TICKS.size()));
                }
                out.commit();
            }
            if (commit < 3) {
                database.checkpoint();
            }
        }
        session.execute("DELETE FROM t WHERE id % 41 = 0 AND id > 60000").close();
        TICKS.removeIf(tick -> tick.id() % 41 == 0 && tick.id() > 60_000);
    }

    @AfterAll
    static void close() {
        session.close();
        database.close();
    }

    static IntStream seeds() {
        return IntStream.range(0, 8);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void callsAgreeWithTheirDefinitions(int seed) {
        Random random = new Random(seed * 7919L);
        NaiveWindow window = new NaiveWindow(random, seed);
        List<Call> calls = IntStream.range(0, CALLS.size())
                .filter(i -> (i + seed) % 4 == 0)
                .mapToObj(CALLS::get)
                .toList();
        Map<Long, Place> places = window.places(TICKS.stream()
                .filter(tick -> tick.second() >= 600 && tick.id() % THINNING == 0)
                .toList());
        String sql = "SELECT id%s FROM t WHERE ts >= '1970-01-01T00:10' AND id %% %d = 0 WINDOW w AS (%s)"
                .formatted(
                        calls.stream().map(call -> ", " + call.sql + " OVER w").collect(Collectors.joining()),
                        THINNING,
                        window.sql());
        int checked = window.hasWideFrames() ? CHECKED_WIDE_ROWS : CHECKED_ROWS;
        try (Result rows = session.execute(sql)) {
            while (rows.next()) {
                Place place = Objects.requireNonNull(places.remove(rows.getLong(0)));
                if (random.nextInt(ROWS / THINNING) < checked
                        || (place.rows().size() < 50 && random.nextInt(40) == 0)) {
                    for (int i = 0; i < calls.size(); i++) {
                        expect(rows.getObject(i + 1), calls.get(i).value.apply(place), calls.get(i).sql + " in " + sql);
                    }
                }
            }
        }
        assertThat(places).as(sql).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aRankLimitKeepsTheFirstRows(int seed) {
        Random random = new Random(seed * 104_729L);
        NaiveWindow window = new NaiveWindow(random, seed + 1);
        Call rank = CALLS.get(seed % 4 % 3);
        int limit = 1 + random.nextInt(seed % 2 == 0 ? 5 : 300);
        Set<String> wanted = new HashSet<>();
        int thinning = seed == 2 ? 1 : THINNING;
        List<Tick> ticks =
                TICKS.stream().filter(tick -> tick.id() % thinning == 0).toList();
        window.places(ticks).forEach((id, place) -> {
            if ((int) rank.value.apply(place) <= limit) {
                wanted.add(id + " is " + rank.value.apply(place));
            }
        });
        String sql = "SELECT id, %s OVER (%s) AS r FROM t %s QUALIFY r <= %d"
                .formatted(rank.sql, window.sql(), thinning == 1 ? "" : "WHERE id % " + thinning + " = 0", limit);
        try (Result rows = session.execute(sql)) {
            while (rows.next()) {
                assertThat(wanted.remove(rows.getLong(0) + " is " + rows.getLong(1)))
                        .as(sql)
                        .isTrue();
            }
        }
        assertThat(wanted).as(sql).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"stddev(x)", "corr(x, i)", "sum(DISTINCT x)", "twap(x, to_timestamp(i))", "median(x)"})
    void aValueThatHasLeftTheFrameLeavesNoTrace(String call) {
        String sql = """
                SELECT count(*) FROM (
                  SELECT i, %s OVER w AS hurt, %s OVER w AS clean
                  FROM (VALUES (1, 1e300, 0), (2, 'Infinity'::DOUBLE, 0), (3, 'NaN'::DOUBLE, 0),
                    (4, 0.1, 0.1), (5, 0.7, 0.7), (6, 0.2, 0.2), (7, 0.4, 0.4), (8, 0.3, 0.3)) v(i, x, y)
                  WINDOW w AS (ORDER BY i ROWS 2 PRECEDING))
                WHERE i >= 6 AND hurt = clean""".formatted(call, call.replace("x", "y::DOUBLE"));
        assertThat(count(session, sql)).isEqualTo(3);
    }

    @Test
    void aMovingSumOfDistinctValuesMayNotOverflow() {
        String sql =
                "SELECT sum(DISTINCT x) OVER (ORDER BY x ROWS 1 PRECEDING) FROM (VALUES (1), (9223372036854775807)) v(x)";
        assertThatThrownBy(() -> count(session, sql)).hasMessageContaining("out of range for LONG");
    }

    @Test
    void aWindowOverTheKeyHoldsOnlyItsLookBack() {
        String sql = """
                SELECT count(a + b + c + d + e) FROM (
                  SELECT lag(id, 2, 0) OVER w AS a, sum(id) OVER (w ROWS 9 PRECEDING) AS b, cumsum(id) OVER w AS c,
                    first_value(id) OVER w AS d, ema(id, 1) OVER w AS e
                  FROM big WINDOW w AS (PARTITION BY sym ORDER BY ts))""";
        try (Database small = Database.temporary(Settings.defaults().withMaxResultMemory(2 << 20));
                Session own = small.session()) {
            own.execute("CREATE TABLE big (ts TIMESTAMP, sym SYMBOL, id LONG) TIMESERIES(ts)")
                    .close();
            try (Appender out = own.appender("big")) {
                for (int row = 0; row < LONG_RUN; row++) {
                    out.setTimestamp(0, row * 1_000_000_000L);
                    out.setString(1, "A");
                    out.setLong(2, row);
                    out.endRow();
                }
                out.commit();
            }
            assertThat(count(own, sql)).isEqualTo(LONG_RUN);
            assertThatThrownBy(() -> count(own, sql.replace("ORDER BY ts", "ORDER BY id")))
                    .hasMessageContaining("max_result_memory");
        }
    }

    private static long count(Session own, String sql) {
        try (Result rows = own.execute(sql)) {
            rows.next();
            return rows.getLong(0);
        }
    }

    private static Tick tick(Random random, int id) {
        long second = random.nextInt(10) == 0 && id > ROWS / 2
                ? random.nextInt(SECONDS / 4, SECONDS)
                : (long) id * SECONDS / ROWS;
        int symbol = (int) Math.pow(2_000, Math.pow(random.nextDouble(), 2));
        return new Tick(
                id,
                second / 10 * 10,
                symbol == 7 ? null : "S" + symbol,
                random.nextInt(5),
                random.nextInt(20) == 0 && id > ROWS / 3 ? null : (Double) (random.nextInt(4_000) / 4.0),
                random.nextInt(1_000) == 0 ? null : (Long) (long) random.nextInt(500));
    }

    private static void append(Appender out, Tick tick) {
        out.setLong(0, tick.id());
        out.setTimestamp(1, tick.second() * 1_000_000_000L);
        out.setString(2, tick.sym());
        out.setLong(3, tick.venue());
        out.setObject(4, tick.px());
        out.setObject(5, tick.qty());
        out.endRow();
        TICKS.add(tick);
    }

    private static <T> Object nth(List<T> items, int index, Function<T, Object> value) {
        return index < items.size() ? value.apply(items.get(index)) : null;
    }

    private static void expect(Object actual, Object wanted, String what) {
        if (actual instanceof Number got && wanted instanceof Number number) {
            assertThat(got.doubleValue()).as(what).isCloseTo(number.doubleValue(), within(1e-6));
        } else {
            assertThat(actual).as(what).isEqualTo(wanted);
        }
    }
}
