package io.kdb.store.segment;

import io.kdb.store.column.PackedVector;
import io.kdb.store.column.Packing;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.schema.KeyFilter;
import org.jspecify.annotations.Nullable;

/**
 * The spans of a segment whose runs are too short to be worth a visit each. Consecutive wanted keys make one stretch of
 * rows, and where a block of it is only partly within the range of time, its times are read one by one.
 */
final class SiftedSpans implements Spans {
    private final SegmentFile file;
    private final RowDirectory directory;
    private final @Nullable KeyFilter keys;
    private final long fromTime;
    private final long toTime;
    private final VectorBuffer buffer = new VectorBuffer();

    /** The first run after the current stretch. */
    private int nextRun;

    private int stretchEnd;
    private int block;

    /** The times of the rows {@code [timesStart, timesEnd)}. */
    private long[] times = {};

    private int timesStart;
    private int timesEnd;
    private int from;
    private int to;

    SiftedSpans(SegmentFile file, @Nullable KeyFilter keys, long fromTime, long toTime) {
        this.file = file;
        this.keys = keys;
        this.fromTime = fromTime;
        this.toTime = toTime;
        directory = file.directory();
    }

    @Override
    public boolean advance() {
        while (to < stretchEnd || nextStretch()) {
            from = to;
            if (from < timesEnd ? siftTimes() : enterBlock()) {
                return true;
            }
        }
        return false;
    }

    @Override
    public int from() {
        return from;
    }

    @Override
    public int to() {
        return to;
    }

    @Override
    public boolean isLastBefore(int row) {
        return to >= row;
    }

    private boolean nextStretch() {
        while (nextRun < directory.runs()) {
            int first = nextRun;
            if (keys == null) {
                nextRun = directory.runs();
            } else {
                first = passWantedKeys(keys);
            }
            if (first < nextRun) {
                to = directory.runStart(first);
                stretchEnd = directory.runEnd(nextRun - 1);
                return true;
            }
        }
        return false;
    }

    /** Moves past the runs of the next consecutive keys of the filter, and returns the first of those runs. */
    private int passWantedKeys(KeyFilter wanted) {
        long[] values = wanted.values();
        int last = wanted.firstAtLeast(directory.key(nextRun));
        if (last == values.length) {
            nextRun = directory.runs();
            return nextRun;
        }
        int first = directory.firstRunAtLeast(values[last], nextRun);
        while (last + 1 < values.length && values[last + 1] == values[last] + 1) {
            last++;
        }
        nextRun =
                values[last] == Long.MAX_VALUE ? directory.runs() : directory.firstRunAtLeast(values[last] + 1, first);
        return first;
    }

    /** Takes or skips what the stretch has of a block if its header decides that, and otherwise reads those times. */
    private boolean enterBlock() {
        if (file.isWithin(fromTime, toTime)) {
            to = stretchEnd;
            return true;
        }
        block = directory.blockOf(from, block);
        int end = Math.min(stretchEnd, directory.blockStart(block + 1));
        StoredColumn clock = file.clock();
        BlockHeader header = clock.header(block);
        Packing packing = header.packing();
        boolean all = packing.min() >= fromTime && packing.max() <= toTime;
        if (all || packing.max() < fromTime || packing.min() > toTime) {
            to = end;
            return all;
        }
        int first = from - directory.blockStart(block);
        times = new PackedVector(
                        clock.file(),
                        header.position(),
                        packing,
                        PackedVector.Meaning.INTEGERS,
                        first,
                        end - from,
                        buffer)
                .longs(end - from)
                .values();
        timesStart = from;
        timesEnd = end;
        return siftTimes();
    }

    private boolean siftTimes() {
        int count = timesEnd - timesStart;
        int start = from - timesStart;
        while (start < count && !isWanted(times[start])) {
            start++;
        }
        int end = start;
        while (end < count && isWanted(times[end])) {
            end++;
        }
        from = timesStart + start;
        to = timesStart + end;
        return start < end;
    }

    /** One comparison, since two would each be a branch that cannot be foretold. */
    private boolean isWanted(long time) {
        return Long.compareUnsigned(time - fromTime, toTime - fromTime) <= 0;
    }
}
