package io.kdb.store.table;

import io.kdb.store.column.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one stretch of a table's clock: segments that may overlap, and perhaps a tail.
 *
 * @param uncommitted the rows that only one open transaction sees; a partition that has any is only ever read
 */
public record Partition(
        long start, List<SegmentPart> segments, @Nullable Tail tail, List<Part> uncommitted) {
    public Partition {
        segments = List.copyOf(segments);
    }

    public Partition(long start, List<SegmentPart> segments, @Nullable Tail tail) {
        this(start, segments, tail, List.of());
    }

    public Partition withUncommitted(List<Part> parts) {
        return new Partition(start, segments, tail, parts);
    }

    /** The segments, then the tail, then what is uncommitted. */
    public List<Part> parts() {
        List<Part> parts = new ArrayList<>(segments);
        if (tail != null) {
            parts.add(tail);
        }
        parts.addAll(uncommitted);
        return parts;
    }

    public boolean isEmpty() {
        return segments.isEmpty() && tail == null && uncommitted.isEmpty();
    }

    public long tailBytes() {
        return tail == null ? 0 : tail.heapBytes();
    }

    public Partition plus(SegmentPart segment) {
        List<SegmentPart> all = new ArrayList<>(segments);
        all.add(segment);
        return new Partition(start, all, tail);
    }

    public Partition plus(RowLayout layout, Batch rows) {
        return new Partition(start, segments, tail == null ? Tail.of(layout, rows) : tail.plus(rows));
    }

    /** This partition with some rows of one of its {@link #parts} deleted. */
    public Partition without(int part, int[] rows) {
        if (part == segments.size()) {
            return new Partition(start, segments, Objects.requireNonNull(tail).without(rows));
        }
        List<SegmentPart> all = new ArrayList<>(segments);
        all.set(part, all.get(part).without(rows));
        return new Partition(start, all, tail);
    }

    public PartitionInfo info() {
        long minTime = Long.MAX_VALUE;
        long maxTime = Long.MIN_VALUE;
        long rows = 0;
        long diskBytes = 0;
        for (Part part : parts()) {
            minTime = Math.min(minTime, part.minTime());
            maxTime = Math.max(maxTime, part.maxTime());
            rows += part.liveRows();
            diskBytes +=
                    part instanceof SegmentPart file ? file.segment().info().bytes() : 0;
        }
        return new PartitionInfo(start, minTime, maxTime, rows, diskBytes);
    }
}
