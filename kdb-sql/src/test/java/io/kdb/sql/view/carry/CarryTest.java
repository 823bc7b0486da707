package io.kdb.sql.view.carry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.sql.view.ViewDatabase;
import io.kdb.sql.view.region.Walk;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What running windows and fills read, which must not grow with the history. */
class CarryTest {
    private static final Instant END = Instant.parse("2026-09-14T12:00:00Z");
    private static final String BY_KEY = " OVER (PARTITION BY sym ORDER BY ts)";
    private static final String EMA = "SELECT ts, sym, ema(px, 20)" + BY_KEY + " AS e FROM ticks";
    private static final String CANDLES = "SELECT ts, sym, last(px) AS c, sum(qty) AS v FROM ticks SAMPLE BY 1m ";

    @TempDir
    Path directory;

    static Stream<String> queries() {
        return Stream.of(
                EMA,
                "SELECT ts, sym, rsi(px, 14) OVER w AS r, atr(px + 1, px - 1, px, 14) OVER w AS a, cumsum(px) OVER w AS s,"
                        + " vwap(px, qty) OVER w AS v, row_number() OVER w AS n, sma(px, 20) OVER w AS m, lag(px) OVER w AS l"
                        + " FROM ticks WINDOW w AS (PARTITION BY sym ORDER BY ts)",
                "SELECT ts, sym, vwap(px, qty) OVER (PARTITION BY sym, date_trunc('day', ts) ORDER BY ts) AS v FROM ticks",
                "SELECT ts, sym, ema(last(px), 5)" + BY_KEY + " AS e FROM ticks SAMPLE BY 1m",
                "SELECT ts, sym, ema(e, 9)" + BY_KEY + " AS signal FROM (" + EMA + ")",
                "SELECT ts, sym, ema(c, 9)" + BY_KEY + " AS e FROM minutes",
                "SELECT t.ts, t.sym, cumsum(t.qty * s.lot) OVER (PARTITION BY t.sym ORDER BY t.ts) AS s"
                        + " FROM ticks t JOIN lots s ON s.sym = t.sym",
                CANDLES + "FILL(NULL)",
                CANDLES + "FILL(PREV, 0)",
                CANDLES + "FILL(LINEAR)",
                CANDLES + "FROM '2026-09-01' TO '2026-09-14T13:00' FILL(PREV)",
                "SELECT ts, last(px) AS c FROM ticks SAMPLE BY 1m FILL(PREV)",
                "SELECT ts, sym, ema(last(px), 5)" + BY_KEY + " AS e FROM ticks SAMPLE BY 1m FILL(PREV)");
    }

    @ParameterizedTest
    @MethodSource("queries")
    void aTickReadsNoMoreWithTenTimesTheHistory(String query) {
        List<Long> few = readsOfTicks(query, 600);
        List<Long> many = readsOfTicks(query, 6_000);
        for (int tick = 0; tick < few.size(); tick++) {
            assertThat(many.get(tick)).as("tick %s of %s", tick, many).isLessThanOrEqualTo(few.get(tick));
        }
        assertThat(many).allMatch(rows -> rows < 100);
    }

    private List<Long> readsOfTicks(String query, int history) {
        try (ViewDatabase database = withHistory(history)) {
            addOtherSources(database);
            create(database, query);
            List<Long> reads = new ArrayList<>();
            // The next tick, one of the same time, one in that bucket, one after a gap, and another key's in that
            // bucket.
            for (String tick : List.of(tick(1, "S0"), tick(1, "S0"), tick(2, "S0"), tick(200, "S1"), tick(201, "S2"))) {
                reads.add(rowsRead(database, tick));
            }
            database.assertEqualsQuery("v", query);
            return reads;
        }
    }

    @ParameterizedTest
    @MethodSource("queries")
    void aCorrectionReadsFromShortlyBeforeIt(String query) {
        try (ViewDatabase database = withHistory(6_000)) {
            addOtherSources(database);
            create(database, query);
            assertThat(rowsRead(database, tick(-300, "S1"))).isLessThan(300);
            database.assertEqualsQuery("v", query);
        }
    }

    @Test
    void aNewKeyDoesNotDragOthersThroughTheHistory() {
        String query = CANDLES + "FILL(PREV)";
        try (ViewDatabase database = withHistory(6_000)) {
            create(database, query);
            database.run(tick(70, "S0"));
            assertThat(rowsRead(database, tick(71, "new"))).isLessThan(100);
            database.assertEqualsQuery("v", query);
        }
    }

    @Test
    void partitionsThatDoNotFitInMemoryAreStillRight() {
        String query =
                "SELECT ts, sym, cumsum(px) OVER (PARTITION BY epoch_ns(ts) / 10000000000 % 120000 ORDER BY ts) AS s FROM ticks";
        try (ViewDatabase database = withHistory(5 * Walk.MAX_ROWS)) {
            create(database, query);
            database.run(tick(10, "S0"));
            assertThat(differences(database, query)).isEmpty();
        }
    }

    @Test
    void aRestartCostsOneReadOfTheKey() {
        try (ViewDatabase database = withHistory(3_000)) {
            create(database, EMA);
            database.reopen();
            assertThat(rowsRead(database, tick(1, "S0"))).isBetween(1_000L, 1_010L);
            assertThat(rowsRead(database, tick(2, "S0"))).isLessThan(5);
            database.assertEqualsQueryInOrder("v", EMA);
        }
    }

    @Test
    void aMovingFrameReadsOnlyItsLookBackAfterARestart() {
        String query = "SELECT ts, sym, sum(qty) OVER (PARTITION BY sym ORDER BY ts ROWS 9 PRECEDING) AS s"
                + " FROM (SELECT * FROM ticks UNION ALL SELECT * FROM ticks WHERE qty = 1)";
        try (ViewDatabase database = withHistory(6_000)) {
            create(database, query);
            database.reopen();
            assertThat(rowsRead(database, tick(1, "S0"))).isLessThan(100);
            database.assertEqualsQuery("v", query);
        }
    }

    @Test
    void aBuildOfManySlicesReadsItsTableAboutOnce() {
        String query = "SELECT ts, sym, ema(px, 20) OVER w AS e, cumsum(px) OVER w AS s, sma(px, 300) OVER w AS m"
                + " FROM ticks WINDOW w AS (PARTITION BY sym ORDER BY ts)";
        int history = 4 * Walk.MAX_ROWS;
        try (ViewDatabase database = withHistory(history)) {
            create(database, query);
            assertThat(database.status("v").rowsRead()).isLessThan(2L * history);
            assertThat(rowsRead(database, tick(1, "S0"))).isLessThan(5);
            assertThat(differences(database, query)).isEmpty();
        }
    }

    @ParameterizedTest
    @MethodSource("oneOfEachKind")
    void aLoadReadsNoMoreForTheLoadsBeforeIt(String query) {
        try (ViewDatabase database = withHistory(30)) {
            create(database, query);
            List<Long> reads = new ArrayList<>();
            for (int day = 1; day <= 5; day++) {
                reads.add(rowsRead(
                        database,
                        "INSERT INTO ticks SELECT TIMESTAMP '" + END.plus(Duration.ofDays(day))
                                + "' + n * INTERVAL '1 second',"
                                + " 'S' || n % 3, n % 97, 1 FROM generate_series(1, 80000) AS g(n)"));
            }
            assertThat(reads.getLast()).as("%s", reads).isLessThanOrEqualTo(reads.get(1) * 11 / 10);
            assertThat(differences(database, query)).isEmpty();
        }
    }

    @Test
    void aFillOfManySlicesKeepsItsNeighbours() {
        String query = "SELECT ts, sym, last(px) AS c, sum(qty) AS v FROM ticks SAMPLE BY 1s FILL(LINEAR, PREV)";
        try (ViewDatabase database = withHistory(30)) {
            database.run(tick(-200_000, "S0"));
            database.run(tick(-150_000, "S1"));
            create(database, query);
            assertThat(differences(database, query)).isEmpty();
        }
    }

    @Test
    void aFailedRefreshLeavesNoStateBehind() {
        String query = "SELECT ts, sym, cumsum(qty)" + BY_KEY + " AS total FROM ticks";
        try (ViewDatabase database = withHistory(30)) {
            create(database, query);
            database.run(tick(1, "S0"));
            database.run("INSERT INTO ticks VALUES ('" + END.plusSeconds(2) + "', 'S0', 1, " + Long.MAX_VALUE + ")");
            assertThatThrownBy(() -> database.run("REFRESH MATERIALIZED VIEW v INCREMENTAL"))
                    .hasMessageContaining("out of range");
            database.run("DELETE FROM ticks WHERE qty > 100");
            database.run("REFRESH MATERIALIZED VIEW v INCREMENTAL");
            database.assertEqualsQueryInOrder("v", query);
        }
    }

    @Test
    void aStrayTimeDoesNotFillTheDisk() {
        String query = CANDLES + "FILL(PREV)";
        try (ViewDatabase database = withHistory(30)) {
            create(database, query);
            database.run("INSERT INTO ticks VALUES ('2126-09-14', 'S0', 1, 1)");
            assertThatThrownBy(() -> database.run("REFRESH MATERIALIZED VIEW v INCREMENTAL"))
                    .hasMessageContaining("look for a row with a stray time");
            database.run("DELETE FROM ticks WHERE ts IN '2126'");
            database.run("REFRESH MATERIALIZED VIEW v INCREMENTAL");
            database.assertEqualsQuery("v", query);
        }
    }

    @ParameterizedTest
    @MethodSource("oneOfEachKind")
    void anEmptiedTableStartsAnew(String query) {
        try (ViewDatabase database = withHistory(30)) {
            create(database, query);
            database.run("TRUNCATE TABLE ticks");
            database.run(tick(100, "S0"));
            database.assertEqualsQuery("v", query);
        }
    }

    static Stream<String> oneOfEachKind() {
        return Stream.of(EMA, CANDLES + "FILL(PREV)");
    }

    /** Three symbols take turns, a tick every ten seconds up to the end. */
    private ViewDatabase withHistory(int ticks) {
        ViewDatabase database = new ViewDatabase(directory.resolve("of-" + ticks), false);
        database.run(
                "CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY");
        database.run("INSERT INTO ticks SELECT TIMESTAMP '" + END + "' - n * INTERVAL '10 seconds', 'S' || n % 3,"
                + " 100 + n % 97 / 7.0::DOUBLE, 1 + n % 5 FROM generate_series(0, " + (ticks - 1) + ") AS g(n)");
        return database;
    }

    private static void addOtherSources(ViewDatabase database) {
        database.run("CREATE TABLE lots (sym SYMBOL, lot LONG)");
        database.run("INSERT INTO lots VALUES ('S0', 1), ('S1', 10), ('S2', 100)");
        database.run("CREATE MATERIALIZED VIEW minutes AS " + CANDLES);
    }

    private static void create(ViewDatabase database, String query) {
        database.run("CREATE MATERIALIZED VIEW v REFRESH AUTO AS " + query);
        database.rows("SELECT count(*) FROM v");
    }

    private static String tick(int seconds, String symbol) {
        return "INSERT INTO ticks VALUES ('" + END.plusSeconds(seconds) + "', '" + symbol + "', 101.1, 3)";
    }

    private static long rowsRead(ViewDatabase database, String write) {
        long before = database.status("v").rowsRead();
        database.run(write);
        database.run("SYSTEM WAIT VIEW v");
        return database.status("v").rowsRead() - before;
    }

    private static List<String> differences(ViewDatabase database, String query) {
        return database.rows(
                "(SELECT * FROM v EXCEPT " + query + ") UNION ALL (" + query + " EXCEPT SELECT * FROM v) LIMIT 3");
    }
}
