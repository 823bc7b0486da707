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
                Market.disturb(database, random);
                if (random.nextInt(4) == 0 || step == STEPS - 1) {
                    assertThat(database.rows("SELECT * FROM ticks"))
                            .as("step %d", step)
                            .isEqualTo(market.rows());
                    Market.assertViewsEqualTheirQueries(database);
                }
            }
        }
    }
}
