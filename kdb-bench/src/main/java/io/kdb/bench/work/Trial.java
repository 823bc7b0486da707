package io.kdb.bench.work;

import io.kdb.bench.engine.Answer;

/** A workload made ready on one engine. Every engine's nth run must give the same answer. */
public interface Trial {
    Sample run() throws Exception;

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
