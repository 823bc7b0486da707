package io.kdb.sql.feed;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.time.Timestamps;
import io.kdb.sql.view.Market;
import io.kdb.sql.view.ViewDatabase;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever is written, and wherever a subscriber breaks off and resumes, its events add up to the rows. */
class FeedPropertyTest {
    private static final int STEPS = 120;
    private static final String FROM = "2026-09-30T23:56:00Z";

    /** {@code -Dkdb.seeds=100} runs more. */
    static IntStream seeds() {
        return IntStream.rangeClosed(1, Integer.getInteger("kdb.seeds", 4));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void eventsAddUpToTheRows(int seed, @TempDir Path directory) throws InterruptedException {
        Random random = new Random(seed);
        Market market = new Market(seed);
        try (ViewDatabase database = ViewDatabase.tiny(directory, seed % 2 == 0)) {
            Market.createTable(database);
            Market.createViews(database);
            Map<String, Follower> followers = follow(database);
            int changes = 0;
            for (int step = 0; step < STEPS; step++) {
                database.run(random.nextInt(30) == 0 ? removal(random) : market.next());
                Market.disturb(database, random);
                for (Map.Entry<String, Follower> entry : followers.entrySet()) {
                    Follower follower = entry.getValue();
                    stumble(follower, random);
                    if (random.nextInt(6) == 0 || step == STEPS - 1) {
                        List<String> rows =
                                database.rows(entry.getKey()).stream().sorted().toList();
                        changes += catchUp(follower).contains("Change") ? 1 : 0;
                        assertThat(follower.rows())
                                .as("step %d: %s", step, entry.getKey())
                                .isEqualTo(rows);
                    }
                }
            }
            assertThat(changes).as("checks that rested on changes").isGreaterThan(STEPS / 2);
        }
    }

    /** Each follower by the query for its rows. */
    private static Map<String, Follower> follow(ViewDatabase database) {
        Map<String, Interest> interests = new LinkedHashMap<>();
        for (String name : List.of("ticks", "minutes", "steps")) {
            interests.put("SELECT * FROM " + name, new Interest(name, null, Long.MIN_VALUE));
            interests.put(
                    "SELECT * FROM " + name + " WHERE sym IN ('A', 'D') AND ts >= '" + FROM + "'",
                    new Interest(name, Set.of("A", "D"), Timestamps.parse(FROM, ZoneOffset.UTC)));
        }
        for (String view : Market.queries().keySet()) {
            interests.put("SELECT * FROM " + view, new Interest(view, null, Long.MIN_VALUE));
        }
        Map<String, Follower> followers = new LinkedHashMap<>();
        interests.forEach((query, interest) -> followers.put(query, new Follower(database, interest)));
        return followers;
    }

    private static String removal(Random random) {
        return random.nextInt(4) == 0
                ? "TRUNCATE TABLE ticks"
                : "ALTER TABLE ticks DROP PARTITION WHERE ts < '2026-09-28'";
    }

    /** Reads a little, or nothing, and at times breaks off there. */
    private static void stumble(Follower follower, Random random) throws InterruptedException {
        try {
            if (random.nextBoolean()) {
                follower.step();
            }
        } catch (SqlException ended) {
            comeBack(follower, ended);
        }
        if (random.nextInt(8) == 0) {
            follower.reconnect();
        }
    }

    private static List<String> catchUp(Follower follower) throws InterruptedException {
        try {
            return follower.catchUp();
        } catch (SqlException ended) {
            comeBack(follower, ended);
            return follower.catchUp();
        }
    }

    private static void comeBack(Follower follower, SqlException ended) {
        assertThat(ended).hasMessageMatching("the database is closed|'\\w+' has been dropped");
        follower.reconnect();
    }
}
