package io.kdb.sql.view.expiry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.sql.session.SqlSession;
import io.kdb.sql.view.ViewDatabase;
import io.kdb.store.StoreOptions;
import io.kdb.store.io.StoreException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** TTLs as the clock moves, and retention while others write. */
class ExpiryTest {
    private static final String TABLE =
            "CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, qty LONG) TIMESERIES(ts) PARTITION BY DAY";
    private static final String MONTHS =
            "CREATE MATERIALIZED VIEW months AS (SELECT ts, sum(qty) AS qty FROM t SAMPLE BY 1M)";

    @TempDir
    Path directory;

    private volatile Instant now = Instant.parse("2026-08-03T23:59:59Z");

    @Test
    void aTtlCountsFromTheEarlierOfNowAndTheNewestRow() {
        try (ViewDatabase database = open(false)) {
            database.run(TABLE + " TTL 2 DAYS");
            database.run(MONTHS);
            database.run(
                    "CREATE MATERIALIZED VIEW days AS (SELECT ts, sum(qty) AS qty FROM t SAMPLE BY 1d) PARTITION BY DAY TTL 3 DAYS");
            database.run("INSERT INTO t VALUES ('2026-08-01', 'A', 1), ('2026-08-02', 'A', 2), ('2090-01-01', 'A', 4)");
            assertThat(database.engine().expire()).isZero();

            now = now.plusSeconds(1);
            assertThat(database.engine().expire()).isEqualTo(1);
            assertThat(database.rows("SELECT qty FROM t")).containsExactly("2", "4");
            assertThat(database.rows("SELECT qty FROM days")).containsExactly("1", "2", "4");

            now = now.plus(Duration.ofDays(1));
            assertThat(database.engine().expire()).isEqualTo(2);
            assertThat(database.rows("SELECT qty FROM days")).containsExactly("2", "4");

            database.run("DELETE FROM t");
            database.run("INSERT INTO t VALUES ('2026-08-01', 'A', 8)");
            now = now.plus(Duration.ofDays(1000));
            database.engine().expire();
            assertThat(database.rows("SELECT qty FROM t")).containsExactly("8");
            assertThat(database.rows("SELECT qty FROM months")).containsExactly("11");
        }
    }

    @Test
    void aFullRefreshThatForgetsRowsAppliesTheViewsTtlAgain() {
        try (ViewDatabase database = open(false)) {
            database.run(TABLE + " TTL 20 DAYS");
            database.run(
                    "CREATE MATERIALIZED VIEW days AS (SELECT ts, sum(qty) AS qty FROM t SAMPLE BY 1d) PARTITION BY DAY TTL 3 DAYS");
            database.run("INSERT INTO t VALUES ('2026-07-01', 'A', 1), ('2026-07-20', 'A', 2), ('2026-08-03', 'A', 4)");
            database.engine().expire();
            assertThat(database.rows("SELECT qty FROM t")).containsExactly("2", "4");

            database.run("REFRESH MATERIALIZED VIEW days FULL");

            assertThat(database.rows("SELECT qty FROM days")).containsExactly("4");
        }
    }

    @Test
    @Timeout(60)
    void aThreadAppliesTheTtl() {
        try (ViewDatabase database = open(true)) {
            database.run(TABLE + " TTL 1 DAY");
            database.run("INSERT INTO t VALUES ('2026-07-01', 'A', 1), ('2026-08-01', 'A', 2)");
            while (database.rows("SELECT qty FROM t").size() > 1) {
                LockSupport.parkNanos(10_000_000);
            }
            assertThat(database.rows("SELECT qty FROM t")).containsExactly("2");
        }
    }

    @Test
    void rowsStayIfAViewCannotSumThemUp() {
        try (ViewDatabase database = open(false)) {
            database.run(TABLE + " TTL 1 DAY");
            database.run("CREATE MATERIALIZED VIEW v AS (SELECT ts, sum(CAST(sym AS INT)) AS n FROM t SAMPLE BY 1d)");
            database.run("CREATE TABLE u (ts TIMESTAMP) TIMESERIES(ts) TTL 1 DAY");
            database.run("INSERT INTO t VALUES ('2026-07-01', 'A', 1), ('2026-08-01', '1', 2)");
            database.run("INSERT INTO u SELECT ts FROM t");
            assertThatThrownBy(database.engine()::expire).hasMessageContaining("materialized view 'v' cannot keep");
            assertThat(database.rows("SELECT count(*) FROM t")).containsExactly("2");
            assertThat(database.rows("SELECT count(*) FROM u")).containsExactly("1");
        }
    }

    @Test
    void noTickIsLostOrCountedTwiceWhileItsPartitionIsDropped() {
        try (ViewDatabase database = open(true)) {
            database.run(TABLE);
            database.run(MONTHS);
            CompletableFuture<Void> writer = CompletableFuture.runAsync(() -> {
                try (SqlSession session = database.engine().newSession()) {
                    for (int tick = 0; tick < 300; tick++) {
                        session.execute("INSERT INTO t VALUES ('2026-08-0" + (1 + tick / 40) + "', 'A', 1)", List.of());
                    }
                }
            });
            while (!writer.isDone()) {
                try {
                    database.run("ALTER TABLE t DROP PARTITION WHERE ts < '2026-09-01'");
                } catch (StoreException e) {
                    assertThat(e.kind()).isEqualTo(StoreException.Kind.CONFLICT);
                }
            }
            writer.join();
            database.run("ALTER TABLE t DROP PARTITION WHERE ts < '2026-09-01'");
            assertThat(database.rows("SELECT qty FROM months")).containsExactly("300");
            database.run("REFRESH MATERIALIZED VIEW months");
            assertThat(database.rows("SELECT qty FROM months")).containsExactly("300");
        }
    }

    @Test
    void showCreateTableGivesTextThatCreatesTheSame() {
        try (ViewDatabase database = open(false)) {
            database.run(TABLE + " DEDUP UPSERT KEYS(ts, sym)");
            database.run(MONTHS);
            database.run("ALTER TABLE t ADD COLUMN \"from\" DECIMAL(9,3) NOT NULL DEFAULT -1.5");
            database.run("ALTER TABLE t SET KEY (qty)");
            database.run("ALTER TABLE t SET TTL 2 WEEKS");
            database.run("ALTER MATERIALIZED VIEW months SET TTL 3 YEARS");
            List<String> table = database.rows("SHOW CREATE TABLE t");
            List<String> columns = database.rows("SHOW COLUMNS FROM t");
            List<String> view = database.rows("SHOW CREATE TABLE months");
            database.run("DROP MATERIALIZED VIEW months");
            database.run("DROP TABLE t");

            database.run(table.getFirst());
            database.run(view.getFirst());
            assertThat(database.rows("SHOW CREATE TABLE t")).isEqualTo(table);
            assertThat(database.rows("SHOW COLUMNS FROM t")).isEqualTo(columns);
            assertThat(database.rows("SHOW CREATE TABLE months")).isEqualTo(view);
        }
    }

    private ViewDatabase open(boolean background) {
        return new ViewDatabase(directory, StoreOptions.defaults().withBackground(background), background, () -> now);
    }
}
