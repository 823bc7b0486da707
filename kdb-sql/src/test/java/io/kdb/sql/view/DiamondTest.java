package io.kdb.sql.view;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.sql.session.SqlSession;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every commit buys as much as it sells, so a row whose two sides differ has mixed two commits. */
class DiamondTest {
    private static final String SIDES = "SELECT b.ts, b.qty AS bought, s.qty AS sold FROM bought b JOIN ";

    private final AtomicBoolean isFeeding = new AtomicBoolean(true);
    private final AtomicLong commits = new AtomicLong();
    private ViewDatabase database;
    private CompletableFuture<Void> feed;

    @BeforeEach
    void startFeed(@TempDir Path directory) {
        database = ViewDatabase.tiny(directory, true);
        database.run("CREATE TABLE fills (ts TIMESTAMP, side SYMBOL, qty LONG) TIMESERIES(ts)");
        database.run("CREATE MATERIALIZED VIEW bought AS " + side("buy", "1d"));
        database.run("CREATE MATERIALIZED VIEW sold_hours AS " + side("sell", "1h"));
        database.run("CREATE MATERIALIZED VIEW sold AS SELECT ts, sum(qty) AS qty FROM sold_hours SAMPLE BY 1d");
        SqlSession writer = database.engine().newSession();
        trade(writer);
        feed = CompletableFuture.runAsync(
                () -> {
                    while (isFeeding.get()) {
                        trade(writer);
                    }
                },
                Thread.ofPlatform()::start);
    }

    @AfterEach
    void endFeed() {
        isFeeding.set(false);
        try (ViewDatabase _ = database) {
            feed.join();
        }
    }

    @Test
    void aViewOfTwoViewsSeesOneCommit() {
        database.run("CREATE MATERIALIZED VIEW sides REFRESH AUTO AS " + SIDES + "sold s ON s.ts = b.ts");
        assertBalancedAndCurrent("SELECT bought, sold FROM sides");
    }

    @Test
    void aViewOfAViewAndItsTableSeesOneCommit() {
        database.run("CREATE MATERIALIZED VIEW sides REFRESH AUTO AS " + SIDES + "(" + side("sell", "1d")
                + ") s ON s.ts = b.ts");
        assertBalancedAndCurrent("SELECT bought, sold FROM sides");
    }

    @Test
    void aQueryOfTwoViewsSeesOneCommit() {
        assertBalancedAndCurrent("SELECT b.qty, s.qty FROM bought b, sold s");
    }

    @Test
    void aQueryOfAViewAndItsTableSeesOneCommit() {
        assertBalancedAndCurrent("SELECT qty, (SELECT sum(qty) FROM fills WHERE side = 'buy') FROM sold");
    }

    @Test
    void aDiamondThatNobodyReadsKeepsUp() {
        database.run("CREATE MATERIALIZED VIEW sides REFRESH AUTO AS " + SIDES + "sold s ON s.ts = b.ts");
        for (int i = 0; i < 20; i++) {
            long commit = database.status("sides").baseCommit();
            while (database.status("sides").refreshedCommit() <= commit && !feed.isDone()) {
                LockSupport.parkNanos(1_000_000);
            }
        }
        assertBalancedAndCurrent("SELECT bought, sold FROM sides");
    }

    @Test
    void truncateMixesNoCommits() {
        database.run("CREATE MATERIALIZED VIEW sides REFRESH AUTO AS"
                + " SELECT (SELECT sum(qty) FROM sold) AS sold, sum(qty) AS bought FROM fills WHERE side = 'buy'");
        SqlSession other = database.engine().newSession();
        CompletableFuture<Void> truncates = CompletableFuture.runAsync(() -> {
            for (int i = 0; i < 200; i++) {
                other.execute("TRUNCATE TABLE fills", List.of());
            }
        });
        do {
            assertThat(database.rows("SELECT * FROM sides WHERE sold IS DISTINCT FROM bought"))
                    .isEmpty();
        } while (!truncates.isDone());
        truncates.join();
    }

    private void assertBalancedAndCurrent(String query) {
        long last = commits.get() + 200;
        for (long before = commits.get(); before < last && !feed.isDone(); before = commits.get()) {
            String[] sides = database.rows(query).getFirst().split("\\|");
            assertThat(sides[0]).isEqualTo(sides[1]);
            if (database.notices().isEmpty()) {
                assertThat(Long.parseLong(sides[0])).isGreaterThanOrEqualTo(before);
            }
        }
    }

    private void trade(SqlSession writer) {
        String time = "'2020-01-01T%02d:00'".formatted(commits.get() % 24);
        writer.execute("INSERT INTO fills VALUES (" + time + ", 'buy', 1), (" + time + ", 'sell', 1)", List.of());
        commits.incrementAndGet();
    }

    private static String side(String side, String bucket) {
        return "SELECT ts, sum(qty) AS qty FROM fills WHERE side = '" + side + "' SAMPLE BY " + bucket;
    }
}
