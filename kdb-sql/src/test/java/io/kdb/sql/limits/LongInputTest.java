package io.kdb.sql.limits;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.api.Database;
import io.kdb.api.Settings;
import io.kdb.sql.limits.LongInputs.Input;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Ten times the input costs about ten times the time. */
class LongInputTest {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    static List<Input> texts() {
        return LongInputs.texts();
    }

    static List<Input> others() {
        return LongInputs.others();
    }

    /** At this size, work that follows the square of the length takes minutes. */
    @ParameterizedTest
    @MethodSource("texts")
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void theLongestTextGivesItsAnswer(Input input) throws IOException {
        run(input, input.size());
    }

    @ParameterizedTest
    @MethodSource("others")
    void aLongInputGivesItsAnswer(Input input) throws IOException {
        run(input, input.size() / 10);
    }

    /** A measurement: it prints the least time of so many rounds, and holds only the answers. */
    @Test
    @EnabledIfSystemProperty(named = "kdb.growthRounds", matches = "\\d+")
    void printGrowth() throws IOException {
        System.out.printf("%-40s %9s %9s %9s %6s%n", "Input", "Size", "A tenth", "All", "Ratio");
        for (List<Input> group : List.of(others(), texts())) {
            for (Input input : group) {
                double tenth = Double.MAX_VALUE;
                double all = Double.MAX_VALUE;
                for (int round = 0; round < Integer.getInteger("kdb.growthRounds"); round++) {
                    all = Math.min(all, run(input, input.size()));
                    tenth = Math.min(tenth, run(input, input.size() / 10));
                }
                System.out.printf("%-40s %9d %6.1f ms %6.1f ms %6.1f%n", input, input.size(), tenth, all, all / tenth);
            }
        }
    }

    /** Returns the milliseconds that this thread has worked, which leave out the collector and other processes. */
    private static double run(Input input, int size) throws IOException {
        try (Database database = Database.temporary(Settings.defaults().withThreads(1))) {
            LongInputs.run(database, LongInputs.SETUP);
            String text = input.text().apply(size);
            long start = THREADS.getCurrentThreadCpuTime();
            assertThat(input.way().send(database, text)).as(input.name()).isEqualTo(size);
            return (THREADS.getCurrentThreadCpuTime() - start) / 1e6;
        }
    }
}
