package io.kdb.sql.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.sql.feed.Event;
import io.kdb.sql.feed.Feeds;
import io.kdb.sql.feed.Interest;
import io.kdb.sql.feed.Subscription;
import io.kdb.sql.session.SqlSession;
import io.kdb.store.Store;
import io.kdb.store.table.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplaceTest {
    private static final String REPLACE = "CREATE OR REPLACE MATERIALIZED VIEW v ";
    private static final String SHARES = "SELECT ts, sym, sum(qty) AS n FROM ticks SAMPLE BY 1d";
    private static final String DOUBLED = "SELECT ts, max(px) AS high, sym, sum(2 * qty) AS n FROM ticks SAMPLE BY 6h";
    private static final String MONTHS = "SELECT ts, sym, sum(n) AS n FROM v SAMPLE BY 1M";
    private static final String TICK = "INSERT INTO ticks VALUES ('2020-03-04T05:00', 'A', 1, 100)";

    @TempDir
    Path root;

    private ViewDatabase database;

    @BeforeEach
    void open() {
        database = new ViewDatabase(root.resolve("db"), false);
        database.run(
                "CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY");
        database.run("""
                INSERT INTO ticks
                SELECT TIMESTAMP '2020-03-01' + n * INTERVAL '1 hour', CASE WHEN n % 2 = 0 THEN 'A' ELSE 'B' END, n / 10.0, 1
                FROM generate_series(0, 95) AS s(n)""");
    }

    @AfterEach
    void close() {
        database.close();
    }

    @Test
    void theViewsOnItGoOn() throws IOException {
        assertThat(database.run(REPLACE + "AS " + SHARES)).contains("created with 8 row(s)");
        database.run("CREATE VIEW plain AS SELECT sym, n FROM v");
        database.run("CREATE CACHED VIEW cached AS SELECT sum(n) AS n FROM v REFRESH ON COMMIT");
        database.run("CREATE MATERIALIZED VIEW months AS " + MONTHS);
        database.run("CREATE MATERIALIZED VIEW total REFRESH AUTO AS SELECT sum(n) AS n FROM plain");
        database.engine().store().checkpoint();

        assertThat(database.run(REPLACE + "AS " + DOUBLED)).isEqualTo("materialized view 'v' replaced with 32 row(s)");

        assertThat(database.rows("SELECT * FROM cached, total")).containsExactly("192|192");
        database.run(TICK);
        database.crash(root.resolve("crashed"));
        database.assertEqualsQuery("v", DOUBLED);
        database.assertEqualsQuery("months", MONTHS);
        database.reopen();
        database.run(TICK);
        assertThat(database.rows("SELECT n FROM total")).containsExactly("592");
        assertThat(unnamedTables()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT ts, sym, sum(qty) AS volume FROM ticks SAMPLE BY 1d | first drop 'months', 'plain'
            SELECT ts, sym, sum(px) AS n FROM ticks SAMPLE BY 1d | first drop 'months'
            SELECT ts, sym, sum(n) AS n FROM months SAMPLE BY 1y | would read itself (v -> months -> v)
            SELECT ts, sym, sum(CAST(sym AS LONG)) AS n FROM ticks SAMPLE BY 1d | 'A'
            """)
    void aRefusalOrAFailureLeavesTheOldView(String query, String message) {
        database.run(REPLACE + "AS " + SHARES);
        database.run("CREATE MATERIALIZED VIEW months AS " + MONTHS);
        database.run("CREATE VIEW plain AS SELECT n, now() AS at FROM v");

        assertThatThrownBy(() -> database.run(REPLACE + "AS " + query)).hasMessageContaining(message);

        database.run(TICK);
        database.assertEqualsQuery("v", SHARES);
        database.assertEqualsQuery("months", MONTHS);
        assertThat(unnamedTables()).isZero();
    }

    @Test
    void aCrashBeforeTheSwapLeavesTheOldViewAlone() throws IOException {
        database.run(REPLACE + "AS " + SHARES);
        Store store = database.engine().store();
        AtomicBoolean isArmed = new AtomicBoolean(true);
        store.onPublish(() -> {
            if (isArmed.get() && unnamedTables() == 1 && isArmed.getAndSet(false)) {
                database.copyTo(root.resolve("crashed"));
            }
        });
        database.run(REPLACE + "AS " + DOUBLED);
        database.close();

        database = new ViewDatabase(root.resolve("crashed"), false);

        assertThat(isArmed).isFalse();
        database.assertEqualsQuery("v", SHARES);
        assertThat(unnamedTables()).isZero();
    }

    @Test
    void losesExpiredBucketsOnlyIfToldTo() {
        database.run(REPLACE + "AS " + SHARES);
        database.run("ALTER TABLE ticks DROP PARTITION LIST '2020-03-01'");

        assertThat(database.run(REPLACE + "AS " + SHARES)).endsWith("already has this definition");
        assertThatThrownBy(() -> database.run(REPLACE + "AS " + DOUBLED)).hasMessageContaining("write FORGET EXPIRED");
        assertThat(database.rows("SELECT sum(n) FROM v")).containsExactly("96");

        database.run(REPLACE + "FORGET EXPIRED AS " + DOUBLED);
        database.assertEqualsQuery("v", DOUBLED);
        assertThat(unnamedTables()).isZero();
    }

    @Test
    void losesNoSnapshotThatIsAppendedDuringTheBuild() {
        database.run(REPLACE + "REFRESH MANUAL APPEND EMPTY AS SELECT now() AS taken, count(*) AS n FROM ticks");
        database.run("SYSTEM REFRESH VIEW v");
        database.onceAtNextCommit(
                () -> database.engine().views().scheduled().scheduler.doWork());

        assertThatThrownBy(() -> database.run(REPLACE + "AS " + SHARES)).hasMessageContaining("have appended");
        assertThat(database.rows("SELECT n FROM v")).containsExactly("96");
        assertThat(unnamedTables()).isZero();
    }

    @Test
    void rowsThatItsOwnTtlDroppedDoNotCountTwiceInTheViewsOnIt() {
        database.run(REPLACE + "PARTITION BY DAY AS " + DOUBLED);
        database.run("CREATE MATERIALIZED VIEW months AS " + MONTHS);
        database.run("ALTER MATERIALIZED VIEW v SET TTL 1 DAY");

        assertThatThrownBy(() -> database.run(REPLACE + "AS " + SHARES)).hasMessageContaining("what 'months' kept");
        database.run(REPLACE + "FORGET EXPIRED AS " + SHARES);

        assertThat(database.rows("SELECT sum(n) FROM months")).containsExactly("96");
    }

    @Test
    void changesHowAViewIsRefreshed() {
        database.run(REPLACE + "AS " + SHARES);
        database.run("CREATE MATERIALIZED VIEW months AS " + MONTHS);
        long shares = 96;
        for (String policy : List.of("MANUAL", "AUTO ON SCHEDULE EVERY 1 DAY", "EVERY 1 DAY APPEND")) {
            database.run(REPLACE + "REFRESH " + policy + " AS " + SHARES);
            database.run(TICK);
            assertThat(database.rows("SELECT sum(n) FROM months")).as(policy).containsExactly(String.valueOf(shares));
            assertThat(database.rows("SELECT count(*) FROM view_refreshes()")).containsExactly("1");
            shares += 100;
        }
        assertThatThrownBy(() -> database.run(REPLACE + "AS " + SHARES)).hasMessageContaining("FORGET EXPIRED");

        database.run(REPLACE + "FORGET EXPIRED AS " + SHARES);
        database.run(TICK);

        assertThat(database.rows("SELECT sum(n) FROM months")).containsExactly("496");
    }

    @Test
    void aViewOnItStillLacksTheCommitsThatItLacked() {
        database.run(REPLACE + "AS " + SHARES);
        database.run("CREATE MATERIALIZED VIEW months AS " + MONTHS);
        database.run(TICK);
        long held = heldByMonths();

        database.run(REPLACE + "AS " + DOUBLED);

        assertThat(heldByMonths()).isEqualTo(held);
    }

    private long heldByMonths() {
        try (Snapshot snapshot = database.engine().store().snapshot()) {
            return snapshot.catalog().heldBy(snapshot.table("months"));
        }
    }

    @Test
    void aSubscriberGetsANewSnapshotAndThenChanges() throws InterruptedException {
        database.run(REPLACE + "AS " + SHARES);
        Feeds feeds = database.engine().feeds();
        try (Subscription subscription = feeds.subscribe(new Interest("v", null, null), null)) {
            assertThat(subscription.next(Duration.ZERO)).isInstanceOf(Event.Snapshot.class);

            database.run(REPLACE + "AS " + DOUBLED);
            feeds.doWork();
            assertThat(((Event.Snapshot) subscription.next(Duration.ZERO)).columns())
                    .hasSize(4);

            database.run(TICK);
            database.engine().views().doWork();
            feeds.doWork();
            assertThat(subscription.next(Duration.ZERO)).isInstanceOf(Event.Change.class);
            assertThat(feeds.subscribers()).isOne();
        }
    }

    @Test
    void aWriterFindsEachOfItsTicksWhileTheViewIsReplacedAgainAndAgain() throws Exception {
        database.close();
        database = new ViewDatabase(root.resolve("db"), true);
        database.run(REPLACE + "AS " + SHARES);
        database.run("CREATE MATERIALIZED VIEW months AS " + MONTHS);
        SqlSession other = database.engine().newSession();
        try (ExecutorService thread = Executors.newSingleThreadExecutor()) {
            Future<?> replacing = thread.submit(() -> IntStream.range(0, 30)
                    .forEach(i -> other.execute(REPLACE + "AS " + SHARES.replace("1d", (i % 3 + 1) + "h"), List.of())));
            for (long shares = 196; !replacing.isDone(); shares += 100) {
                database.run(TICK);
                List<String> sum = database.rows("SELECT sum(n) FROM " + (shares % 200 == 96 ? "v" : "months"));
                if (database.notices().isEmpty()) {
                    assertThat(sum).containsExactly(String.valueOf(shares));
                }
            }
            replacing.get();
        }
    }

    private int unnamedTables() {
        try (Snapshot snapshot = database.engine().store().snapshot()) {
            return snapshot.catalog().tables().size() - snapshot.tables().size();
        }
    }
}
