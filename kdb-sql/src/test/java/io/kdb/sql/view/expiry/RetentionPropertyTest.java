package io.kdb.sql.view.expiry;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.sql.time.Timestamps;
import io.kdb.sql.view.Market;
import io.kdb.sql.view.ViewDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Whatever is written, dropped, altered or refreshed, and wherever the process dies, each view equals its query over a copy
 * of the table that never expires. The copy marks the rows that the table has lost, so that later changes pass them by.
 */
class RetentionPropertyTest {
    private static final int STEPS = 80;
    private static final String COLUMNS = "ts, sym, buyer, px, qty";
    private static final List<String> WITH_TTL = List.of("minutes", "steps", "spans", "tape", "trend", "odd_days");

    @TempDir
    Path root;

    private Random random;
    private ViewDatabase database;

    /** {@code -Dkdb.seeds=100} runs more. */
    static IntStream seeds() {
        return IntStream.rangeClosed(1, Integer.getInteger("kdb.seeds", 4));
    }

    @AfterEach
    void close() {
        database.close();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void viewsEqualTheirQueriesOverAllTheRowsThereWere(int seed) throws IOException {
        random = new Random(seed);
        boolean background = seed % 2 == 0;
        database = ViewDatabase.tiny(root.resolve("db"), background);
        Market market = new Market(seed);
        Market.createTable(database);
        Market.createViews(database);
        database.run("CREATE TABLE forever TIMESERIES(ts) AS SELECT *, false AS gone FROM ticks");
        for (int step = 0; step < STEPS; step++) {
            write(market.next());
            disturb();
            if (!background && random.nextInt(20) == 0) {
                database.crash(root.resolve("killed" + step));
            }
            if (random.nextInt(5) == 0 || step == STEPS - 1) {
                check();
            }
        }
    }

    private void write(String statement) {
        String sql = statement.replace("ticks VALUES", "ticks (" + COLUMNS + ") VALUES");
        database.run(sql);
        database.run(sql.replace("ticks", "forever") + (sql.startsWith("INSERT") ? "" : " AND gone IS NOT TRUE"));
    }

    private void disturb() {
        String refresh = "REFRESH MATERIALIZED VIEW " + Market.anyView(random);
        switch (random.nextInt(50)) {
            case 0, 1, 2, 3, 4 -> dropAPartition();
            case 5, 6 -> expireTicks();
            case 7, 33, 34 -> expireViews();
            case 8 -> forget();
            case 9 -> database.run("ALTER TABLE ticks SET KEY (" + (random.nextBoolean() ? "sym" : "buyer") + ")");
            case 10 -> database.run("ALTER TABLE ticks ADD COLUMN IF NOT EXISTS spare SYMBOL DEFAULT 'x'");
            case 11 -> database.run("ALTER TABLE ticks DROP COLUMN IF EXISTS spare");
            case 12 -> database.reopen();
            case 13, 14 -> database.engine().store().compact();
            case 15 -> database.run(refresh);
            case 16 -> database.run(refresh + " FOR '2026-09-30'");
            case 17, 18, 19, 20, 21, 22, 23, 24 -> database.engine().store().doWork();
            case 25, 26, 27, 28, 29, 30, 31, 32 -> database.engine().views().doWork();
            default -> {}
        }
    }

    private void dropAPartition() {
        List<String> partitions = database.rows("SHOW PARTITIONS FROM ticks");
        if (!partitions.isEmpty()) {
            String partition = partitions.get(random.nextInt(partitions.size()));
            String day = partition.substring(0, partition.indexOf('|'));
            database.run("ALTER TABLE ticks DROP PARTITION LIST '" + day + "'");
            database.run("UPDATE forever SET gone = true WHERE ts IN '" + day + "'");
        }
    }

    private void expireTicks() {
        database.run("ALTER TABLE ticks SET TTL " + random.nextInt(1, 9) + " DAYS");
        database.run("ALTER TABLE ticks SET TTL NONE");
        for (String oldest : database.rows("SELECT ts FROM ticks LIMIT 1")) {
            database.run("UPDATE forever SET gone = true WHERE ts < '" + oldest + "'");
        }
    }

    private void expireViews() {
        for (String view : WITH_TTL) {
            if (random.nextBoolean()) {
                database.run("ALTER MATERIALIZED VIEW " + view + " SET TTL " + random.nextInt(1, 9) + " DAYS");
                database.run("ALTER MATERIALIZED VIEW " + view + " SET TTL NONE");
            }
        }
    }

    private void forget() {
        if (random.nextBoolean()) {
            database.run("TRUNCATE TABLE ticks");
            database.run("TRUNCATE TABLE forever");
        } else {
            Market.queries().keySet().forEach(view -> database.run("REFRESH MATERIALIZED VIEW " + view + " FULL"));
            database.run("DELETE FROM forever WHERE gone");
        }
    }

    private void check() {
        assertThat(database.rows("SELECT " + COLUMNS + " FROM ticks"))
                .isEqualTo(database.rows("SELECT " + COLUMNS + " FROM forever WHERE gone IS NOT TRUE"));
        Market.queries().forEach((view, query) -> {
            assertThat(database.rows("VERIFY MATERIALIZED VIEW " + view))
                    .as(view)
                    .isEmpty();
            Long horizon = database.status(view).expiredBefore();
            String all = query.replace("ticks", "forever");
            Market.assertEqualsQuery(
                    database,
                    view,
                    horizon == null
                            ? all
                            : "SELECT * FROM (" + all + ") WHERE ts >= '" + Timestamps.format(horizon) + "'");
        });
    }
}
