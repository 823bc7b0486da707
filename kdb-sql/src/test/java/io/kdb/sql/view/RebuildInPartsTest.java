package io.kdb.sql.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.sql.exec.QueryLimits;
import io.kdb.sql.parse.ParseLimits;
import io.kdb.sql.session.EngineOptions;
import io.kdb.sql.session.SqlSession;
import io.kdb.store.StoreOptions;
import java.nio.file.Path;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Views that are too large for one query. The table has 16 days, with two ticks a day for each id. */
class RebuildInPartsTest {
    private static final String QUERY =
            "SELECT to_date(ts) AS day, id, sum(note::LONG) AS total FROM ticks GROUP BY day, id";
    private static final String TOTALS = "SELECT count(*), sum(total) FROM v";
    private static final QueryLimits FEW_GROUPS = new QueryLimits(1 << 30, 100, QueryLimits.NO_TIMEOUT);

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"v", "v FULL", "CONCURRENTLY v"})
    void aViewOverMaxGroupsIsRebuiltByDifference(String form) {
        try (ViewDatabase database = open(FEW_GROUPS, 40)) {
            assertThat(database.run("CREATE MATERIALIZED VIEW v AS " + QUERY))
                    .isEqualTo("materialized view 'v' created with 640 row(s), PARTITION BY DAY");
            database.run("INSERT INTO ticks VALUES ('2026-09-01', 0, '5'), ('2090-01-01', 0, '7')");
            database.run("DELETE FROM ticks WHERE ts IN '2026-09-16'");

            assertThat(database.run("REFRESH MATERIALIZED VIEW " + form))
                    .isEqualTo("materialized view 'v' refreshed: 601 row(s), 43 written");
            assertThat(database.status("v").backlog().ranges()).isZero();
            assertThat(database.status("v").refreshes()).isEqualTo(2);
            assertThat(database.rows(TOTALS)).containsExactly("601|1212");
        }
    }

    @Test
    void aRebuildThatTheMemoryLimitStopsGoesOnInParts() {
        // Few rows with large states, which the executor cannot foresee and slice by itself.
        String query = QUERY.replace("sum(note::LONG)", "length(string_agg(repeat(note, 100000), ''))");
        try (ViewDatabase database = open(new QueryLimits(2 << 20, 1 << 30, QueryLimits.NO_TIMEOUT), 1)) {
            assertThatThrownBy(() -> database.rows(query)).hasMessageContaining("max_result_memory");
            database.run("CREATE MATERIALIZED VIEW v AS " + query);
            assertThat(database.run("REFRESH MATERIALIZED VIEW v FULL")).endsWith(" 16 row(s), 0 written");
            assertThat(database.rows(TOTALS)).containsExactly("16|3200000");
        }
    }

    @Test
    void aLargeChangeIsAppliedInPartsToo() {
        try (ViewDatabase database = open(FEW_GROUPS, 40)) {
            database.run("CREATE MATERIALIZED VIEW v AS " + QUERY.replace("to_date(ts)", "date_trunc('hour', ts)"));
            database.run("DELETE FROM ticks");
            database.run(
                    "INSERT INTO ticks SELECT '2026-09-01'::TIMESTAMP + n % 24 * INTERVAL '1 hour', n, '3' FROM generate_series(1, 480) g(n)");
            assertThat(database.rows(TOTALS)).containsExactly("480|1440");

            database.run("TRUNCATE TABLE ticks");
            load(database, 40);
            database.reopen();
            assertThat(database.rows(TOTALS)).containsExactly("640|1280");
            assertThat(database.notices()).isEmpty();
        }
    }

    @Test
    void aPartitionWithTooManyGroupsIsDroppedAndEachRowIsKeptOnce() {
        try (ViewDatabase database = open(FEW_GROUPS, 40)) {
            database.run("CREATE MATERIALIZED VIEW v AS " + QUERY.replace("to_date(ts)", "date_trunc('hour', ts)"));
            database.run("TRUNCATE TABLE ticks");
            database.run("INSERT INTO ticks SELECT '2026-09-01'::TIMESTAMP + n % 24 * INTERVAL '1 hour', n, '3'"
                    + " FROM generate_series(1, 480) g(n)");
            database.run("ALTER TABLE ticks DROP PARTITION LIST '2026-09-01'");
            database.run("INSERT INTO ticks VALUES ('2026-09-01T01:30', 1, '5')");
            database.run("REFRESH MATERIALIZED VIEW v");

            assertThat(database.rows("SELECT count(*) FROM ticks")).containsExactly("1");
            assertThat(database.rows(TOTALS)).containsExactly("480|1445");
        }
    }

    @Test
    void eachPartIsWholeDaysAndACommitOfItsOwn() {
        try (ViewDatabase database = open(FEW_GROUPS, 40)) {
            database.run("CREATE MATERIALIZED VIEW v AS " + QUERY);
            database.run("DELETE FROM ticks WHERE id >= 30");
            List<Long> sizes = new ArrayList<>();
            AtomicBoolean watching = new AtomicBoolean(true);
            database.engine().store().onPublish(() -> {
                if (watching.get()) {
                    sizes.add(database.status("v").rows());
                }
            });
            database.run("REFRESH MATERIALIZED VIEW CONCURRENTLY v");
            watching.set(false);
            assertThat(sizes)
                    .hasSizeGreaterThan(4)
                    .allMatch(rows -> rows % 10 == 0)
                    .endsWith(480L);
        }
    }

    @Test
    void aWriteBetweenTwoPartsIsNotLost() {
        try (ViewDatabase database = open(FEW_GROUPS, 40)) {
            database.run("CREATE MATERIALIZED VIEW v AS " + QUERY);
            SqlSession writer = database.engine().newSession();
            AtomicBoolean rebuilding = new AtomicBoolean(true);
            CompletableFuture<Integer> ticks = CompletableFuture.supplyAsync(
                    () -> {
                        int count = 0;
                        for (; rebuilding.get(); count++) {
                            writer.execute(
                                    "INSERT INTO ticks VALUES ('2026-09-01', 0, '1'), ('2026-09-16', 0, '1')",
                                    List.of());
                        }
                        return count;
                    },
                    task -> Thread.ofPlatform().start(task));
            try {
                for (int round = 0; round < 10; round++) {
                    database.run("REFRESH MATERIALIZED VIEW CONCURRENTLY v");
                    assertThat(
                                    database.rows(
                                            "SELECT count(DISTINCT total) FROM v WHERE id = 0 AND day IN ('2026-09-01', '2026-09-16')"))
                            .containsExactly("1");
                }
            } finally {
                rebuilding.set(false);
            }
            int total = 1280 + 2 * ticks.join();
            assertThat(database.rows(TOTALS)).containsExactly("640|" + total);
        }
    }

    @Test
    void aFailedRebuildLeavesTheViewValidAndWhole() {
        try (ViewDatabase database = open(FEW_GROUPS, 40)) {
            database.run("CREATE MATERIALIZED VIEW v AS " + QUERY);
            database.run("INSERT INTO ticks VALUES ('2026-09-16', 0, 'x')");
            assertThatThrownBy(() -> database.run("REFRESH MATERIALIZED VIEW v FULL"))
                    .hasMessageContaining("'x'");
            assertThat(database.status("v").invalidationReason()).isNull();
            assertThat(database.rows(TOTALS)).containsExactly("640|1280");
        }
    }

    @Test
    void oneBucketOverTheLimitIsAnError() {
        try (ViewDatabase database = open(FEW_GROUPS, 101)) {
            assertThatThrownBy(() -> database.run("CREATE MATERIALIZED VIEW v AS " + QUERY))
                    .hasMessageContaining("max_groups");
            assertThat(database.rows("SHOW VIEWS")).isEmpty();
        }
    }

    @Test
    void onlyFullForgetsDroppedPartitions() {
        try (ViewDatabase database = open(FEW_GROUPS, 40)) {
            database.run("CREATE MATERIALIZED VIEW v AS " + QUERY);
            database.run("ALTER TABLE ticks DROP PARTITION WHERE ts < '2026-09-09'");
            assertThat(database.run("REFRESH MATERIALIZED VIEW v")).endsWith(" 640 row(s), 0 written");
            assertThat(database.run("REFRESH MATERIALIZED VIEW v FULL")).endsWith(" 320 row(s), 320 written");
            assertThat(database.rows(TOTALS)).containsExactly("320|640");
            assertThat(database.status("v").retainedStates()).isZero();
        }
    }

    private ViewDatabase open(QueryLimits limits, int ids) {
        ViewDatabase database = new ViewDatabase(
                directory,
                new EngineOptions(
                        2,
                        limits,
                        ParseLimits.DEFAULT,
                        ZoneOffset.UTC,
                        InstantSource.system(),
                        false,
                        StoreOptions.defaults()));
        database.run("CREATE TABLE ticks (ts TIMESTAMP, id LONG, note STRING) TIMESERIES(ts)");
        load(database, ids);
        return database;
    }

    private static void load(ViewDatabase database, int ids) {
        database.run(
                "INSERT INTO ticks SELECT '2026-09-01'::TIMESTAMP + n % 16 * INTERVAL '1 day', n / 32, '1' FROM generate_series(0, "
                        + (32 * ids - 1) + ") g(n)");
    }
}
