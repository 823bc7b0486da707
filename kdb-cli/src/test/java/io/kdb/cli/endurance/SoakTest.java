package io.kdb.cli.endurance;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.cli.ServerProcess;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Keeps a server under a steady load whose data does not grow, and holds every {@link Gauge} flat after a warm-up. A run that is too
 * short for that, as by default, checks the load, the gauges and the stored rows alone.
 */
@EnabledOnOs(OS.LINUX)
class SoakTest {
    private static final Duration LENGTH = Duration.ofMinutes(Long.getLong("kdb.soakMinutes", 0));
    private static final long SEED = Long.getLong("kdb.seed", 1);

    /** Keys are rare, since the server keeps the last 100,000 and a soak would not get past them. */
    private static final Writers.Pace PACE = new Writers.Pace(Duration.ofMillis(100), Duration.ofSeconds(5), 10);

    /** Until then the TTLs, the change feeds' last minute, abandoned sessions and compiled code are still filling up. */
    private static final Duration WARM_UP = Duration.ofMinutes(2);

    /** Each third of the series must span a checkpoint, which comes once a minute. */
    private static final Duration SHORTEST_JUDGED = WARM_UP.plusMinutes(3);

    /** Out of step with the checkpoints. */
    private static final Duration BETWEEN_SAMPLES = Duration.ofSeconds(7);

    private static final Duration HANG_GUARD = Duration.ofMinutes(3);

    @TempDir
    Path directory;

    private final Market market = new Market();
    private final Tally tally = new Tally();

    @Test
    void nothingGrowsUnderASteadyLoad() throws Exception {
        List<Sample> samples;
        try (ServerProcess server = ServerProcess.on(directory)
                .jvmFlags(Sample.jvmFlags(Writers.HEAP))
                .jvmFlags(StoreLog.FLAG)
                .start()) {
            try (Sql sql = new Sql(server)) {
                Market.create(sql);
                try (Clients clients = new Clients(new Random(SEED))) {
                    new Writers(market, server, PACE, tally).start(clients);
                    new Visitors(market, server, tally).start(clients);
                    awaitEachKindOfWork(clients);
                    samples = sampleAfterWarmUp(server, clients);
                }
                market.assertTablesMatchLedger(sql);
                market.assertViewsEqualTheirQueries(sql);
            }
            server.askToStop();
            assertThat(server.awaitExit()).isZero();
            StoreLog.count(server, tally);
            System.out.println(tally);
            assertThat(StoreLog.complaintsOf(server)).isEmpty();
        }
        if (LENGTH.compareTo(SHORTEST_JUDGED) >= 0) {
            assertFlat(samples);
        } else {
            System.out.println("Growth is judged from -Dkdb.soakMinutes=" + SHORTEST_JUDGED.toMinutes() + " on.");
        }
    }

    private void awaitEachKindOfWork(Clients clients) throws InterruptedException {
        long start = System.nanoTime();
        while (Stream.concat(Writers.EVENTS.stream(), Visitors.EVENTS.stream()).anyMatch(event -> tally.of(event) == 0)
                && !clients.stopsWithin(Duration.ofMillis(100))) {
            assertThat(since(start)).as("the time for just %s", tally).isLessThan(HANG_GUARD);
        }
    }

    private List<Sample> sampleAfterWarmUp(ServerProcess server, Clients clients) throws Exception {
        List<Sample> samples = new ArrayList<>();
        long start = System.nanoTime();
        System.out.println("SECONDS" + Sample.HEADING);
        do {
            Sample sample = Sample.of(server.pid(), directory);
            System.out.printf("%7d%s%n", since(start).toSeconds(), sample);
            if (since(start).compareTo(WARM_UP) > 0) {
                samples.add(sample);
            }
        } while (since(start).compareTo(LENGTH) < 0 && !clients.stopsWithin(BETWEEN_SAMPLES));
        return samples;
    }

    private static void assertFlat(List<Sample> samples) {
        System.out.println("Grown most, in bytes: " + samples.getLast().classesGrownMostSince(samples.getFirst()));
        SoftAssertions all = new SoftAssertions();
        for (Gauge gauge : Gauge.values()) {
            List<Long> series =
                    samples.stream().map(sample -> sample.values().get(gauge)).toList();
            System.out.printf("%s changed by %+d%n", gauge, Gauge.growth(series));
            all.assertThat(series).as("readings of %s", gauge).anyMatch(value -> value > 0);
            all.assertThat(gauge.grows(series))
                    .as("%s grows with -Dkdb.soakMinutes=%d -Dkdb.seed=%d", gauge, LENGTH.toMinutes(), SEED)
                    .isFalse();
        }
        all.assertAll();
    }

    private static Duration since(long startNanos) {
        return Duration.ofNanos(System.nanoTime() - startNanos);
    }
}
