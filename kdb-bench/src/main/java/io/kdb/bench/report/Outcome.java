package io.kdb.bench.report;

import java.util.Arrays;

/** How one engine did on one workload. */
public sealed interface Outcome {
    /** Its figures. A round is stale if its first read did not show the acknowledged write. */
    record Measured(double median, double p99, int rounds, int staleRounds) implements Outcome {
        public static Measured of(double[] values, int staleRounds) {
            double[] sorted = Arrays.stream(values).sorted().toArray();
            int count = sorted.length;
            double median = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
            return new Measured(median, sorted[Math.ceilDiv(count * 99, 100) - 1], count, staleRounds);
        }
    }

    /** It gave an error or a different answer. */
    record Failed(String reason) implements Outcome {}

    /** The product has no way to do this work. */
    record Unable() implements Outcome {}
}
