package io.kdb.sql.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.sql.session.SqlSession;
import io.kdb.store.table.Change;
import io.kdb.store.table.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Minutes, hours and days, each made from the one before. */
class ChainTest {
    private static final String FROM_TICKS = "SELECT ts, sym, first(px) AS open, max(px) AS high, last(px) AS close,"
            + " sum(qty) AS volume FROM ticks SAMPLE BY ";
    private static final String FROM_CANDLES = "SELECT ts, sym, first(open) AS open, max(high) AS high,"
            + " last(close) AS close, sum(volume) AS volume FROM ";

    @TempDir
    Path directory;

    private ViewDatabase database;

    @BeforeEach
    void createChain() {
        database = new ViewDatabase(directory.resolve("first"), false);
        database.run("CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts)");
        database.run("CREATE MATERIALIZED VIEW m1 AS " + FROM_TICKS + "1m");
        database.run("CREATE MATERIALIZED VIEW h1 AS " + FROM_CANDLES + "m1 SAMPLE BY 1h");
        database.run("CREATE MATERIALIZED VIEW d1 AS " + FROM_CANDLES + "h1 SAMPLE BY 1d");
    }

    @AfterEach
    void close() {
        database.close();
    }

    @Test
    void aTickCostsTheSameWithTenTimesTheHistory() {
        fill("2020-01-29", "2020-01-31");
        long little = rowsReadForTick();
        fill("2020-01-02", "2020-01-28");

        assertThat(rowsReadForTick()).isEqualTo(little);
        // One symbol's minutes of the hour, its hours of the day, and the candle to replace in each view.
        assertThat(little).isLessThanOrEqualTo(60 + 24 + 3);
        assertExact();
    }

    @ParameterizedTest
    @CsvSource({"m1,h1,d1", "m1,d1,h1", "h1,m1,d1", "h1,d1,m1", "d1,m1,h1", "d1,h1,m1"})
    void stopBackfillAndStartIsExactInAnyOrder(String first, String second, String third) {
        tick("2020-01-02T10:00", 5);
        for (String view : List.of(first, second, third)) {
            database.run("SYSTEM STOP VIEW " + view);
            fill("2020-01-01", "2020-01-02");
            database.engine().views().catchUp();
        }
        for (String view : List.of(first, second, third)) {
            database.rows("SELECT * FROM d1");
            assertThat(database.notices()).singleElement().asString().contains("behind", "stopped");
            database.run("SYSTEM START VIEW " + view);
            database.run("DELETE FROM ticks WHERE px = " + (first.equals(view) ? 3 : 4));
            tick("2020-01-01T09:00", 7);
        }
        assertExact();
    }

    @Test
    void aStopOutlivesACrashAndARestart() throws IOException {
        tick("2020-01-01T10:00", 5);
        assertExact();
        database.engine().store().checkpoint();
        database.run("SYSTEM STOP VIEW h1");
        tick("2020-01-01T10:01", 7);
        database.crash(directory.resolve("second"));
        database.reopen();

        assertThat(database.rows("SELECT volume FROM d1")).containsExactly("5");
        assertThat(database.notices()).singleElement().asString().endsWith("it waits for 'h1', which is stopped");
        assertThat(database.status("d1").backlog().ranges()).isPositive();
        assertThat(database.status("d1").refreshedCommit())
                .isLessThan(database.status("d1").baseCommit());
        database.run("SYSTEM START VIEW h1");
        assertExact();
    }

    @Test
    void whatIsPendingForAStoppedViewStaysBounded() {
        database.run("SYSTEM STOP VIEW m1");
        for (int i = 0; i < 150; i++) {
            database.run("INSERT INTO ticks SELECT ts, 'A', 1, 1 FROM generate_series('2020-01-01'::timestamp,"
                    + " '2020-01-01T03:00'::timestamp, INTERVAL '1 second') g(ts)");
        }
        try (Snapshot snapshot = database.engine().store().snapshot()) {
            List<Change> pending = snapshot.table("m1").pending();
            assertThat(pending.size()).isLessThan(150);
            assertThat(pending.stream().mapToLong(Change::heapBytes).sum()).isLessThan(33 << 20);
        }
        database.run("SYSTEM START VIEW m1");
        assertExact();
    }

    @Test
    void anInvalidViewMakesThoseOnItInvalid() {
        tick("2020-01-01T10:00", 5);
        assertExact();
        tick("2020-01-01T10:00", Long.MAX_VALUE);

        assertThat(database.rows("SELECT volume FROM d1")).containsExactly("5");
        assertThat(database.notices()).singleElement().asString().contains("'d1' is invalid", "'m1'", "out of range");
        assertThat(database.rows("SELECT view_status FROM materialized_views()"))
                .containsOnly("invalid");
        assertThatThrownBy(() -> database.run("SYSTEM WAIT VIEW d1")).hasMessageContaining("would not end");
        assertThatThrownBy(() -> database.run("SYSTEM REFRESH VIEW d1"))
                .hasMessageContainingAll("'m1'", "out of range");
        database.run("DELETE FROM ticks WHERE qty > 5");
        assertExact();
        assertThat(database.rows("SELECT view_status FROM materialized_views()"))
                .containsOnly("valid");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTtlUpstreamShrinksNoSummary(boolean crashes) throws IOException {
        tick("2020-01-01T10:00", 1);
        assertExact();
        database.engine().store().checkpoint();
        // A crash loses what these do to the views, and m1 never computes their expired minutes again.
        tick("2020-01-01T10:30", 2);
        tick("2020-01-02T10:30", 4);
        tick("2020-01-09T10:30", 8);
        database.engine().views().catchUp();
        tick("2020-01-01T11:00", 16);
        database.run("ALTER MATERIALIZED VIEW m1 SET TTL 2 DAYS");
        if (crashes) {
            database.crash(directory.resolve("second"));
        }

        assertThat(database.rows("SELECT volume FROM m1")).containsExactly("8");
        assertThat(database.rows("SELECT volume FROM d1")).containsExactly("19", "4", "8");
        database.run("REFRESH MATERIALIZED VIEW h1");
        assertThat(database.rows("SELECT volume FROM h1")).containsExactly("3", "16", "4", "8");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTtlUpstreamShrinksNoViewOfAnyKind(boolean crashes) throws IOException {
        database.run("CREATE MATERIALIZED VIEW totals REFRESH AUTO AS SELECT sum(volume) AS minutes,"
                + " (SELECT sum(volume) FROM d1) AS days FROM m1");
        database.run("CREATE MATERIALIZED VIEW yearly REFRESH AUTO ON SCHEDULE EVERY 1 YEAR AS"
                + " SELECT ts, sum(volume) AS volume FROM m1 SAMPLE BY 1y");
        tick("2020-01-01T10:00", 1);
        database.run("REFRESH MATERIALIZED VIEW yearly INCREMENTAL");
        database.engine().store().checkpoint();
        tick("2020-01-01T10:30", 2);
        database.run("REFRESH MATERIALIZED VIEW yearly INCREMENTAL");
        tick("2020-01-02T10:30", 4);
        tick("2020-01-09T10:30", 8);
        database.rows("SELECT * FROM m1");
        database.run("ALTER MATERIALIZED VIEW m1 SET TTL 2 DAYS");
        if (crashes) {
            database.crash(directory.resolve("second"));
        }
        tick("2020-01-09T10:30", 16);
        database.run("REFRESH MATERIALIZED VIEW yearly INCREMENTAL");

        assertThat(database.rows("SELECT volume FROM m1")).containsExactly("24");
        assertThat(database.rows("SELECT * FROM totals")).containsExactly("31|31");
        assertThat(database.rows("SELECT volume FROM yearly")).containsExactly("31");
    }

    @Test
    void droppedTicksShrinkNoSummary() throws IOException {
        tick("2020-01-01T10:00", 1);
        tick("2020-01-02T10:00", 2);
        database.run("ALTER TABLE ticks DROP PARTITION LIST '2020-01-01'");
        tick("2020-01-01T10:00", 4);
        database.crash(directory.resolve("second"));

        assertThat(database.rows("SELECT volume FROM d1")).containsExactly("5", "2");
    }

    @Test
    void aStoppedViewExpiresNothingThatTheViewsOnItLack() {
        tick("2020-01-01T10:00", 1);
        tick("2020-01-09T10:00", 2);
        assertExact();
        database.run("SYSTEM STOP VIEW m1");
        tick("2020-01-01T10:30", 4);
        database.run("ALTER MATERIALIZED VIEW m1 SET TTL 2 DAYS");
        database.run("SYSTEM START VIEW m1");
        database.run("ALTER MATERIALIZED VIEW m1 SET TTL 2 DAYS");

        assertThat(database.rows("SELECT volume FROM m1")).containsExactly("2");
        assertThat(database.rows("SELECT volume FROM d1")).containsExactly("5", "2");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void rowsThatFullBringsBackCountOnce(boolean crashes) throws IOException {
        tick("2020-01-01T10:00", 1);
        tick("2020-03-09T10:00", 2);
        database.run("ALTER MATERIALIZED VIEW m1 SET TTL 2 DAYS");
        database.run("ALTER MATERIALIZED VIEW h1 SET TTL 2 DAYS");
        database.engine().store().checkpoint();
        database.run("REFRESH MATERIALIZED VIEW m1 FULL");
        if (crashes) {
            database.crash(directory.resolve("second"));
        }

        assertThat(database.rows("SELECT volume FROM m1")).containsExactly("2");
        database.assertEqualsQuery("d1", FROM_TICKS + "1d");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void truncateReachesTheEndOfTheChain(boolean crashes) throws IOException {
        tick("2020-01-01T10:00", 1);
        tick("2020-01-09T10:00", 2);
        database.run("ALTER MATERIALIZED VIEW m1 SET TTL 2 DAYS");
        database.engine().views().catchUp();
        database.engine().store().checkpoint();
        database.run("TRUNCATE TABLE ticks");
        tick("2020-01-01T10:00", 4);
        if (crashes) {
            database.crash(directory.resolve("second"));
        }
        assertExact();
    }

    @Test
    void aCachedViewSeesWhatReachesItsViewWithoutANewCommit() {
        tick("2020-01-01T10:00", 1);
        database.run("CREATE CACHED VIEW total AS SELECT sum(volume) AS volume FROM d1 REFRESH ON COMMIT");
        database.run("SYSTEM STOP VIEW m1");
        tick("2020-01-01T10:00", 2);
        assertThat(database.rows("SELECT * FROM total")).containsExactly("1");
        database.run("SYSTEM REFRESH VIEW m1");
        assertThat(database.rows("SELECT * FROM total")).containsExactly("3");
    }

    @Test
    void aCancelledRefreshLosesNothing() {
        database.run("SYSTEM STOP VIEW m1");
        fill("2020-01-01", "2020-01-31");
        SqlSession other = database.engine().newSession();
        CompletableFuture<?> refresh = CompletableFuture.runAsync(() -> {
            while (true) {
                other.execute("REFRESH MATERIALIZED VIEW m1", List.of());
            }
        });
        while (!refresh.isDone()) {
            database.run("SYSTEM CANCEL VIEW m1");
        }

        assertThatThrownBy(refresh::join).hasMessageContaining("cancelled");
        database.run("SYSTEM START VIEW m1");
        assertExact();
    }

    private long rowsReadForTick() {
        database.engine().views().catchUp();
        // The first tick fills the cache of the minute's states.
        tick("2020-01-31T10:30", 1);
        database.engine().views().catchUp();
        long before = rowsRead();
        tick("2020-01-31T10:30", 1);
        database.rows("SELECT * FROM d1");
        return rowsRead() - before;
    }

    private long rowsRead() {
        return List.of("m1", "h1", "d1").stream()
                .mapToLong(view -> database.status(view).rowsRead())
                .sum();
    }

    private void fill(String firstDay, String lastDay) {
        database.run(("INSERT INTO ticks SELECT ts, sym, extract(minute FROM ts), 1 FROM (VALUES ('A'), ('B')) s(sym),"
                        + " generate_series('%s'::timestamp, '%sT23:59'::timestamp, INTERVAL '1 minute') g(ts)")
                .formatted(firstDay, lastDay));
    }

    private void tick(String time, long qty) {
        database.run("INSERT INTO ticks VALUES ('" + time + "', 'A', 10, " + qty + ")");
    }

    private void assertExact() {
        database.assertEqualsQuery("d1", FROM_TICKS + "1d");
        database.assertEqualsQuery("h1", FROM_TICKS + "1h");
        database.assertEqualsQuery("m1", FROM_TICKS + "1m");
    }
}
