package io.kdb.sql.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.store.Store;
import io.kdb.store.StoreOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Schedules on a simulated clock, which starts on Monday 14 September 2026 at 10:20. */
class ScheduledViewsTest {
    private static final String TOTAL = " AS SELECT sum(qty) AS qty FROM ticks";
    private static final String SNAPSHOT = " AS SELECT now() AS taken, sum(qty) AS qty FROM ticks";
    private static final String DAYS = " AS SELECT ts, sum(qty) AS qty FROM ticks SAMPLE BY 1d";

    private final AtomicReference<Instant> now = new AtomicReference<>(Instant.parse("2026-09-14T10:20:00Z"));

    @TempDir
    private Path scratch;

    private ViewDatabase db;

    @BeforeEach
    void open() {
        InstantSource clock = now::get;
        db = new ViewDatabase(
                scratch.resolve("db"),
                StoreOptions.defaults().withBackground(false).withClock(clock),
                false,
                clock);
        db.run("CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL, qty LONG, note STRING) TIMESERIES(ts)");
        tick(1);
    }

    @AfterEach
    void close() {
        db.close();
    }

    @ParameterizedTest
    @CsvSource({
        "EVERY 30 MINUTE, 2026-09-14T10:30",
        "EVERY 1 DAY, 2026-09-15T00:00",
        "EVERY 1 DAY OFFSET 2 HOUR, 2026-09-15T02:00",
        "EVERY 1 DAY OFFSET 11 HOURS, 2026-09-14T11:00",
        "EVERY 1 WEEK OFFSET 4 DAYS, 2026-09-18T00:00",
        "EVERY 1 MONTH OFFSET 5 DAYS, 2026-10-06T00:00",
        "EVERY 1 YEAR OFFSET 3 MONTHS, 2027-04-01T00:00",
        "AFTER 30 MINUTES, 2026-09-14T10:50",
        "AFTER 1 MONTH, 2026-10-14T10:20"
    })
    void aRefreshComesAtItsTimeAndNoEarlier(String schedule, String due) {
        create("v REFRESH " + schedule + TOTAL);
        tick(2);
        db.reopen();
        now.set(Instant.parse(due + ":00Z").minusNanos(1));
        db.engine().views().doWork();
        assertRows("v", "1");
        now.set(now.get().plusNanos(1));
        db.engine().views().doWork();
        assertRows("v", "3");
    }

    @Test
    void viewsOnOneScheduleSpreadOverTheirRandomDelay() {
        for (int i = 0; i < 5; i++) {
            create("v" + i + " REFRESH EVERY 1 HOUR RANDOMIZE FOR 10 MINUTES" + TOTAL);
        }
        assertThat(db.rows("SELECT count(DISTINCT next_refresh_time) FROM view_refreshes()"
                        + " WHERE next_refresh_time IN '2026-09-14T11:00;10m'"))
                .containsExactly("5");
    }

    @Test
    void anEmptyViewRunsNothingUntilItIsDue() {
        create("v REFRESH EVERY 1 HOUR EMPTY" + TOTAL);
        create("days REFRESH AUTO ON SCHEDULE EVERY 1 HOUR EMPTY" + DAYS);
        db.reopen();
        at("10:59:00");
        assertRows("v");
        assertRows("days");
        assertThat(db.rows("SELECT last_success_time FROM view_refreshes()")).containsExactly("null", "null");
        at("11:00:00");
        assertRows("v", "1");
        assertRows("days", "1");
    }

    @Test
    void missedPeriodsRunOnce() {
        create("v REFRESH EVERY 1 MINUTE APPEND" + SNAPSHOT);
        db.reopen();
        at("15:00:30");
        at("15:00:59");
        assertThat(times("v")).containsExactly("10:20:00", "15:00:30");
        assertThat(state("v")).startsWith("scheduled|0|null|2026-09-14T15:01:00");
    }

    @Test
    void aCrashNeitherLosesNorRepeatsAnAppend() throws IOException {
        create("v REFRESH EVERY 1 HOUR APPEND" + SNAPSHOT);
        create("dice REFRESH EVERY 1 HOUR AS SELECT sym, random() AS r FROM ticks");
        at("11:00:00");
        List<String> thrown = db.rows("SELECT * FROM dice");
        db.crash(scratch.resolve("remains"));
        at("11:00:01");
        assertThat(times("v")).containsExactly("10:20:00", "11:00:00");
        assertThat(db.rows("SELECT * FROM dice")).isEqualTo(thrown);
        at("12:00:00");
        assertThat(times("v")).hasSize(3);
    }

    @Test
    void replacedRowsKeepTheirOrderThroughCrashes() throws IOException {
        List<String> queries = List.of(
                "SELECT sym, qty FROM ticks ORDER BY qty DESC LIMIT 3",
                "SELECT ts, sym, qty FROM ticks WHERE qty % 2 = 1 AND ts < now()");
        queries.forEach(query -> create("v" + queries.indexOf(query) + " REFRESH AFTER 1 SECOND AS " + query));
        for (int round = 0; round < 4; round++) {
            tick(7 - round);
            db.run("UPDATE ticks SET qty = qty + 1 WHERE qty < 5");
            at("10:3" + round + ":00");
            if (round == 2) {
                db.run("CHECKPOINT");
            }
            db.crash(scratch.resolve("remains" + round));
            queries.forEach(query -> db.assertEqualsQueryInOrder("v" + queries.indexOf(query), query));
        }
    }

    @Test
    void aClockThatStepsBackRepeatsNoPeriod() {
        create("v REFRESH EVERY 1 HOUR APPEND" + SNAPSHOT);
        at("11:00:00");
        at("10:59:00");
        at("11:00:05");
        assertThat(times("v")).containsExactly("10:20:00", "11:00:00");
    }

    @Test
    void aClockThatWasYearsAheadDoesNotStallTheSchedule() {
        create("v REFRESH EVERY 1 HOUR" + TOTAL);
        now.set(Instant.parse("2090-01-01T00:00:00Z"));
        db.engine().views().doWork();
        db.reopen();
        tick(2);
        at("10:30:00");
        at("11:00:00");
        assertRows("v", "3");
    }

    @Test
    void aFailureKeepsTheRowsAndBacksOff() {
        create("v REFRESH EVERY 1 HOUR APPEND AS SELECT now() AS taken, qty, note::INT AS n FROM ticks");
        db.run("INSERT INTO ticks VALUES ('2026-09-14T10:01', 'A', 2, 'oops')");
        at("11:00:00");
        assertThat(state("v")).matches("failing\\|1\\|.*oops.*\\|2026-09-14T11:00:01.*");
        at("11:00:01");
        at("11:00:02");
        assertThat(state("v")).matches("failing\\|2\\|.*\\|2026-09-14T11:00:03.*");
        assertThat(db.rows("SELECT qty FROM v")).containsExactly("1");
        assertThat(db.notices()).singleElement().asString().contains("'v' was not refreshed", "oops", "10:20:00");
        assertThat(db.status("v").invalidationReason()).contains("oops");
        assertThatThrownBy(() -> db.run("SYSTEM WAIT VIEW v")).hasMessageContaining("oops");
        db.run("UPDATE ticks SET note = '5'");
        at("11:00:03");
        assertRows("v", "1", "1", "2");
        assertThat(state("v")).startsWith("scheduled|0|null|2026-09-14T12:00:00");
    }

    @Test
    void aStoppedViewSaysSoAndMakesUpOnceWhenStarted() {
        create("v REFRESH EVERY 1 HOUR APPEND" + SNAPSHOT);
        create("follower AS SELECT taken, sum(qty) AS qty FROM v SAMPLE BY 1d");
        db.run("SYSTEM STOP VIEW v");
        db.reopen();
        at("14:10:00");
        assertThat(db.rows("SELECT qty FROM follower")).containsExactly("1");
        assertThat(db.notices()).singleElement().asString().contains("'v' is stopped");
        assertThat(times("v")).containsExactly("10:20:00");
        assertThat(db.notices()).singleElement().asString().contains("'v' is stopped");
        db.run("SYSTEM START VIEW v");
        at("14:11:00");
        assertThat(times("v")).containsExactly("10:20:00", "14:11:00");
        assertThat(db.notices()).isEmpty();
    }

    @Test
    void stepsRunInOrderThroughEveryKindOfView() {
        create("first_step REFRESH EVERY 1 HOUR RANDOMIZE FOR 1 HOUR" + DAYS);
        create("follower REFRESH AUTO AS SELECT ts, qty * 10 AS qty FROM first_step");
        db.run("CREATE VIEW plain AS SELECT qty + 1 AS qty FROM follower");
        create("last_step REFRESH EVERY 1 HOUR AS SELECT qty FROM plain");
        tick(2);
        at("11:00:00");
        assertThat(db.rows("SELECT status, waiting_for FROM view_refreshes() WHERE view_name = 'last_step'"))
                .containsExactly("waiting|first_step");
        assertRows("last_step", "11");
        at("11:59:59.999999999");
        assertRows("last_step", "31");
    }

    @Test
    void aViewWaitsForAStoppedDependencyAndSaysSo() {
        create("b REFRESH EVERY 1 HOUR" + TOTAL);
        create("a REFRESH EVERY 1 HOUR" + TOTAL);
        db.run("ALTER MATERIALIZED VIEW b MODIFY REFRESH EVERY 1 HOUR DEPENDS ON a");
        db.run("SYSTEM STOP VIEW a");
        db.reopen();
        tick(2);
        at("11:00:00");
        assertThat(db.rows("SELECT qty FROM b")).containsExactly("1");
        assertThat(db.notices()).singleElement().asString().contains("'b' waits for 'a', which is stopped");
        assertThatThrownBy(() -> db.run("SYSTEM WAIT VIEW b")).hasMessageContaining("waits for 'a'");
        db.run("SYSTEM START VIEW a");
        db.run("SYSTEM WAIT VIEW b");
        assertRows("b", "3");
    }

    @Test
    void aRefreshDoesNotTakeTheRowsOfAViewThatIsStoppedAndBehind() {
        create("days" + DAYS);
        create("v REFRESH EVERY 1 HOUR AS SELECT qty FROM days");
        db.run("SYSTEM STOP VIEW days");
        tick(2);
        at("11:00:00");
        assertThat(state("v")).startsWith("failing").contains("'days' is stopped");
        db.run("SYSTEM START VIEW days");
        at("11:00:01");
        assertRows("v", "3");
    }

    @Test
    void aNewScheduleCountsFromTheLastRefresh() {
        create("v REFRESH MANUAL APPEND" + SNAPSHOT);
        at("10:40:00");
        db.run("ALTER MATERIALIZED VIEW v MODIFY REFRESH AFTER 30 MINUTES");
        at("10:49:00");
        db.reopen();
        at("10:50:00");
        assertThat(times("v")).containsExactly("10:20:00", "10:50:00");
    }

    @Test
    void aTtlTrimsSnapshots() {
        create("v REFRESH EVERY 1 HOUR APPEND PARTITION BY HOUR TTL 2 HOURS"
                + " AS SELECT ts, now() AS taken, qty FROM ticks ORDER BY qty DESC LIMIT 1");
        for (int hour = 11; hour <= 15; hour++) {
            at(hour + ":00:00");
            db.engine().expire();
        }
        assertThat(times("v")).containsExactly("13:00:00", "14:00:00", "15:00:00");
    }

    @Test
    void anIncrementalViewWaitsUntilItIsDueAndReadsOnlyWhatChanged() {
        db.run("INSERT INTO ticks SELECT '2026-09-01'::TIMESTAMP, 'A', 0, NULL FROM generate_series(1, 5000)");
        create("days REFRESH AUTO ON SCHEDULE EVERY 1 HOUR" + DAYS);
        create("twice REFRESH AUTO AS SELECT ts, 2 * qty AS qty FROM days");
        tick(2);
        db.reopen();
        at("10:59:00");
        assertRows("days", "0", "1");
        assertRows("twice", "0", "2");
        at("11:00:00");
        assertRows("days", "0", "3");
        assertRows("twice", "0", "6");
        assertThat(db.rows("SELECT read_rows < 10 FROM view_refreshes()")).containsExactly("1");
    }

    @Test
    void anIncrementalViewKeepsItsRowsThroughACrashAndATruncate() throws IOException {
        create("days REFRESH AUTO ON MANUAL" + DAYS);
        tick(2);
        db.run("REFRESH MATERIALIZED VIEW days");
        db.crash(scratch.resolve("remains"));
        assertRows("days", "3");
        tick(4);
        assertRows("days", "3");
        db.run("TRUNCATE TABLE ticks");
        tick(8);
        assertRows("days", "3");
        db.run("REFRESH MATERIALIZED VIEW days INCREMENTAL");
        assertRows("days", "8");
    }

    @Test
    void anIncrementalViewKeepsTheSummaryOfADroppedPartition() {
        create("months REFRESH AUTO ON MANUAL AS SELECT ts, sum(qty) AS qty FROM ticks SAMPLE BY 1M");
        db.run("INSERT INTO ticks VALUES ('2026-09-15', 'A', 2, NULL)");
        db.run("ALTER TABLE ticks DROP PARTITION LIST '2026-09-14'");
        assertRows("months", "1");
        db.run("REFRESH MATERIALIZED VIEW months");
        assertRows("months", "3");
    }

    @Test
    void anIncrementalViewLosesARowThatACrashTookFromItsSourceView() throws IOException {
        create("days" + DAYS);
        create("copy REFRESH AUTO ON MANUAL AS SELECT ts, qty FROM days");
        db.run("CHECKPOINT");
        db.run("INSERT INTO ticks VALUES ('2026-09-15', 'A', 2, NULL)");
        db.run("REFRESH MATERIALIZED VIEW copy INCREMENTAL");
        db.run("DELETE FROM ticks WHERE qty = 2");
        db.crash(scratch.resolve("remains"));
        assertRows("copy", "1", "2");
        db.run("REFRESH MATERIALIZED VIEW copy INCREMENTAL");
        assertRows("copy", "1");
    }

    @Test
    void anIncrementalViewThatIsBehindExpiresItsRowsWithItsNextRefresh() {
        create("v REFRESH AUTO ON SCHEDULE EVERY 1 HOUR PARTITION BY DAY" + DAYS);
        create("total REFRESH AUTO AS SELECT sum(qty) AS qty FROM v");
        db.run("INSERT INTO ticks VALUES ('2026-09-01', 'A', 2, NULL)");
        at("11:00:00");
        db.run("INSERT INTO ticks VALUES ('2026-09-01', 'A', 4, NULL)");
        db.run("ALTER MATERIALIZED VIEW v SET TTL 2 DAYS");
        assertRows("v", "2", "1");

        // Under a steady feed it is behind again as soon as it has been refreshed.
        db.onceAtNextCommit(() -> tick(8));
        at("12:00:00");
        assertRows("v", "1");
        assertRows("total", "7");
    }

    @Test
    void aRefreshThatIsUnderWayHoldsUpNoTtl() {
        create("v REFRESH AUTO ON SCHEDULE EVERY 1 HOUR PARTITION BY DAY TTL 2 DAYS" + DAYS);
        db.run("INSERT INTO ticks VALUES ('2026-09-01', 'A', 2, NULL)");
        AtomicReference<Integer> expired = new AtomicReference<>();
        db.onceAtNextCommit(() -> expired.set(CompletableFuture.supplyAsync(db.engine()::expire)
                .completeOnTimeout(-1, 1, TimeUnit.MINUTES)
                .join()));
        at("11:00:00");
        assertThat(expired).hasValue(0);
        assertRows("v", "1");
    }

    @ParameterizedTest
    @CsvSource({"MANUAL, 10000", "MANUAL APPEND, 15000"})
    void noReaderSeesAPartOfARefresh(String schedule, long rowsAfter) {
        try (ViewDatabase spilling = ViewDatabase.tiny(scratch.resolve("tiny"), false)) {
            spilling.run("CREATE TABLE sizes AS SELECT 1 AS size");
            spilling.run("CREATE MATERIALIZED VIEW v REFRESH " + schedule
                    + " AS SELECT size, n FROM sizes, generate_series(1, 5000) AS g(n)");
            spilling.run("INSERT INTO sizes VALUES (2)");
            Store store = spilling.engine().store();
            Set<Long> seen = new HashSet<>();
            store.onPublish(() -> seen.add(store.head().table("v").rowCount()));
            spilling.run("REFRESH MATERIALIZED VIEW v");
            assertThat(seen).contains(rowsAfter).isSubsetOf(5000L, rowsAfter);
        }
    }

    @Test
    void aProcessThatEndsFinishesWhatItWasAskedFor() {
        Path directory = scratch.resolve("threads");
        try (ViewDatabase live = new ViewDatabase(directory, true)) {
            live.run("CREATE MATERIALIZED VIEW v REFRESH MANUAL APPEND AS SELECT now() AS taken");
            live.run("SYSTEM REFRESH VIEW v");
            live.engine().catchUpAndClose();
            live.reopen();
            assertThat(live.rows("SELECT count(*) FROM v")).containsExactly("2");
        }
    }

    @Test
    void candlesAndReadsGoOnDuringAnEndlessRefreshAndClosingEndsIt() {
        try (ViewDatabase live = new ViewDatabase(scratch.resolve("threads"), true)) {
            live.run("CREATE TABLE ticks (ts TIMESTAMP, qty LONG) TIMESERIES(ts)");
            live.run("CREATE MATERIALIZED VIEW days" + DAYS);
            live.run("CREATE MATERIALIZED VIEW slow REFRESH MANUAL APPEND EMPTY"
                    + " AS SELECT max(n % 7) AS n FROM generate_series(1, 1000000000000000) AS g(n)");
            live.run("SYSTEM REFRESH VIEW slow");
            while (!live.rows("SELECT status FROM view_refreshes()").contains("running")) {
                Thread.onSpinWait();
            }
            live.run("INSERT INTO ticks VALUES ('2026-09-14', 5)");
            assertThat(live.rows("SELECT qty FROM days UNION ALL SELECT n FROM slow"))
                    .containsExactly("5");
            assertThat(live.notices()).isEmpty();
            live.reopen();
            assertThat(live.rows("SELECT status FROM view_refreshes()")).containsExactly("idle");
        }
    }

    private void create(String view) {
        db.run("CREATE MATERIALIZED VIEW " + view);
    }

    private void tick(int quantity) {
        db.run("INSERT INTO ticks VALUES ('2026-09-14T10:00', 'A', " + quantity + ", NULL)");
    }

    /** Sets the clock, and runs what is due. */
    private void at(String time) {
        now.set(Instant.parse("2026-09-14T" + time + "Z"));
        db.engine().views().doWork();
    }

    private void assertRows(String view, String... quantities) {
        assertThat(db.rows("SELECT qty FROM " + view)).as(view).containsExactly(quantities);
        assertThat(db.notices()).isEmpty();
    }

    private List<String> times(String view) {
        return db.rows("SELECT taken FROM " + view).stream()
                .map(time -> time.substring(11, 19))
                .toList();
    }

    private String state(String view) {
        return db.rows("SELECT status, retry, exception, next_refresh_time FROM view_refreshes() WHERE view_name = '"
                        + view + "'")
                .getFirst();
    }
}
