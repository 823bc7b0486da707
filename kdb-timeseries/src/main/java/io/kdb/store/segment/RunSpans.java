package io.kdb.store.segment;

import io.kdb.store.schema.KeyFilter;
import io.kdb.store.schema.ScanSpec;
import org.jspecify.annotations.Nullable;

/** Walks the runs of the wanted keys in order, and gives the rows of each that lie within a range of time. */
final class RunSpans {
    private final SegmentFile file;
    private final RowDirectory directory;
    private final @Nullable KeyFilter keys;
    private final long fromTime;
    private final long toTime;
    private int run = -1;
    private int from;
    private int to;

    RunSpans(SegmentFile file, SegmentScan context, ScanSpec spec) {
        this.file = file;
        directory = file.directory();
        KeyFilter filter = spec.keys();
        keys = filter != null && file.isClusteredBy(context.idOf(filter.column())) ? filter : null;
        fromTime = spec.from();
        toTime = spec.to();
    }

    /** Whether the spans add up to the whole segment. */
    boolean coversAll() {
        return keys == null && file.isWithin(fromTime, toTime);
    }

    /** Whether only runs of wanted keys are walked, so that nobody need look at the keys again. */
    boolean appliesKeys() {
        return keys != null;
    }

    /** Moves to the next span, which is never empty. Returns false at the end and from then on. */
    boolean advance() {
        while (run < directory.runs()) {
            run = keys == null ? run + 1 : nextWanted(keys, run + 1);
            if (run < directory.runs()) {
                from = file.firstRowFrom(run, fromTime);
                to = file.firstRowAfter(run, toTime);
                if (from < to) {
                    return true;
                }
            }
        }
        return false;
    }

    int run() {
        return run;
    }

    int from() {
        return from;
    }

    /** The row after the span. */
    int to() {
        return to;
    }

    /** Leaps along both lists in turn, so that the cost follows the shorter one. */
    private int nextWanted(KeyFilter wanted, int first) {
        int candidate = first;
        while (candidate < directory.runs()) {
            long key = directory.key(candidate);
            int index = wanted.firstAtLeast(key);
            if (index == wanted.values().length) {
                break;
            }
            if (wanted.values()[index] == key) {
                return candidate;
            }
            candidate = directory.firstRunAtLeast(wanted.values()[index], candidate + 1);
        }
        return directory.runs();
    }
}
