package io.kdb.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Holds the time joins to plain look-ups in sorted maps, over several parts with ties, late rows and quiet symbols. */
class TimeJoinModelTest {
    private static final long SECOND = 1_000_000_000L;
    private static final long DAY = 86_400 * SECOND;
    private static final long START = 20_000 * DAY;

    private static final List<Tick> TRADES = new ArrayList<>();
    private static final List<Tick> QUOTES = new ArrayList<>();
    private static Database db;
    private static Session session;

    /** The id counts arrivals. */
    private record Tick(long time, String sym, long venue, long id) {}

    /** The quotes of each key by time, and those of one time in order of arrival. */
    private record Book(Function<Tick, List<Object>> key, Map<List<Object>, NavigableMap<Long, List<Tick>>> quotes) {
        static Book of(Function<Tick, List<Object>> key, Predicate<Tick> filter) {
            return new Book(
                    key,
                    QUOTES.stream()
                            .filter(filter.and(
                                    quote -> key.apply(quote).stream().allMatch(part -> part != null)))
                            .collect(Collectors.groupingBy(
                                    key, Collectors.groupingBy(Tick::time, TreeMap::new, Collectors.toList()))));
        }

        NavigableMap<Long, List<Tick>> of(Tick trade) {
            return quotes.getOrDefault(key.apply(trade), new TreeMap<>());
        }

        Tick last(Tick trade, long shift) {
            Map.Entry<Long, List<Tick>> entry = of(trade).floorEntry(trade.time + shift);
            return entry == null ? null : entry.getValue().getLast();
        }

        List<Tick> window(Tick trade, long from, long to, boolean prevailing) {
            List<Tick> rows = new ArrayList<>();
            if (prevailing && last(trade, from) instanceof Tick before && before.time < trade.time + from) {
                rows.add(before);
            }
            of(trade)
                    .subMap(trade.time + from, true, trade.time + to, true)
                    .values()
                    .forEach(rows::addAll);
            return rows;
        }
    }

    @BeforeAll
    static void load() {
        db = Database.temporary(Settings.defaults().withThreads(3));
        session = db.session();
        Random random = new Random(20_260_914);
        for (String table : List.of("trades", "quotes")) {
            session.execute(
                    "CREATE TABLE " + table + " (ts TIMESTAMP, sym SYMBOL, venue LONG, id LONG) TIMESERIES(ts)");
        }
        // Two rounds make overlapping segments, and the third stays in the tail.
        for (int rows : new int[] {130_000, 15_000, 8_000}) {
            db.checkpoint();
            append("trades", TRADES, rows, random);
            append("quotes", QUOTES, rows * 3 / 2, random);
        }
        TRADES.sort(Comparator.comparingLong(Tick::time));
    }

    @AfterAll
    static void close() {
        db.close();
    }

    @Test
    void asofAndLtTakeTheLastQuoteOfTheirKeys() {
        Book bySymbol = Book.of(tick -> Arrays.asList(tick.sym), _ -> true);
        Book byBoth = Book.of(tick -> Arrays.asList(tick.sym, tick.venue), _ -> true);
        Book all = Book.of(_ -> List.of(), _ -> true);
        check(
                "a.id, b.id, c.id FROM trades t ASOF JOIN quotes a ON (sym) LT JOIN quotes b ON (sym, venue) ASOF JOIN quotes c",
                trade -> ids(bySymbol.last(trade, 0), byBoth.last(trade, -1), all.last(trade, 0)));
    }

    @Test
    void aRightSideMayBeFilteredShiftedOrComputedOnce() {
        Book rare = Book.of(tick -> Arrays.asList(tick.sym), quote -> quote.id % 997 == 0);
        Book book = Book.of(tick -> Arrays.asList(tick.sym), _ -> true);
        check(
                """
                a.id, b.id, c.id FROM trades t
                ASOF JOIN (SELECT * FROM quotes WHERE id % 997 = 0) a ON (sym)
                ASOF JOIN (SELECT ts - INTERVAL '10 seconds' AS ts, sym, id FROM quotes) b ON (sym)
                ASOF JOIN (SELECT * FROM quotes LIMIT 9999999) c ON (sym) TOLERANCE 3s""",
                trade -> ids(
                        rare.last(trade, 0),
                        book.last(trade, 10 * SECOND),
                        book.last(trade, 0) instanceof Tick last && trade.time - last.time <= 3 * SECOND
                                ? last
                                : null));
    }

    @Test
    void fewTradesMeetManyQuotes() {
        Book book = Book.of(tick -> Arrays.asList(tick.sym), _ -> true);
        check(
                "q.id FROM trades t ASOF JOIN quotes q ON (sym) WHERE t.id % 5000 = 0",
                trade -> trade.id % 5000 == 0 ? ids(book.last(trade, 0)) : null);
    }

    @Test
    void windowsAggregateTheirQuotes() {
        Book book = Book.of(tick -> Arrays.asList(tick.sym), _ -> true);
        check(
                """
                count(a.id), sum(a.id), first(a.id), last(a.id), count(b.id), sum(b.id), first(b.id), last(b.id) FROM trades t
                WINDOW JOIN quotes a ON (sym) RANGE BETWEEN 5 seconds PRECEDING AND 1 second FOLLOWING
                WINDOW JOIN quotes b ON (sym) RANGE BETWEEN 2s FOLLOWING AND 40s FOLLOWING EXCLUDE PREVAILING""",
                trade -> Stream.concat(
                                totals(book.window(trade, -5 * SECOND, SECOND, true)),
                                totals(book.window(trade, 2 * SECOND, 40 * SECOND, false)))
                        .toList());
    }

    @Test
    void memoryDoesNotGrowWithEitherSide() {
        try (Database tight =
                        Database.temporary(Settings.defaults().withThreads(2).withMaxResultMemory(2 << 20));
                Session own = tight.session()) {
            own.execute("CREATE TABLE t (ts TIMESTAMP, k LONG, n LONG) TIMESERIES(ts)");
            own.execute(
                    "INSERT INTO t SELECT TIMESTAMP '2026-01-01' + n * INTERVAL '1 second', n % 2, n FROM generate_series(1, 400000) g(n)");
            try (Result result = own.execute("SELECT count(b.n), sum(a.n - b.n) FROM t a LT JOIN t b ON (k)")) {
                assertThat(result.next()).isTrue();
                assertThat(List.of(result.getLong(0), result.getLong(1))).containsExactly(399_998L, 799_996L);
            }
            assertThatThrownBy(() -> own.execute("SELECT sum(b.n) FROM t a LT JOIN (SELECT * FROM t LIMIT 399999) b"))
                    .hasMessageContaining("max_result_memory");
        }
    }

    private static void append(String table, List<Tick> model, int rows, Random random) {
        try (Appender appender = session.appender(table)) {
            for (int i = 0; i < rows; i++) {
                int day = random.nextInt(3) * 2;
                int symbol = (int) Math.abs(random.nextGaussian() * 6);
                boolean quiet = symbol == 3 && day > 0 && table.equals("quotes");
                String sym = symbol == 7 ? null : "S" + (quiet ? 40 : symbol);
                Tick tick = new Tick(
                        START + day * DAY + random.nextInt(20_000) * SECOND, sym, random.nextInt(3), model.size());
                model.add(tick);
                appender.setTimestamp(0, tick.time);
                appender.setString(1, tick.sym);
                appender.setLong(2, tick.venue);
                appender.setLong(3, tick.id);
                appender.endRow();
            }
            appender.commit();
        }
    }

    private static List<Long> ids(Tick... quotes) {
        return Arrays.stream(quotes)
                .map(quote -> quote == null ? null : quote.id)
                .toList();
    }

    private static Stream<Long> totals(List<Tick> rows) {
        return rows.isEmpty()
                ? Stream.of(0L, null, null, null)
                : Stream.of(
                        (long) rows.size(),
                        rows.stream().mapToLong(Tick::id).sum(),
                        rows.getFirst().id,
                        rows.getLast().id);
    }

    /** The model gives a trade's columns after its id, or null if the query leaves the trade out. */
    private static void check(String query, Function<Tick, List<Long>> model) {
        try (Result result = session.execute("SELECT t.id, " + query)) {
            for (Tick trade : TRADES) {
                List<Long> expected = model.apply(trade);
                if (expected == null) {
                    continue;
                }
                List<Long> found = new ArrayList<>();
                boolean present = result.next() && result.getLong(0) == trade.id;
                for (int column = 1; present && column <= expected.size(); column++) {
                    found.add(result.isNull(column) ? null : result.getLong(column));
                }
                if (!found.equals(expected)) {
                    assertThat(found).as("%s", trade).isEqualTo(expected);
                }
            }
            assertThat(result.next()).isFalse();
        }
    }
}
