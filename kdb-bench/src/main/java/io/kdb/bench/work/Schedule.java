package io.kdb.bench.work;

import java.time.Duration;

/**
 * How often a workload runs.
 *
 * @param warmUp runs of each engine on its own, which are not counted
 * @param rounds measured rounds, in each of which every engine runs once
 * @param repeatable whether all runs give one answer, so that an engine may sit some out
 */
public record Schedule(Repeat warmUp, Repeat rounds, boolean repeatable) {
    /** Enough to compare the answers, and no basis for a figure. */
    public static final Schedule ONCE = fixed(0, 1);

    static final Schedule QUERY =
            new Schedule(new Repeat(1, 5_000, Duration.ofSeconds(4)), new Repeat(5, 101, Duration.ofSeconds(2)), true);

    static final Schedule BRIEF_QUERY =
            new Schedule(new Repeat(1, 5_000, Duration.ofSeconds(2)), new Repeat(3, 101, Duration.ofSeconds(2)), true);

    /** For work of many seconds. The median leaves out the cold first round. */
    static final Schedule BULK = new Schedule(Repeat.exactly(0), Repeat.exactly(3), true);

    /** Work that takes longer is not run more often than the ratio needs. */
    static final double SLOW_MILLIS = 2_000;

    /** The same number of runs on every engine, as work that changes the data needs. */
    static Schedule fixed(int warmUps, int rounds) {
        return new Schedule(Repeat.exactly(warmUps), Repeat.exactly(rounds), false);
    }

    /** At least {@code least} times, and then up to {@code most} while the time lasts. */
    public record Repeat(int least, int most, Duration time) {
        static Repeat exactly(int times) {
            return new Repeat(times, times, Duration.ZERO);
        }

        void run(Runnable step) {
            long start = System.nanoTime();
            for (int done = 0; done < least || (done < most && System.nanoTime() - start < time.toNanos()); done++) {
                step.run();
            }
        }
    }
}
