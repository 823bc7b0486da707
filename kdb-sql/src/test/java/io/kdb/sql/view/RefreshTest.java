package io.kdb.sql.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.sql.session.Reply;
import io.kdb.sql.session.SqlSession;
import io.kdb.sql.time.Timestamps;
import io.kdb.store.StoreOptions;
import io.kdb.store.column.BatchCursor;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a refresh reads, and what happens when it fails or is slow. */
class RefreshTest {
    private static final String CANDLES =
            "SELECT ts, sym, first(px) AS o, max(px) AS h, last(px) AS c, sum(qty) AS v FROM ticks SAMPLE BY ";
    private static final String PARSED = "SELECT ts, sum(note::LONG) AS total FROM ticks SAMPLE BY 1d";
    private static final int SYMBOLS = 4;
    private static final int TICKS_A_MINUTE = 200;

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTickReadsOneSymbolsBucketOrLess(boolean sealed) {
        try (ViewDatabase database = open(false)) {
            load(database, 5);
            database.run("CREATE MATERIALIZED VIEW minutes AS " + CANDLES + "1m");
            database.run("CREATE MATERIALIZED VIEW months AS " + CANDLES + "1M");
            if (sealed) {
                database.reopen();
            }

            // The counts include the view's own rows that are compared. Short runs of a segment share a block.
            int viewRows = sealed ? SYMBOLS : 1;
            String tick = "INSERT INTO ticks VALUES ('2026-09-10T10:02:30Z', 'S1', 5, 1, '')";
            assertThat(rowsRead(database, "minutes", tick)).isBetween(1L, TICKS_A_MINUTE + 1L + viewRows);
            assertThat(rowsRead(database, "minutes", tick)).as("folded").isLessThanOrEqualTo(viewRows + 1);
            assertThat(rowsRead(database, "months", tick)).as("folded").isLessThanOrEqualTo(viewRows + 1);

            String correction = "DELETE FROM ticks WHERE px = 5 AND sym = 'S1' AND ts = '2026-09-10T10:02:30Z'";
            assertThat(rowsRead(database, "minutes", correction)).isBetween(1L, TICKS_A_MINUTE + 1L + viewRows);
            assertThat(rowsRead(database, "months", tick)).as("folded again").isLessThanOrEqualTo(viewRows + 1);
            database.assertEqualsQuery("minutes", CANDLES + "1m");
            database.assertEqualsQuery("months", CANDLES + "1M");
        }
    }

    @Test
    void aChangedCandleKeepsItsPlace() {
        try (ViewDatabase database = open(false)) {
            load(database, 1);
            database.run("CREATE MATERIALIZED VIEW minutes AS " + CANDLES + "1m");
            List<String> before = database.rows("SELECT sym FROM minutes");
            database.run("UPDATE ticks SET qty = 2 WHERE sym = '" + before.getFirst() + "'");
            assertThat(database.rows("SELECT sym FROM minutes")).isEqualTo(before);
        }
    }

    @Test
    void aLargeViewIsComparedInParts() {
        try (ViewDatabase database = open(true)) {
            load(database, 1);
            String query = "SELECT ts, sym, sum(qty) AS v FROM ticks GROUP BY ts, sym";
            String totals = "SELECT count(*), sum(v), max(ts) FROM ";
            database.run("CREATE MATERIALIZED VIEW instants AS " + query);
            doubleTicks(database, 8);
            database.run("UPDATE ticks SET qty = 3 WHERE px = 7");
            database.run("REFRESH MATERIALIZED VIEW instants INCREMENTAL");
            assertThat(database.rows(totals + "instants")).isEqualTo(database.rows(totals + "(" + query + ")"));
            assertThat(database.run("REFRESH MATERIALIZED VIEW CONCURRENTLY instants"))
                    .endsWith("204800 row(s), 0 written");
        }
    }

    @Test
    void aFailedRefreshIsReportedAndTriedAgain() {
        AtomicReference<Instant> now = new AtomicReference<>(Instant.now());
        try (ViewDatabase database = withTable(new ViewDatabase(directory, StoreOptions.defaults(), false, now::get))) {
            MaterializedViews views = database.engine().views();
            database.run("CREATE MATERIALIZED VIEW parsed AS " + PARSED);
            database.run("INSERT INTO ticks (ts, note) VALUES ('2026-09-10', '5')");
            views.doWork();
            database.run("INSERT INTO ticks (ts, note) VALUES ('2026-09-10', '6'), ('2026-09-10', 'six')");

            assertThatThrownBy(() -> database.run("REFRESH MATERIALIZED VIEW parsed FULL"))
                    .hasMessageContaining("six");
            assertThat(database.status("parsed").invalidationReason()).isNull();

            assertThat(database.rows("SELECT total FROM parsed")).containsExactly("5");
            assertThat(database.notices())
                    .singleElement()
                    .asString()
                    .contains("'parsed' is invalid", "behind 'ticks'", "six");
            assertThat(database.rows("SELECT view_status FROM materialized_views()"))
                    .containsExactly("invalid");
            for (int backOffMillis : new int[] {100, 200, 400}) {
                now.set(now.get().plusMillis(backOffMillis - 1));
                assertThat(views.doWork()).isZero();
                now.set(now.get().plusMillis(1));
                assertThat(views.doWork()).isOne();
            }

            database.run("UPDATE ticks SET note = '6' WHERE note = 'six'");
            assertThat(database.rows("SELECT total FROM parsed")).containsExactly("17");
            assertThat(database.notices()).isEmpty();
            assertThat(database.status("parsed").invalidationReason()).isNull();
        }
    }

    @Test
    @Timeout(60)
    void theBackgroundThreadCatchesUpWithoutAReader() throws InterruptedException {
        try (ViewDatabase database = open(true)) {
            Semaphore published = new Semaphore(0);
            database.engine().store().onPublish(published::release);
            database.run("CREATE MATERIALIZED VIEW parsed AS " + PARSED);
            database.run("INSERT INTO ticks (ts, note) VALUES ('2026-09-10', 'x')");
            database.rows("SELECT * FROM parsed");
            database.run("UPDATE ticks SET note = '1'");
            while (database.status("parsed").rows() == 0) {
                published.acquire();
            }
            assertThat(database.status("parsed").backlog().ranges()).isZero();
        }
    }

    @Test
    void everyReaderSeesItsOwnLastWrite() {
        try (ViewDatabase database = open(true)) {
            database.run("CREATE MATERIALIZED VIEW months AS " + CANDLES + "1M");
            IntStream.range(0, 3)
                    .mapToObj(symbol ->
                            onItsOwnThread(() -> tickAndRead(database.engine().newSession(), "S" + symbol)))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
    }

    @Test
    @Timeout(60)
    void aLongRefreshDelaysOnlyItsOwnReaders() {
        CompletableFuture<Void> resume = new CompletableFuture<>();
        InstantSource stallingClock = () -> {
            if (Thread.currentThread().getName().equals("kdb-view-build")) {
                resume.join();
            }
            return Instant.now();
        };
        try (ViewDatabase database =
                withTable(new ViewDatabase(directory, StoreOptions.defaults(), true, stallingClock))) {
            try {
                load(database, 1);
                doubleTicks(database, 7);
                database.run("CREATE TABLE history (ts TIMESTAMP) TIMESERIES(ts)");
                database.run("CREATE MATERIALIZED VIEW years AS SELECT ts, count(*) AS n FROM history SAMPLE BY 1y");
                database.run("CREATE MATERIALIZED VIEW minutes AS " + CANDLES + "1m");
                database.run("INSERT INTO history SELECT ts FROM ticks");

                assertThat(database.rows("SELECT n FROM years")).isEmpty();
                assertThat(database.notices()).singleElement().asString().contains("'years' is", "ms behind 'history'");
                database.run("INSERT INTO ticks VALUES ('2026-09-10T10:00:59.999Z', 'S1', 1234, 1, '')");
                assertThat(database.rows("SELECT max(c) FROM minutes")).containsExactly("1234.0");
            } finally {
                resume.complete(null);
            }
            database.run("REFRESH MATERIALIZED VIEW years INCREMENTAL");
            assertThat(database.rows("SELECT n FROM years")).containsExactly("102400");
        }
    }

    @Test
    void aViewCreatedDuringALoadHoldsEveryRowOnce() {
        try (ViewDatabase database = open(true)) {
            SqlSession loader = database.engine().newSession();
            AtomicBoolean loading = new AtomicBoolean(true);
            CompletableFuture<Void> load = onItsOwnThread(() -> {
                while (loading.get()) {
                    loader.execute("INSERT INTO ticks VALUES ('2026-09-10', 'A', 1, 1, '')", List.of());
                }
            });
            IntStream.range(0, 8)
                    .forEach(i -> database.run("CREATE MATERIALIZED VIEW v" + i + " AS " + CANDLES + "1d"));
            loading.set(false);
            load.join();
            IntStream.range(0, 8).forEach(i -> database.assertEqualsQuery("v" + i, CANDLES + "1d"));
        }
    }

    private static CompletableFuture<Void> onItsOwnThread(Runnable work) {
        return CompletableFuture.runAsync(work, task -> Thread.ofPlatform().start(task));
    }

    /** Copies all ticks into later hours, again and again. */
    private static void doubleTicks(ViewDatabase database, int times) {
        for (int i = 0; i < times; i++) {
            database.run(
                    "INSERT INTO ticks SELECT ts + INTERVAL '" + (1 << i) + " hours', sym, px, qty, note FROM ticks");
        }
    }

    private static void tickAndRead(SqlSession session, String symbol) {
        for (long ticks = 1; ticks <= 100; ticks++) {
            session.execute("INSERT INTO ticks VALUES ('2026-09-10', '" + symbol + "', 1, 1, '')", List.of());
            Reply.Rows candle =
                    (Reply.Rows) session.execute("SELECT v FROM months WHERE sym = '" + symbol + "'", List.of());
            try (BatchCursor cursor = candle.cursor()) {
                assertThat(cursor.next().column(0).getLong(0)).isEqualTo(ticks);
            }
        }
    }

    private ViewDatabase open(boolean background) {
        return withTable(new ViewDatabase(directory, background));
    }

    private static ViewDatabase withTable(ViewDatabase database) {
        database.run("CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG, note STRING) TIMESERIES(ts)");
        return database;
    }

    private static void load(ViewDatabase database, int minutes) {
        long start = Timestamps.parse("2026-09-10T10:00:00Z", ZoneOffset.UTC);
        long gap = TimeUnit.MINUTES.toNanos(1) / TICKS_A_MINUTE / SYMBOLS;
        database.run(IntStream.range(0, minutes * TICKS_A_MINUTE * SYMBOLS)
                .mapToObj(i ->
                        "('" + Timestamps.format(start + i * gap) + "', 'S" + i % SYMBOLS + "', " + i % 97 + ", 1, '')")
                .collect(Collectors.joining(", ", "INSERT INTO ticks VALUES ", "")));
    }

    private static long rowsRead(ViewDatabase database, String view, String write) {
        long before = database.status(view).rowsRead();
        database.run(write);
        database.engine().views().doWork();
        return database.status(view).rowsRead() - before;
    }
}
