package io.kdb.sql.view;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever is written, and whatever the store does meanwhile, the table equals its model and each view its query. */
class ViewPropertyTest {
    private static final int STEPS = 150;

    /** {@code -Dkdb.seeds=100} runs more. */
    static IntStream seeds() {
        return IntStream.rangeClosed(1, Integer.getInteger("kdb.seeds", 4));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void viewsEqualTheirQueries(int seed, @TempDir Path directory) {
        Random random = new Random(seed);
        Market market = new Market(seed);
        // Odd seeds run on one thread, and so repeat exactly; even seeds race the background threads.
        try (ViewDatabase database = ViewDatabase.tiny(directory, seed % 2 == 0)) {
            Market.createTable(database);
            Market.createViews(database);
            for (int step = 0; step < STEPS; step++) {
                database.run(market.next());
                disturb(database, random);
                if (random.nextInt(4) == 0 || step == STEPS - 1) {
                    assertThat(database.rows("SELECT * FROM ticks"))
                            .as("step %d", step)
                            .isEqualTo(market.rows());
                    Market.assertViewsEqualTheirQueries(database);
                }
            }
        }
    }

    private static void disturb(ViewDatabase database, Random random) {
        String refresh = "REFRESH MATERIALIZED VIEW " + Market.anyView(random);
        switch (random.nextInt(60)) {
            case 0 -> database.reopen();
            case 1, 2 -> database.engine().store().checkpoint();
            case 3, 4 -> database.engine().store().compact();
            case 5 -> database.run(refresh + " FULL");
            case 6 -> database.run(refresh);
            case 7 -> database.run(refresh + " FOR '2026-09-30'");
            case 8 -> database.run(refresh + " RANGE FROM '2026-09-30T23:58' TO '2026-10-01T00:03'");
            case 9 -> database.run(refresh + " INCREMENTAL");
            case 10 -> Market.createAgain(database, random);
            default -> {
                if (random.nextBoolean()) {
                    database.engine().store().doWork();
                }
                if (random.nextBoolean()) {
                    database.engine().views().doWork();
                }
            }
        }
    }
}
