package io.kdb.sql.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.sql.simulation.Tally.Event;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs one {@link Simulation} after another, each with the next seed: for a minute, or until there have been
 * {@code -Dkdb.crashes}. {@code -Dkdb.seed} is the first seed. It goes on after a seed fails, and names them all at its end.
 */
class CrashSimulationTest {
    private static final int CRASHES_OF_A_DATABASE = 25;
    private static final Duration DEFAULT_LENGTH = Duration.ofMinutes(1);
    private static final int SEEDS_BETWEEN_REPORTS = 200;
    private static final int MOST_FAILURES = 20;
    private static final int MOST_SEEDS_FOR_A_LIE = 200;

    private final Tally tally = new Tally();
    private final PrintStream log = System.err;

    /** Most recoveries warn of an unfinished write. */
    @BeforeEach
    void silenceTheLog() {
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
    }

    @AfterEach
    void restoreTheLog() {
        System.setErr(log);
    }

    @Test
    void nothingAcknowledgedIsLost() {
        Long crashes = Long.getLong("kdb.crashes");
        long start = System.nanoTime();
        long seed = Long.getLong("kdb.seed", 0);
        List<Long> failedSeeds = new ArrayList<>();
        do {
            try {
                run(seed, _ -> false);
            } catch (AssertionError e) {
                e.printStackTrace(log);
                failedSeeds.add(seed);
                assertThat(failedSeeds).as("failed seeds").hasSizeLessThan(MOST_FAILURES);
            }
            if (++seed % SEEDS_BETWEEN_REPORTS == 0) {
                System.out.printf(
                        "%d crashes after %d s%n", tally.crashes(), since(start).toSeconds());
            }
        } while (crashes == null ? since(start).compareTo(DEFAULT_LENGTH) < 0 : tally.crashes() < crashes);
        System.out.printf("In %d s, %s%n", since(start).toSeconds(), tally);
        assertThat(failedSeeds).as("failed seeds").isEmpty();
        assertThat(tally.of(Event.COMPARISONS)).isPositive();
    }

    @Test
    void aSeedFixesARunAndAFewSeedsMeetEverything() {
        List<Long> digests = firstDigests();
        assertThat(firstDigests()).isEqualTo(digests).doesNotHaveDuplicates();
        assertThat(Event.values()).filteredOn(event -> tally.of(event) == 0).isEmpty();
    }

    /** Each sync is needed, and the simulation can tell. */
    @ParameterizedTest
    @ValueSource(strings = {"db", "manifest.new", "segments", "\\d+.seg", "symbols", ".+.sym", "log", "\\d+", ".+.cq4"})
    void aDiskThatSkipsTheSyncsOfOneNameIsFoundOut(String name) {
        Predicate<Path> skipped = path -> String.valueOf(path.getFileName()).matches(name);
        assertThatThrownBy(() -> LongStream.range(0, MOST_SEEDS_FOR_A_LIE).forEach(seed -> run(seed, skipped)))
                .hasMessageContaining("fails after");
        System.out.printf("Without the syncs of %s, crash %d fails%n", name, tally.crashes());
    }

    private List<Long> firstDigests() {
        return LongStream.range(0, 3).mapToObj(seed -> run(seed, _ -> false)).toList();
    }

    private long run(long seed, Predicate<Path> skipsSync) {
        return new Simulation(seed, tally, skipsSync).run(CRASHES_OF_A_DATABASE);
    }

    private static Duration since(long startNanos) {
        return Duration.ofNanos(System.nanoTime() - startNanos);
    }
}
