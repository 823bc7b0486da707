package io.kdb.bench.work;

import io.kdb.bench.engine.Answer;
import io.kdb.bench.report.Outcome;
import java.util.List;

/** A workload made ready on one engine. Every engine's nth run must give the same answer. */
public interface Trial {
    Sample run() throws Exception;

    /** The figures of the measured runs. */
    default Outcome.Measured summarize(List<Sample> samples) {
        return Outcome.Measured.of(samples.stream().mapToDouble(Sample::value).toArray(), (int)
                samples.stream().filter(Sample::stale).count());
    }

    /** Removes what the set-up created. */
    default void finish() throws Exception {}

    /**
     * What one run measured and answered.
     *
     * @param value in the workload's unit
     * @param stale whether a read that followed an acknowledged write did not show it
     */
    record Sample(double value, Answer answer, boolean stale) {
        Sample(double value, Answer answer) {
            this(value, answer, false);
        }
    }

    static double millisSince(long startNanos) {
        return (System.nanoTime() - startNanos) / 1e6;
    }
}
