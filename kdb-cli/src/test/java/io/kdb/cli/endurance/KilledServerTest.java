package io.kdb.cli.endurance;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.cli.ServerProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills a server again and again on one directory, while it takes every kind of write, refreshes views, seals, compacts and
 * writes checkpoints. Some of its restarts are killed too. The seed fixes the rows and the delays, but not the threads' turns.
 */
class KilledServerTest {
    private static final int KILLS = Integer.getInteger("kdb.kills", 3);
    private static final long SEED = Long.getLong("kdb.seed", 1);
    private static final Writers.Pace PACE = new Writers.Pace(Duration.ofMillis(3), Duration.ofMillis(100), 1);
    private static final int KILLED_BY_SIGKILL = 128 + 9;

    /** The first round lasts until each of these has happened. */
    private static final List<String> EVIDENCE = Stream.concat(
                    Writers.EVENTS.stream(), StoreLog.EVENTS.keySet().stream())
            .toList();

    private static final int MOST_LOTS_FOR_EVIDENCE = 5_000;

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path directory;

    private final Random random = new Random(SEED);
    private final Market market = new Market();
    private final Tally tally = new Tally();
    private ServerProcess server;

    @Test
    void keepsEachAcknowledgedCommitOnceAndNoneByHalves() throws Exception {
        int round = 1;
        try {
            start();
            try (Sql sql = new Sql(server)) {
                Market.create(sql);
            }
            for (; round <= KILLS; round++) {
                Writers writers = writeUntilKilled();
                for (int i = round % 3 == 0 ? 1 + random.nextInt(2) : 0; i > 0; i--) {
                    killWhileStarting();
                }
                start();
                check(writers);
                if (round % 10 == 0 || round == KILLS) {
                    System.out.println("after " + round + " kills: " + tally);
                }
            }
        } catch (Exception | AssertionError e) {
            throw new AssertionError(
                    "round %d of -Dkdb.kills=%d -Dkdb.seed=%d left %s, and the log %s"
                            .formatted(round, KILLS, SEED, directory, StoreLog.complaintsOf(server)),
                    e);
        } finally {
            server.close();
        }
    }

    private void start() throws Exception {
        server = ServerProcess.on(directory)
                .jvmFlags("-Xmx" + Writers.HEAP, StoreLog.FLAG)
                .start();
    }

    private Writers writeUntilKilled() throws Exception {
        Writers writers = new Writers(market, server, PACE, tally);
        try (Clients clients = new Clients(random)) {
            writers.start(clients);
            // A round has no checkpoint, or is killed early in its first, or sees one through and goes on with more.
            int checkpoints = hasEvidence() ? random.nextInt(3) : 2;
            if (checkpoints == 2) {
                checkpoint();
            }
            if (checkpoints > 0) {
                clients.repeat(Duration.ofMillis(200), _ -> checkpoint());
            }
            long lastLot = market.newLot() + 10 + random.nextInt(80);
            while (!clients.stopsWithin(Duration.ofMillis(random.nextInt(20)))
                    && (market.lots() < lastLot || !hasEvidence())) {
                assertThat(market.lots() - lastLot)
                        .as("lots, and only %s", tally)
                        .isLessThan(MOST_LOTS_FOR_EVIDENCE);
            }
            clients.kill(server);
        }
        bury();
        return writers;
    }

    private void checkpoint() throws Exception {
        assertThat(server.post("/exec", "CHECKPOINT").body()).contains("\"ddl\":\"OK\"");
    }

    private boolean hasEvidence() {
        Tally running = new Tally();
        StoreLog.count(server, running);
        return EVIDENCE.stream().allMatch(event -> tally.of(event) + running.of(event) > 0);
    }

    /** Recovery begins as soon as the server has put its id into the lock file. */
    private void killWhileStarting() throws Exception {
        start();
        while (server.isAlive()
                && !Files.readString(directory.resolve("lock")).startsWith(Long.toString(server.pid()))) {
            Thread.sleep(1);
        }
        Thread.sleep(random.nextInt(1 << random.nextInt(3, 11)));
        server.kill();
        bury();
        tally.count("kills while starting");
    }

    private void bury() throws InterruptedException {
        assertThat(server.awaitExit()).isEqualTo(KILLED_BY_SIGKILL);
        server.close();
        StoreLog.count(server, tally);
        assertThat(StoreLog.complaintsOf(server)).allMatch(line -> line.contains("unfinished"));
    }

    private void check(Writers killed) throws Exception {
        try (Sql sql = new Sql(server)) {
            tally.count("unanswered commits found whole", market.assertTablesMatchLedger(sql));
            market.assertViewsEqualTheirQueries(sql);
            killed.retryLines(server);
            market.assertTablesMatchLedger(sql);
        }
    }
}
