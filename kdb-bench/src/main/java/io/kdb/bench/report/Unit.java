package io.kdb.bench.report;

/** What a workload's figures measure. */
public enum Unit {
    MILLISECONDS("ms"),
    /** Milliseconds from a write to a read that shows it; reported with the 99th percentile and the stale reads. */
    LATENCY("ms"),
    /** The same under a load; reported with the 99th and 99.9th percentiles, and compared by the 99th. */
    TAIL_LATENCY("ms"),
    ROWS_PER_SECOND("rows/s"),
    BYTES_PER_ROW("bytes/row"),
    /** One of an engine's own times as a multiple of another. */
    TIMES("times");

    private final String label;

    Unit(String label) {
        this.label = label;
    }

    String label() {
        return label;
    }

    /** How many times better the first figure is than the second. */
    public double advantage(Outcome.Measured ours, Outcome.Measured theirs) {
        return switch (this) {
            case ROWS_PER_SECOND -> ours.median() / theirs.median();
            case TAIL_LATENCY -> theirs.p99() / ours.p99();
            default -> theirs.median() / ours.median();
        };
    }
}
