package io.kdb.store.segment;

import io.kdb.store.schema.KeyFilter;
import io.kdb.store.schema.ScanSpec;
import org.jspecify.annotations.Nullable;

/** Walks the rows of a segment that have a wanted key and lie within a range of time, as spans in rising order. */
sealed interface Spans permits RunSpans, SiftedSpans {
    /** Below this mean length of a segment's runs, a look at every time costs less than a search in each run. */
    int THIN_RUN_ROWS = 32;

    static Spans of(SegmentFile file, SegmentScan context, ScanSpec spec) {
        RowDirectory directory = file.directory();
        return directory.rows() / THIN_RUN_ROWS < directory.runs()
                ? new SiftedSpans(file, keysOfRuns(file, context, spec), spec.from(), spec.to())
                : new RunSpans(file, context, spec);
    }

    /** A scan's filter, if it is on the column that the runs go by. The spans then have no row of another key. */
    static @Nullable KeyFilter keysOfRuns(SegmentFile file, SegmentScan context, ScanSpec spec) {
        KeyFilter filter = spec.keys();
        return filter != null && file.isClusteredBy(context.idOf(filter.column())) ? filter : null;
    }

    /** Moves to the next span, which is never empty. Returns false at the end and from then on. */
    boolean advance();

    int from();

    /** The row after the span. */
    int to();

    /** Whether it is known that no later span starts before a row. */
    boolean isLastBefore(int row);
}
