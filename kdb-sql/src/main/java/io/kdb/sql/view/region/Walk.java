package io.kdb.sql.view.region;

import io.kdb.sql.expr.Literal;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.time.Nanos;
import io.kdb.store.column.Vector;
import io.kdb.store.table.PartitionInfo;
import io.kdb.store.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a stretch of time into slices of whole buckets, from one of its ends, without knowing where the rows are. Slices
 * grow while they hold few rows, and one that turns out to hold too many is cut. Times without partitions cost nothing.
 */
public final class Walk {
    /** A slice has at most this many rows, unless it is a single bucket. */
    public static final int MAX_ROWS = 1 << 16;

    private static final int GROWTH_WHEN_EMPTY = 8;

    private final Buckets buckets;
    private final List<Table> tables;
    private final boolean backwards;
    private Region left;
    private double width;
    private @Nullable Region slice;

    /**
     * Starts at one end of a stretch.
     *
     * @param tables those whose rows are looked for
     * @param width the nanoseconds that the first slice should cover
     */
    public Walk(Region stretch, boolean backwards, long width, Buckets buckets, List<Table> tables) {
        this.buckets = buckets;
        this.tables = tables;
        this.backwards = backwards;
        this.width = (double) width;
        left = stretch;
        slice = nextSlice();
    }

    public boolean isOver() {
        return slice == null;
    }

    /** The slice to read now. */
    public Region slice(@Nullable Set<Literal> keys) {
        Region times = Objects.requireNonNull(slice);
        return new Region(times.from(), times.to(), keys);
    }

    /** Reading the slice can stop once it has given more rows than this. */
    public int limit() {
        Region times = slice(null);
        return buckets.next(times.from()) > times.to() ? Integer.MAX_VALUE : MAX_ROWS;
    }

    /** Makes the slice shorter, given the times of more than {@link #limit} of its rows. */
    public void cut(Vector times, int count) {
        long[] sorted = Arrays.copyOf(times.longs(count).values(), count);
        Arrays.sort(sorted);
        Region whole = slice(null);
        Region middle = Region.covering(sorted[count / 2], sorted[count / 2], buckets, null);
        if (backwards) {
            slice = whole.between(middle.to() < whole.to() ? middle.to() + 1 : middle.from(), Long.MAX_VALUE);
            width = (double) sorted[count - 1] - middle.from();
        } else {
            slice = whole.between(Long.MIN_VALUE, middle.from() > whole.from() ? middle.from() - 1 : middle.to());
            width = (double) middle.from() - sorted[0];
        }
    }

    /** Goes on from a slice that had so many rows. */
    public void advance(int rows) {
        Region done = slice(null);
        if (done.equals(left)) {
            slice = null;
            return;
        }
        left = backwards ? left.between(Long.MIN_VALUE, done.from() - 1) : left.between(done.to() + 1, Long.MAX_VALUE);
        width = Math.max(width, 1) * (rows == 0 ? GROWTH_WHEN_EMPTY : rows < MAX_ROWS / 2 ? 2 : 1);
        slice = nextSlice();
    }

    private @Nullable Region nextSlice() {
        long first = Long.MAX_VALUE;
        long last = Long.MIN_VALUE;
        for (Table table : tables) {
            for (PartitionInfo partition : table.partitions(left.from(), left.to())) {
                Region held = left.between(partition.minTime(), partition.maxTime());
                if (held.from() <= held.to()) {
                    first = Math.min(first, held.from());
                    last = Math.max(last, held.to());
                }
            }
        }
        if (first > last) {
            return null;
        }
        long edge = backwards ? Nanos.saturatedAdd(last, -(long) width) : Nanos.saturatedAdd(first, (long) width);
        Region bucket = Region.covering(edge, edge, buckets, null);
        return backwards ? left.between(bucket.from(), Long.MAX_VALUE) : left.between(Long.MIN_VALUE, bucket.to());
    }
}
