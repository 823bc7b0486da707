package io.kdb.bench.report;

import java.util.Arrays;
import org.HdrHistogram.Histogram;

/** How one engine did on one workload. */
public sealed interface Outcome {
    /** Its figures. A round is stale if its first read did not show the acknowledged write. */
    record Measured(double median, double p99, double p999, int rounds, int staleRounds) implements Outcome {
        public static Measured of(double[] values, int staleRounds) {
            double[] sorted = Arrays.stream(values).sorted().toArray();
            int count = sorted.length;
            double median = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
            double p99 = sorted[Math.ceilDiv(count * 99, 100) - 1];
            return new Measured(median, p99, sorted[Math.ceilDiv(count * 999, 1_000) - 1], count, staleRounds);
        }

        /** In milliseconds, with a round for each time. */
        public static Measured of(Histogram nanos) {
            return new Measured(
                    nanos.getValueAtPercentile(50) / 1e6,
                    nanos.getValueAtPercentile(99) / 1e6,
                    nanos.getValueAtPercentile(99.9) / 1e6,
                    Math.toIntExact(nanos.getTotalCount()),
                    0);
        }
    }

    /** It gave an error or a different answer. */
    record Failed(String reason) implements Outcome {}

    /** The product has no way to do this work. */
    record Unable() implements Outcome {}
}
