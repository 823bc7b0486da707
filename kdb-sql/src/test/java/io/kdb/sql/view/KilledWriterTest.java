package io.kdb.sql.view;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills a real process while it writes, seals, checkpoints and refreshes, several times over on one directory. */
class KilledWriterTest {
    private static final int KILLED_BY_SIGKILL = 128 + 9;
    private static final String ACKNOWLEDGED = "acknowledged ";

    /** Makes the market's commits from a given one on, for ever, and reports each once it is acknowledged. */
    static final class Writer {
        private Writer() {}

        public static void main(String[] arguments) {
            Market market = marketAfter(Long.parseLong(arguments[1]), Integer.parseInt(arguments[2]));
            try (ViewDatabase database = ViewDatabase.tiny(Path.of(arguments[0]), true)) {
                // The pipe breaks if the test dies first.
                while (!System.out.checkError()) {
                    database.run(market.next());
                    System.out.println(ACKNOWLEDGED + market.commits());
                    if (market.commits() % 23 == 0) {
                        Thread.ofPlatform().daemon().start(database.engine().store()::checkpoint);
                    }
                }
            }
        }
    }

    @Test
    void keepsWhatWasAcknowledgedAndViewsStayExact(@TempDir Path directory) throws Exception {
        long seed = Long.getLong("kdb.seed", 1);
        Random random = new Random(seed);
        try (ViewDatabase database = ViewDatabase.tiny(directory, false)) {
            Market.createTable(database);
            Market.createViews(database);
        }
        int commits = 0;
        for (int round = 0; round < Integer.getInteger("kdb.kills", 3); round++) {
            int acknowledged = writeUntilKilled(directory, seed, commits, commits + 30 + random.nextInt(60), random);
            try (ViewDatabase database = ViewDatabase.tiny(directory, false)) {
                List<String> rows = database.rows("SELECT * FROM ticks");
                // One commit may have been under way. It is there whole, or not at all.
                commits = rows.equals(marketAfter(seed, acknowledged + 1).rows()) ? acknowledged + 1 : acknowledged;
                assertThat(rows)
                        .as("after commit %d", acknowledged)
                        .isEqualTo(marketAfter(seed, commits).rows());
                Market.assertViewsEqualTheirQueries(database);
            }
        }
    }

    /** Returns the last commit that the process acknowledged, which is {@code killAfter} or later. */
    private static int writeUntilKilled(Path directory, long seed, int first, int killAfter, Random random)
            throws IOException, InterruptedException {
        Process writer = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "@" + System.getProperty("kdb.jvm.options"),
                        "-XX:TieredStopAtLevel=1",
                        "-Xmx256m",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Writer.class.getName(),
                        directory.toString(),
                        Long.toString(seed),
                        Integer.toString(first))
                .redirectErrorStream(true)
                .start();
        int acknowledged = first;
        List<String> otherOutput = new ArrayList<>();
        try (BufferedReader output = writer.inputReader(UTF_8)) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                if (!line.equals(ACKNOWLEDGED + (acknowledged + 1))) {
                    otherOutput.add(line);
                } else if (++acknowledged == killAfter) {
                    LockSupport.parkNanos(random.nextInt(20_000_000));
                    // Through the handle, which leaves the pipe open for the lines still in it.
                    writer.toHandle().destroyForcibly();
                }
            }
            assertThat(writer.waitFor()).as("exit code, after %s", otherOutput).isEqualTo(KILLED_BY_SIGKILL);
        } finally {
            writer.destroyForcibly();
        }
        return acknowledged;
    }

    private static Market marketAfter(long seed, int commits) {
        Market market = new Market(seed);
        while (market.commits() < commits) {
            market.next();
        }
        return market;
    }
}
