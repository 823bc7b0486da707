package io.kdb.sql.exec;

import io.kdb.sql.plan.ScanBounds;
import io.kdb.sql.time.Buckets;
import io.kdb.store.column.Batch;
import io.kdb.store.table.PartitionInfo;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.LongArrayList;

/** Cuts the time range of a scan into consecutive slices of similar size, which become its parts. */
final class TimeSlices {
    /** Below this many rows a part does not repay its hand-over to another thread. */
    static final long LEAST_ROWS = 1 << 16;

    /** A partition is cut only above this, since each cut splits a block of every symbol. */
    private static final long MOST_ROWS = 1 << 20;

    /** Under a small memory limit, slices are cut so that this many fit into it, but no smaller than a batch. */
    private static final int SLICES_IN_MEMORY = 4;

    /** How many parts a scan should have, where it has the rows for them. */
    static final int ENOUGH_PARTS = 4;

    private final ScanBounds bounds;
    private final List<Extent> extents = new ArrayList<>();
    private long rows;
    private long[] lastStarts = {};

    /**
     * What the steps above a scan that finish each slice on their own ask of the slices.
     *
     * @param alignment the buckets that must not be split
     * @param bytesPerRow the most that those steps hold for each row of a slice
     */
    record Demand(List<Buckets> alignment, long bytesPerRow) {
        static final Demand NONE = new Demand(List.of(), 0);
    }

    /** What the scan is expected to read of one partition. */
    private record Extent(long start, long from, long to, long rows) {}

    TimeSlices(Table table, ScanBounds bounds) {
        this.bounds = bounds;
        for (PartitionInfo partition : bounds.partitions(table)) {
            long from = Math.max(partition.minTime(), bounds.from());
            long to = Math.min(partition.maxTime(), bounds.to());
            if (from <= to) {
                extents.add(new Extent(partition.start(), from, to, bounds.expectedRows(table, partition)));
                rows += extents.getLast().rows;
            }
        }
    }

    ScanBounds bounds() {
        return bounds;
    }

    long rows() {
        return rows;
    }

    /** Whether slices that hold whole buckets are still enough to share among threads. */
    boolean canAlignTo(Buckets buckets) {
        return rows <= ENOUGH_PARTS * LEAST_ROWS
                || buckets.typicalNanos() * (ENOUGH_PARTS - 1.0)
                        <= (double) extents.getLast().to - extents.getFirst().from;
    }

    /** The most rows of which steps that hold so much for each can have several slices in memory. */
    static long rowsThatFit(long bytesPerRow, QueryLimits limits) {
        return Math.max(Batch.MAX_ROWS, limits.maxMemoryBytes() / Math.max(1, SLICES_IN_MEMORY * bytesPerRow));
    }

    /** What {@link #starts} gave when it was last called. */
    long[] lastStarts() {
        return lastStarts;
    }

    /** The first time of each slice. It tells the query's lanes how much the largest may take. */
    long[] starts(Demand demand, QueryContext context) {
        LongArrayList starts = new LongArrayList();
        starts.addLong(bounds.from());
        long rowsPerPiece = Math.min(
                Math.clamp(rows / ENOUGH_PARTS, LEAST_ROWS, MOST_ROWS),
                rowsThatFit(demand.bytesPerRow, context.limits()));
        long largest = 0;
        long rowsSinceCut = 0;
        for (Extent extent : extents) {
            long pieces = Math.max(1, Math.round((double) extent.rows / rowsPerPiece));
            for (long piece = 0; piece < pieces; piece++) {
                long time = piece == 0 ? extent.start : extent.from + (extent.to - extent.from) / pieces * piece;
                if (rowsSinceCut >= Math.min(LEAST_ROWS, rowsPerPiece) / 2) {
                    long cut = alignedCut(time, demand.alignment);
                    if (cut > Math.max(starts.getLong(starts.size() - 1), extents.getFirst().from)) {
                        starts.addLong(cut);
                        rowsSinceCut = 0;
                    }
                }
                rowsSinceCut += extent.rows / pieces;
                largest = Math.max(largest, rowsSinceCut);
            }
        }
        if (demand.bytesPerRow > 0 && starts.size() > 1) {
            context.lanes().expect(largest * demand.bytesPerRow);
        }
        lastStarts = starts.toLongArray();
        return lastStarts;
    }

    /** A time, at or before the given one, at which a bucket of every division starts; the least long if none is near. */
    private static long alignedCut(long time, List<Buckets> alignment) {
        long cut = time;
        for (Buckets buckets : alignment) {
            cut = Math.min(cut, buckets.floor(time));
        }
        for (Buckets buckets : alignment) {
            if (buckets.floor(cut) != cut) {
                return Long.MIN_VALUE;
            }
        }
        return cut;
    }
}
