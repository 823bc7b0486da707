package io.kdb.sql.view;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.sql.exec.QueryLimits;
import io.kdb.sql.parse.ParseLimits;
import io.kdb.sql.session.EngineOptions;
import io.kdb.store.StoreOptions;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The pause of a view while its table is loaded, and reads that do not wait for a view. */
class BulkLoadTest {
    private final AtomicReference<Instant> now = new AtomicReference<>(Instant.parse("2026-09-10T10:00:00Z"));

    @TempDir
    Path directory;

    private ViewDatabase database;

    @AfterEach
    void close() {
        database.close();
    }

    @ParameterizedTest
    @CsvSource({
        "100000, 1, 0, true",
        "10000, 10, 100, true",
        "99999, 1, 0, false",
        "9999, 12, 0, false",
        "10000, 12, 120, false"
    })
    void pausesForEnoughLargeCommitsInOneSecond(int rows, int commits, int gapMillis, boolean pauses) {
        open(false, false);
        for (int i = 0; i < commits; i++) {
            pass(gapMillis);
            insert(rows);
        }
        assertThat(refreshes()).isEqualTo(!pauses);
    }

    @Test
    void endsAfterAQuietTimeThatSmallCommitsDoNotBreak() {
        open(false, false);
        insert(100_000);
        pass(299);
        insert(1);
        assertThat(refreshes()).isFalse();
        pass(1);
        assertThat(refreshes()).isTrue();
        insert(1);
        assertThat(refreshes()).isTrue();
    }

    @Test
    void lastsWhileARequestRunsButNotBeyondTwoMinutes() {
        open(false, false);
        try (WriteRequest _ = database.engine().views().writeRequest()) {
            insert(100_000);
            pass(119_999);
            assertThat(database.rows("SELECT lag_ms FROM materialized_views()")).containsExactly("119999");
            assertThat(refreshes()).isFalse();
            pass(1);
            assertThat(refreshes()).isTrue();
            insert(10_000);
            pass(1_000);
            assertThat(refreshes()).isFalse();
        }
        assertThat(refreshes()).isTrue();
    }

    @Test
    void holdsUpNeitherAReaderNorAnotherTable() {
        open(false, false);
        database.run("CREATE TABLE other (ts TIMESTAMP) TIMESERIES(ts)");
        database.run("CREATE MATERIALIZED VIEW w AS SELECT ts, count(*) AS n FROM other SAMPLE BY 1d");
        insert(100_000);
        database.run("INSERT INTO other VALUES ('2026-09-10')");
        assertThat(refreshes()).isFalse();
        assertThat(database.status("w").rows()).isOne();
        assertThat(database.rows("SELECT n FROM v")).containsExactly("100000");
        assertThat(database.notices()).isEmpty();
    }

    @Test
    @Timeout(60)
    void theBackgroundThreadWakesWhenTheLoadIsOver() throws InterruptedException {
        open(true, false);
        Semaphore published = new Semaphore(0);
        database.engine().store().onPublish(published::release);
        insert(100_000);
        insert(100_000);
        assertThat(database.status("v").rows()).isZero();
        pass(300);
        while (database.status("v").rows() == 0) {
            published.acquire();
        }
        assertThat(database.rows("SELECT n FROM v")).containsExactly("200000");
    }

    @Test
    void aSnapshotReadDoesNotWaitButEndsThePause() {
        open(false, true);
        insert(100_000);
        assertThat(database.rows("SELECT n FROM v")).isEmpty();
        assertThat(database.notices()).isEmpty();
        assertThat(refreshes()).isTrue();
        assertThat(database.rows("SELECT n FROM v")).containsExactly("100000");
        insert(10_000);
        assertThat(refreshes()).as("paused again").isFalse();
    }

    @Test
    void aSnapshotReadOfAnInvalidViewSaysSo() {
        open(false, true);
        database.run(
                "CREATE MATERIALIZED VIEW bad AS SELECT ts, sum(qty * 9223372036854775807) AS n FROM ticks SAMPLE BY 1d");
        insert(2);
        database.engine().views().doWork();
        assertThat(database.rows("SELECT n FROM bad")).isEmpty();
        assertThat(database.notices()).singleElement().asString().contains("'bad' is invalid", "behind 'ticks'");
    }

    private void open(boolean background, boolean snapshotReads) {
        InstantSource clock = now::get;
        // The larger commits go straight to segments, and the smaller ones through the log.
        StoreOptions store = StoreOptions.defaults().withClock(clock).withCommitBytes(1 << 20);
        database = new ViewDatabase(
                directory,
                new EngineOptions(
                        2,
                        QueryLimits.defaults(),
                        ParseLimits.DEFAULT,
                        ZoneOffset.UTC,
                        clock,
                        background,
                        store,
                        snapshotReads,
                        Long.MAX_VALUE,
                        1,
                        null));
        database.run("CREATE TABLE ticks (ts TIMESTAMP, qty LONG) TIMESERIES(ts)");
        database.run("CREATE MATERIALIZED VIEW v AS SELECT ts, count(*) AS n FROM ticks SAMPLE BY 1d");
    }

    private void insert(int rows) {
        database.run("INSERT INTO ticks SELECT '2026-09-10'::TIMESTAMP, n FROM generate_series(1, " + rows + ") g(n)");
    }

    private void pass(int millis) {
        now.set(now.get().plusMillis(millis));
    }

    /** Whether a turn of the background thread brings the view up to date. */
    private boolean refreshes() {
        database.engine().views().doWork();
        return database.status("v").backlog().ranges() == 0;
    }
}
