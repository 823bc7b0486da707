package io.kdb.bench.report;

/** What a workload's figures measure. */
public enum Unit {
    MILLISECONDS("ms"),
    /** Milliseconds from a write to a read that shows it; reported with the 99th percentile and the stale reads. */
    LATENCY("ms"),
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
    double advantage(double ours, double theirs) {
        return this == ROWS_PER_SECOND ? ours / theirs : theirs / ours;
    }
}
