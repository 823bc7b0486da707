package io.kdb.sql.view;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.sql.exec.QueryLimits;
import io.kdb.sql.parse.ParseLimits;
import io.kdb.sql.session.EngineOptions;
import io.kdb.store.StoreOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The time of day is set forwards and back, while the store's clock counts only the time that passes. */
class ClockJumpTest {
    private static final Duration YEARS = Duration.ofDays(3650);

    private Instant steady = Instant.parse("2026-08-03T12:00:00Z");
    private Duration error = Duration.ZERO;

    @TempDir
    Path directory;

    @AutoClose
    private ViewDatabase database;

    @BeforeEach
    void open() {
        StoreOptions store = StoreOptions.defaults().withBackground(false).withClock(() -> steady);
        database = new ViewDatabase(
                directory,
                new EngineOptions(
                        1,
                        QueryLimits.defaults(),
                        ParseLimits.DEFAULT,
                        ZoneOffset.UTC,
                        () -> steady.plus(error),
                        false,
                        store));
        database.run("CREATE TABLE t (ts TIMESTAMP, qty LONG) TIMESERIES(ts) PARTITION BY DAY TTL 7 DAYS");
        database.run("CREATE MATERIALIZED VIEW days AS (SELECT ts, sum(qty) AS qty FROM t SAMPLE BY 1d)"
                + " PARTITION BY DAY TTL 7 DAYS");
        database.run("INSERT INTO t VALUES ('2026-08-01', 1), (now(), 2)");
        database.engine().views().doWork();
    }

    @Test
    void aJumpAheadAndARowDatedByItExpireNothing() {
        error = YEARS;
        database.run("INSERT INTO t VALUES (now(), 4)");
        database.engine().views().doWork();
        assertThat(expireFor(23)).isZero();
        database.run("ALTER TABLE t SET TTL 6 DAYS");

        error = Duration.ZERO;
        assertThat(expireFor(48)).isZero();
        database.assertEqualsQuery("days", "SELECT ts, sum(qty) FROM t SAMPLE BY 1d");
        assertThat(database.rows("SELECT qty FROM t")).containsExactly("1", "2", "4");
    }

    @Test
    void aJumpAheadThatLastsIsBelieved() {
        error = YEARS;
        database.run("INSERT INTO t VALUES (now(), 4)");
        database.engine().views().doWork();
        assertThat(expireFor(49)).isEqualTo(2);
        assertThat(database.rows("SELECT qty FROM t")).containsExactly("4");
    }

    @Test
    void aJumpBackOnlyDelaysExpiry() {
        database.run("INSERT INTO t VALUES ('2026-08-05', 3), ('2026-09-01', 4)");
        steady = steady.plus(Duration.ofDays(6));
        error = YEARS.negated();
        assertThat(expireFor(1)).isZero();
        error = Duration.ZERO;
        expireFor(49);
        assertThat(database.rows("SELECT qty FROM t")).containsExactly("3", "4");
    }

    @ParameterizedTest
    @ValueSource(longs = {-315_360_000, -5, 5, 315_360_000})
    void lagAndRetriesCountTheTimeThatPasses(long jumpSeconds) {
        database.run("INSERT INTO t VALUES (now(), " + Long.MAX_VALUE + ")");
        assertThat(database.engine().views().doWork())
                .as("a refresh that overflows")
                .isOne();

        error = Duration.ofSeconds(jumpSeconds);
        assertThat(database.engine().views().doWork())
                .as("too soon to try again")
                .isZero();
        steady = steady.plusSeconds(2);
        assertThat(database.status("days").backlog().lag()).hasSeconds(2);
        assertThat(database.engine().views().doWork()).isOne();
    }

    private int expireFor(int hours) {
        int expired = 0;
        for (int hour = 0; hour < hours; hour++) {
            steady = steady.plus(Duration.ofHours(1));
            expired += database.engine().expire();
        }
        return expired;
    }
}
