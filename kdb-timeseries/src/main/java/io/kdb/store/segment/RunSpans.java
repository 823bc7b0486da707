package io.kdb.store.segment;

import io.kdb.store.schema.KeyFilter;
import io.kdb.store.schema.ScanSpec;
import org.jspecify.annotations.Nullable;

/** Walks the runs of the wanted keys in order, and gives the rows of each that lie within a range of time. */
final class RunSpans implements Spans {
    /** How many runs are searched side by side, so that their cache misses overlap. */
    private static final int GROUP = 64;

    private final SegmentFile file;
    private final RowDirectory directory;
    private final @Nullable KeyFilter keys;
    private final long fromTime;
    private final long toTime;
    private final int[] runs;
    private final int[] starts;
    private final int[] ends;
    private int size;
    private int index;

    /** The first run that no group has had. */
    private int unseen;

    RunSpans(SegmentFile file, SegmentScan context, ScanSpec spec) {
        this.file = file;
        directory = file.directory();
        keys = Spans.keysOfRuns(file, context, spec);
        fromTime = spec.from();
        toTime = spec.to();
        runs = new int[Math.min(GROUP, keys == null ? directory.runs() : keys.values().length)];
        starts = new int[runs.length];
        ends = new int[runs.length];
    }

    @Override
    public boolean advance() {
        do {
            if (++index >= size && !searchGroup()) {
                return false;
            }
        } while (starts[index] == ends[index]);
        return true;
    }

    int run() {
        return runs[index];
    }

    @Override
    public int from() {
        return starts[index];
    }

    @Override
    public boolean isLastBefore(int row) {
        return directory.runEnd(run()) >= row;
    }

    @Override
    public int to() {
        return ends[index];
    }

    private boolean searchGroup() {
        index = 0;
        size = 0;
        while (size < runs.length) {
            unseen = keys == null ? unseen : nextWanted(keys, unseen);
            if (unseen == directory.runs()) {
                break;
            }
            runs[size++] = unseen++;
        }
        if (size > 0 && fromTime > file.info().minTime()) {
            searchStarts();
        } else {
            for (int i = 0; i < size; i++) {
                starts[i] = directory.runStart(runs[i]);
                ends[i] = file.firstRowAfter(runs[i], toTime);
            }
        }
        return size > 0;
    }

    /** The end of a short span lies next to its start, so one search finds both. */
    private void searchStarts() {
        StoredColumn clock = file.clock();
        RunSearch[] searches = new RunSearch[size];
        for (int i = 0; i < size; i++) {
            searches[i] = new RunSearch(clock, directory, runs[i], fromTime);
        }
        for (int round = 0; round < 2; round++) {
            for (RunSearch search : searches) {
                search.refine();
            }
        }
        boolean toTheEnd = toTime >= file.info().maxTime();
        for (int i = 0; i < size; i++) {
            starts[i] = searches[i].firstRow();
            ends[i] = toTheEnd ? directory.runEnd(runs[i]) : searches[i].firstRowFrom(toTime + 1);
        }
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
