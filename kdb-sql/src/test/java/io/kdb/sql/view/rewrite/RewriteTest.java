package io.kdb.sql.view.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.sql.exec.QueryLimits;
import io.kdb.sql.parse.ParseLimits;
import io.kdb.sql.session.EngineOptions;
import io.kdb.sql.view.ViewDatabase;
import io.kdb.store.StoreOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What an answer from a view costs, and when it may be stale. */
class RewriteTest {
    private static final String TABLE =
            "CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, buyer SYMBOL, qty LONG) TIMESERIES(ts) PARTITION BY DAY";
    private static final String MINUTES = "SELECT ts, sum(qty) AS qty FROM t SAMPLE BY 1m";
    private static final String TOTAL = "SELECT sum(qty) FROM t";

    @TempDir
    Path directory;

    private volatile Instant now = Instant.parse("2026-10-01T00:00:00Z");

    @Test
    void aLateTickCostsTheRowsOfItsBucket() {
        try (ViewDatabase database = open(QueryLimits.defaults())) {
            load(database, 10 * 1440, "1 minute");
            database.run("CREATE MATERIALIZED VIEW hours AS (SELECT ts, sum(qty) AS qty FROM t SAMPLE BY 1h)");
            database.run("INSERT INTO t VALUES ('2026-09-04T10:30', 'A', 'b', 5)");
            assertThat(database.rows("EXPLAIN ANALYZE " + TOTAL).getLast())
                    .endsWith("from " + (239 + 61) + " row(s) read");
            assertThat(database.rows(TOTAL)).containsExactly("14405");
            assertThat(database.status("hours").backlog().ranges())
                    .as("changes still pending")
                    .isOne();
        }
    }

    @Test
    void aGracePeriodAcceptsYoungChangesAndSaysSo() {
        try (ViewDatabase database = open(QueryLimits.defaults())) {
            load(database, 2 * 1440, "1 minute");
            database.run("CREATE MATERIALIZED VIEW hours AS (SELECT ts, sum(qty) AS qty FROM t SAMPLE BY 1h)");
            database.run("SET view_grace_period = '5s'");
            database.run("INSERT INTO t VALUES ('2026-09-01T10:30', 'A', 'b', 5)");
            now = now.plusSeconds(4);
            assertThat(database.rows(TOTAL)).containsExactly("2880");
            assertThat(database.notices())
                    .containsExactly(
                            "the answer is from materialized view 'hours', which is 4000 ms behind (view_grace_period)");
            assertThat(database.rows(TOTAL + " WHERE ts IN '2026-09-02'")).containsExactly("1440");
            assertThat(database.notices()).isEmpty();

            database.run("CREATE TABLE copied AS " + TOTAL);
            assertThat(database.rows("SELECT * FROM copied")).containsExactly("2885");
            database.run("BEGIN");
            database.run("INSERT INTO t VALUES ('2026-09-02T10:30', 'A', 'b', 100)");
            assertThat(database.rows(TOTAL + " WHERE ts >= '2026-09-01T12:00'")).containsExactly("2260");
            database.run("ROLLBACK");

            now = now.plusSeconds(1);
            assertThat(database.rows(TOTAL)).containsExactly("2885");
            assertThat(database.notices()).isEmpty();
            database.run("TRUNCATE TABLE t");
            load(database, 100, "1 minute");
            assertThat(database.rows(TOTAL)).containsExactly("100");
        }
    }

    @Test
    void aScheduledRefreshMakesNoOldChangeYoung() {
        try (ViewDatabase database = open(QueryLimits.defaults())) {
            load(database, 2 * 1440, "1 minute");
            database.run(
                    "CREATE MATERIALIZED VIEW hours REFRESH AUTO ON MANUAL AS SELECT ts, sum(qty) AS qty FROM t SAMPLE BY 1h");
            database.run("CREATE MATERIALIZED VIEW days AS SELECT ts, sum(qty) AS qty FROM hours SAMPLE BY 1d");
            database.run("SET view_grace_period = '5s'");
            database.run("INSERT INTO t VALUES ('2026-09-01T10:30', 'A', 'b', 5)");
            now = now.plusSeconds(3600);
            database.run("REFRESH MATERIALIZED VIEW hours INCREMENTAL");
            assertThat(database.rows(TOTAL)).containsExactly("2885");
        }
    }

    @Test
    void aCrashMakesNoOldChangeYoung(@TempDir Path remains) throws IOException {
        try (ViewDatabase database = open(QueryLimits.defaults())) {
            load(database, 2 * 1440, "1 minute");
            database.run("CREATE MATERIALIZED VIEW hours AS SELECT ts, sum(qty) AS qty FROM t SAMPLE BY 1h");
            database.run("CHECKPOINT");
            database.run("INSERT INTO t VALUES ('2026-09-01T10:30', 'A', 'b', 5)");
            now = now.plusSeconds(3600);
            database.crash(remains.resolve("db"));
            database.run("SET view_rewrite = on");
            database.run("SET view_grace_period = '5s'");
            assertThat(database.rows(TOTAL)).containsExactly("2885");

            database.run("INSERT INTO t VALUES ('2026-09-02T10:30', 'A', 'b', 100)");
            assertThat(database.rows(TOTAL)).as("without the young change").containsExactly("2885");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "REFRESH MATERIALIZED VIEW minutes FULL",
                "CREATE OR REPLACE MATERIALIZED VIEW minutes FORGET EXPIRED AS " + MINUTES
            })
    void aRebuildFurtherUpGetsNoGrace(String rebuild) {
        try (ViewDatabase database = open(QueryLimits.defaults())) {
            load(database, 2 * 1440, "1 minute");
            database.run("CREATE MATERIALIZED VIEW minutes AS " + MINUTES);
            database.run("CREATE MATERIALIZED VIEW hours AS SELECT ts, sum(qty) AS qty FROM minutes SAMPLE BY 1h");
            database.run("CREATE MATERIALIZED VIEW days AS SELECT ts, sum(qty) AS qty FROM hours SAMPLE BY 1d");
            database.run("ALTER TABLE t DROP PARTITION LIST '2026-09-01'");
            now = now.plusSeconds(3600);
            database.run("SYSTEM STOP VIEW hours");
            database.run(rebuild);
            database.engine().views().doWork();
            database.run("SYSTEM REFRESH VIEW hours");
            database.run("SET view_grace_period = '5s'");
            assertThat(database.rows(TOTAL)).containsExactly("1440");
        }
    }

    @Test
    void aCachedViewIsComputedFromTheTable() {
        try (ViewDatabase database = open(QueryLimits.defaults())) {
            load(database, 1440, "1 minute");
            database.run("CREATE MATERIALIZED VIEW hours AS (SELECT ts, sum(qty) AS qty FROM t SAMPLE BY 1h)");
            database.run("CREATE CACHED VIEW total AS (" + TOTAL + ") REFRESH ON COMMIT");
            database.run("SET view_grace_period = '1h'");
            database.run("INSERT INTO t VALUES ('2026-09-01T10:30', 'A', 'b', 5)");
            assertThat(database.rows("SELECT * FROM total")).containsExactly("1445");
        }
    }

    /** The table alone gives these in slices of time. They would not fit if the view's and the table's rows were held. */
    @Test
    void anAnswerFromBothStreamsAsOneFromTheTableDoes() {
        try (ViewDatabase database = open(new QueryLimits(4 << 20, 30_000, QueryLimits.NO_TIMEOUT))) {
            load(database, 300_000, "5 seconds");
            database.run(
                    "CREATE MATERIALIZED VIEW fine AS (SELECT ts, sum(qty) AS qty, last(sym) AS sym FROM t SAMPLE BY 10s)");
            database.run("CREATE MATERIALIZED VIEW by_buyer REFRESH AUTO AS (SELECT * FROM t) KEY (buyer)");
            database.run(
                    "INSERT INTO t VALUES ('2026-09-04T10:30:11', 'A', 'b0', 5), ('2026-09-09T00:00', 'B', 'b0', 7)");
            for (String query : List.of(
                    "SELECT ts, sum(qty), last(sym) FROM t SAMPLE BY 30s",
                    "SELECT ts, sum(qty) FROM t SAMPLE BY 10s ORDER BY ts DESC",
                    "SELECT * FROM t WHERE buyer = 'b0'")) {
                database.run("SET view_rewrite = on");
                assertThat(String.join("\n", database.rows("EXPLAIN " + query))).contains("answer from", "scan t (");
                List<String> rows = database.rows(query);
                database.run("SET view_rewrite = off");
                assertThat(rows).hasSizeGreaterThan(49_999).isEqualTo(database.rows(query));
            }
        }
    }

    private static void load(ViewDatabase database, int rows, String step) {
        database.run("INSERT INTO t SELECT '2026-09-01'::TIMESTAMP + n * INTERVAL '" + step
                + "', 's' || n % 7, 'b' || n % 2, 1 FROM generate_series(0, " + (rows - 1) + ") g(n)");
    }

    private ViewDatabase open(QueryLimits limits) {
        InstantSource clock = () -> now;
        StoreOptions store = StoreOptions.defaults().withBackground(false).withClock(clock);
        ViewDatabase database = new ViewDatabase(
                directory, new EngineOptions(2, limits, ParseLimits.DEFAULT, ZoneOffset.UTC, clock, false, store));
        database.run("SET view_rewrite = on");
        database.run(TABLE);
        return database;
    }
}
