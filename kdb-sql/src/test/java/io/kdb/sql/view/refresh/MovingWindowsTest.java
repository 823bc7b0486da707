package io.kdb.sql.view.refresh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.sql.exec.QueryLimits;
import io.kdb.sql.parse.ParseLimits;
import io.kdb.sql.session.EngineOptions;
import io.kdb.sql.view.ViewDatabase;
import io.kdb.store.StoreOptions;
import java.nio.file.Path;
import java.time.InstantSource;
import java.time.ZoneOffset;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a view with moving windows reads, writes and holds. */
class MovingWindowsTest {
    private static final String BY_SYMBOL = " WINDOW w AS (PARTITION BY sym ORDER BY ts)";
    private static final String ROWS = "SELECT ts, sym, sum(qty) OVER (w ROWS 9 PRECEDING) AS v FROM ticks" + BY_SYMBOL;
    private static final String SPAN =
            "SELECT ts, sym, sum(qty) OVER (w RANGE '9 seconds' PRECEDING) AS v FROM ticks" + BY_SYMBOL;
    private static final String BUCKETS =
            "SELECT ts, sym, sum(qty) + lag(sum(qty), 2) OVER w AS v FROM ticks SAMPLE BY 5s" + BY_SYMBOL;

    @TempDir
    Path directory;

    private ViewDatabase database;

    @AfterEach
    void close() {
        database.close();
    }

    /** The table has 20,000 rows, and the counts include the view's own rows that are compared. */
    @ParameterizedTest
    @ValueSource(strings = {ROWS, SPAN, BUCKETS})
    void aTickReadsItsLookBackAndALateOneAlsoWhatItReaches(String query) {
        open(QueryLimits.defaults());
        load(4, 5_000);
        database.run("CREATE MATERIALIZED VIEW v AS " + query);

        assertThat(rowsRead("INSERT INTO ticks VALUES ('2026-09-01T01:23:20Z', 1, 5)"))
                .isBetween(9L, 25L);
        assertThat(rowsRead("INSERT INTO ticks VALUES ('2026-09-01T00:10:00.5Z', 1, 5)"))
                .isBetween(18L, 60L);
        assertThat(rowsRead("DELETE FROM ticks WHERE sym = 2 AND ts = '2026-09-01T00:20:00Z'"))
                .isBetween(18L, 60L);
        database.assertEqualsQuery("v", query);
    }

    @Test
    void furtherTicksOfABucketDoNotReadItsLookBackAgain() {
        open(QueryLimits.defaults());
        load(4, 100);
        database.run("CREATE MATERIALIZED VIEW v AS " + BUCKETS);
        String tick = "INSERT INTO ticks VALUES ('2026-09-01T00:01:40Z', 1, 5)";
        assertThat(rowsRead(tick)).isGreaterThan(10);
        assertThat(rowsRead(tick)).as("two ticks and the view's row").isEqualTo(3);

        rowsRead("UPDATE ticks SET qty = 500 WHERE sym = 1 AND ts = '2026-09-01T00:01:31Z'");
        rowsRead(tick);
        database.assertEqualsQuery("v", BUCKETS);
    }

    @Test
    void onlyTheRowsThatDifferAreWritten() {
        open(QueryLimits.defaults());
        load(4, 100);
        database.run("CREATE MATERIALIZED VIEW v AS " + ROWS);
        database.run("UPDATE ticks SET qty = 1000 WHERE sym = 1 AND ts = '2026-09-01T00:00:20Z'");
        assertThat(database.run("REFRESH MATERIALIZED VIEW v INCREMENTAL")).endsWith(" 20 row(s) changed");
        assertThat(database.run("REFRESH MATERIALIZED VIEW CONCURRENTLY v")).endsWith(" 400 row(s), 0 written");
    }

    @Test
    void lookBackReadsThatMuchMore() {
        open(QueryLimits.defaults());
        load(4, 1_000);
        database.run("CREATE MATERIALIZED VIEW v LOOKBACK '5 minutes' AS " + ROWS);
        assertThat(rowsRead("INSERT INTO ticks VALUES ('2026-09-01T00:16:40Z', 1, 5)"))
                .isBetween(300L, 330L);
        database.assertEqualsQueryInOrder("v", ROWS);
    }

    @Test
    void refreshingARangeDoesNotHideAPendingDelete() {
        open(QueryLimits.defaults());
        load(4, 100);
        database.run("ALTER TABLE ticks SET KEY (qty)");
        database.run("CREATE MATERIALIZED VIEW v AS " + ROWS);
        database.run("DELETE FROM ticks WHERE sym = 1 AND ts = '2026-09-01T00:00:20Z'");
        assertThat(database.run("REFRESH MATERIALIZED VIEW v RANGE FROM '2026-09-01' TO '2026-09-01T00:00:20Z'"))
                .contains("refreshed: 83 row(s)");
        database.assertEqualsQueryInOrder("v", ROWS);
    }

    /** More rows than a slice has, also at one instant, in the table and in what is kept of a dropped partition. */
    @ParameterizedTest
    @ValueSource(
            strings = {ROWS, SPAN, "SELECT ts, sym, lag(sum(qty)) OVER w AS v FROM ticks GROUP BY ts, sym" + BY_SYMBOL})
    void aLargeViewIsSweptInSlices(String query) {
        open(QueryLimits.defaults());
        load(2, 80_000);
        database.run(
                "INSERT INTO ticks SELECT '2026-09-02'::TIMESTAMP, n % 2, n % 89 FROM generate_series(1, 70000) g(n)");
        database.run("CREATE MATERIALIZED VIEW v AS " + query);
        assertSameTotals(query);

        String late = " VALUES ('2026-09-02T00:00:01Z', 0, 7), ('2026-09-01T12:00:00.5Z', 1, 7)";
        database.run("CREATE TABLE forever TIMESERIES(ts) AS SELECT * FROM ticks");
        database.run("ALTER TABLE ticks DROP PARTITION LIST '2026-09-01'");
        database.run("INSERT INTO ticks" + late);
        database.run("INSERT INTO forever" + late);
        assertSameTotals(query.replace("ticks", "forever"));
        assertThat(database.run("REFRESH MATERIALIZED VIEW CONCURRENTLY v")).endsWith(" 0 written");

        database.run("REFRESH MATERIALIZED VIEW v FULL");
        database.run("DELETE FROM ticks WHERE qty > 0");
        assertSameTotals(query);
    }

    @ParameterizedTest
    @ValueSource(strings = {ROWS, BUCKETS})
    void aViewIsBuiltAndChangedUnderASmallMemoryLimit(String query) {
        open(new QueryLimits(1 << 20, 2_000, QueryLimits.NO_TIMEOUT));
        load(4, 15_000);
        database.run("CREATE MATERIALIZED VIEW v AS " + query);
        database.run("INSERT INTO ticks SELECT ts, sym, 3 FROM ticks WHERE ts < '2026-09-01T03:00'");
        database.run("REFRESH MATERIALIZED VIEW v INCREMENTAL");
        database.close();
        database = new ViewDatabase(directory, false);
        assertSameTotals(query);
    }

    @Test
    void theViewsOwnTtlLeavesJustTheLookBack() {
        open(QueryLimits.defaults());
        load(4, 100);
        database.run("INSERT INTO ticks VALUES ('2026-09-10', 0, 1)");
        database.run("CREATE MATERIALIZED VIEW v AS " + ROWS);
        String last = database.rows("SELECT sum(qty) + 1 FROM ticks WHERE sym = 1 AND ts > '2026-09-01T00:01:30Z'")
                .getFirst();
        database.run("ALTER TABLE ticks DROP PARTITION LIST '2026-09-01'");
        database.run("ALTER MATERIALIZED VIEW v SET TTL 2 DAYS");
        database.reopen();
        assertThat(database.rows("SELECT rows, retained_states FROM materialized_views()"))
                .containsExactly("1|36");
        database.run("INSERT INTO ticks VALUES ('2026-09-10', 1, 1)");
        assertThat(database.rows("SELECT v FROM v WHERE sym = 1")).containsExactly(last);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            ema(qty, 5) OVER w ; ema() is not supported (it depends on every earlier row)
            rsi(qty, 5) ; rsi() is not supported (it depends on every earlier row)
            atr(qty, qty, qty, 5) OVER w ; atr() is not supported (it depends on every earlier row)
            cumsum(qty) OVER w ; cumsum() is not supported (it depends on every earlier row)
            row_number() OVER w ; row_number() is not supported (it depends on every earlier row)
            1 + rank() OVER w ; rank() is not supported (it depends on every earlier row)
            lead(qty) OVER w ; lead() is not supported (it reads later rows)
            lag(qty, -1) OVER w ; lag() with a negative distance is not supported (it reads later rows)
            lag(qty) IGNORE NULLS OVER w ; lag() with IGNORE NULLS is not supported
            first_value(qty) OVER (w ROWS 2 PRECEDING) ; first_value() is not supported
            sum(qty) OVER (w ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING) ; FOLLOWING is not supported (it reads later rows)
            sum(qty) OVER (w RANGE BETWEEN CURRENT ROW AND '1 day' FOLLOWING) ; FOLLOWING is not supported
            sum(qty) OVER w ; a window without a frame
            sum(qty) OVER () ; a window without a frame
            sum(qty) OVER (w ROWS UNBOUNDED PRECEDING) ; a window without a frame, or from UNBOUNDED PRECEDING,
            lag(qty) OVER w + lag(qty) OVER (ORDER BY ts) ; every window must PARTITION BY the same column
            lag(qty) OVER (PARTITION BY sym, qty ORDER BY ts) ; every window must PARTITION BY the same column
            lag(qty) OVER (PARTITION BY to_date(ts) ORDER BY ts) ; every window must PARTITION BY the same column
            lag(qty) OVER (ORDER BY qty) ; every window must ORDER BY the view's time, 'ts'
            lag(qty) OVER (ORDER BY ts DESC) ; every window must ORDER BY the view's time
            lag(qty) OVER (ORDER BY ts, qty) ; every window must ORDER BY the view's time
            lag(qty) OVER (PARTITION BY sym) ; every window must ORDER BY the view's time
            lag(random()) OVER w ; random() is not supported
            lag(qty) OVER (PARTITION BY now() ORDER BY ts) ; now() is not supported
            """)
    void refusesWithTheReason(String call, String reason) {
        open(QueryLimits.defaults());
        assertThatThrownBy(() -> database.run(
                        "CREATE MATERIALIZED VIEW v AS SELECT ts, sym, " + call + " AS x FROM ticks" + BY_SYMBOL))
                .hasMessageStartingWith("materialized view 'v' cannot be refreshed partition by partition: " + reason);
    }

    private void open(QueryLimits limits) {
        database = new ViewDatabase(
                directory,
                new EngineOptions(
                        2,
                        limits,
                        ParseLimits.DEFAULT,
                        ZoneOffset.UTC,
                        InstantSource.system(),
                        false,
                        StoreOptions.defaults()));
        database.run("CREATE TABLE ticks (ts TIMESTAMP, sym LONG, qty LONG) TIMESERIES(ts) PARTITION BY DAY");
        database.run("ALTER TABLE ticks SET KEY (sym)");
    }

    /** A tick a second for each symbol. */
    private void load(int symbols, int seconds) {
        database.run(
                "INSERT INTO ticks SELECT '2026-09-01'::TIMESTAMP + n / " + symbols + " * INTERVAL '1 second', n % "
                        + symbols + ", n % 97 FROM generate_series(0, " + (symbols * seconds - 1) + ") g(n)");
    }

    private void assertSameTotals(String query) {
        String totals = "SELECT count(*), count(v), sum(v), sum(v % 1009 * (sym + 1)), max(ts) FROM ";
        database.engine().views().catchUp();
        assertThat(database.rows(totals + "v")).isEqualTo(database.rows(totals + "(" + query + ")"));
    }

    private long rowsRead(String write) {
        long before = database.status("v").rowsRead();
        database.run(write);
        database.engine().views().doWork();
        return database.status("v").rowsRead() - before;
    }
}
