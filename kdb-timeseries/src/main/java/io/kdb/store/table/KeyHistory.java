package io.kdb.store.table;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.segment.BackwardCursor;
import io.kdb.store.segment.SegmentScan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows of any one key of a table from some time into the past. Each batch is in order of time and arrival, and
 * comes before all earlier batches in that order, unless its part overlaps another in time. Such a batch has its arrival
 * numbers as one more column.
 */
public final class KeyHistory {
    /** A cursor keeps its segment mapped, so a walk through all of history must not keep one for each. */
    private static final int KEPT_CURSORS = 64;

    private final RowLayout layout;
    private final int[] columns;
    private final int[] columnsAndArrival;

    /** By their least times. */
    private final Part[] parts;

    /** For each part, the greatest time of it and of all before it. */
    private final long[] reach;

    private record OpenSegment(int part, BackwardCursor cursor) {}

    private KeyHistory(RowLayout layout, int[] columns, Part[] parts) {
        this.layout = layout;
        this.columns = columns;
        this.parts = parts;
        columnsAndArrival = Arrays.copyOf(columns, columns.length + 1);
        columnsAndArrival[columns.length] = ScanSpec.ARRIVAL;
        reach = new long[parts.length];
        Arrays.setAll(reach, i -> i == 0 ? parts[i].maxTime() : Math.max(reach[i - 1], parts[i].maxTime()));
    }

    /** The parts that have rows between two times, or {@code null} if one of them is not yet stored by the table's key. */
    public static @Nullable KeyHistory of(Table table, int[] columns, long from, long to) {
        table.definition().requireTexts(columns);
        List<Part> parts = new ArrayList<>();
        for (Partition partition : table.between(from, to)) {
            for (Part part : partition.parts()) {
                if (part instanceof SegmentPart file && !table.definition().isClustered(file)) {
                    return null;
                }
                if (part.overlaps(from, to) && part.liveRows() > 0) {
                    parts.add(part);
                }
            }
        }
        parts.sort(Comparator.comparingLong(Part::minTime));
        return new KeyHistory(table.definition().layout(), columns, parts.toArray(new Part[0]));
    }

    /** A cursor for one thread. It has no rows until it is told what to {@link Cursor#seek}. */
    public Cursor open() {
        return new Cursor();
    }

    private int[] columnsOf(int part) {
        boolean overlaps = (part > 0 && reach[part - 1] >= parts[part].minTime())
                || (part + 1 < parts.length && parts[part].maxTime() >= parts[part + 1].minTime());
        return overlaps ? columnsAndArrival : columns;
    }

    private int partsStartedBy(long time) {
        int low = 0;
        int high = parts.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (parts[middle].minTime() <= time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Goes through one key after another. */
    public final class Cursor implements BatchCursor {
        private final SegmentScan context = layout.newScan();
        private final @Nullable OpenSegment[] kept = new OpenSegment[KEPT_CURSORS];
        private BatchCursor current = EMPTY;
        private int partsLeft;
        private long key;
        private long after;
        private long to;
        private long earliest;

        private Cursor() {}

        /** Turns to the rows of a key after one time and up to another, and the last row before those in each part. */
        public void seek(long wantedKey, long afterTime, long toTime) {
            key = wantedKey;
            after = afterTime;
            to = toTime;
            earliest = Long.MIN_VALUE;
            partsLeft = partsStartedBy(toTime);
            current = EMPTY;
        }

        /** Until the next seek, leaves out the parts that end before a time. */
        public void stopAt(long time) {
            earliest = time;
        }

        @Override
        public @Nullable Batch next() {
            Batch batch = current.next();
            while (batch == null && partsLeft > 0 && reach[partsLeft - 1] >= earliest) {
                partsLeft--;
                current = parts[partsLeft].maxTime() >= earliest ? read(partsLeft) : EMPTY;
                batch = current.next();
            }
            return batch;
        }

        private BatchCursor read(int part) {
            return switch (parts[part]) {
                case Tail tail -> tail.scanBackwards(columnsOf(part), key, after, to);
                case SegmentPart file -> {
                    OpenSegment open = kept[part % KEPT_CURSORS];
                    if (open == null || open.part() != part) {
                        open = new OpenSegment(
                                part, file.segment().scanBackwards(context, columnsOf(part), file.deleted()));
                        kept[part % KEPT_CURSORS] = open;
                    }
                    yield open.cursor().seek(key, after, to);
                }
            };
        }
    }
}
