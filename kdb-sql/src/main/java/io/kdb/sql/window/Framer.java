package io.kdb.sql.window;

import io.kdb.store.column.Batch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Works out one {@link Frame} for each held row, as soon as enough later rows are known. */
abstract class Framer {
    // By the index of the row among those held.
    long[] starts = {};
    long[] ends = {};

    /** The position of the first row whose frame is not known yet. */
    long next;

    /**
     * Goes on as far as it can in a partition, of which the rows up to {@code end} are held.
     *
     * @param base the position of the first row that is held
     * @param complete whether the partition ends there
     */
    abstract void extend(Batch held, long base, long start, long end, boolean complete);

    /** Goes on at a position of another stream, whose rows are held from {@code base} on. */
    void resume(long base, long position) {
        next = position;
    }

    final void reserve(int rows) {
        if (rows > starts.length) {
            starts = Arrays.copyOf(starts, rows + rows / 2);
            ends = Arrays.copyOf(ends, starts.length);
        }
    }

    /** Forgets the first rows of those that are held from {@code base} on. */
    final void discard(long base, int count) {
        int kept = (int) (next - base) - count;
        System.arraycopy(starts, count, starts, 0, kept);
        System.arraycopy(ends, count, ends, 0, kept);
    }

    final long bytes() {
        return 2L * Long.BYTES * starts.length;
    }

    /** Frames that are counted in rows. */
    static final class OfRows extends Framer {
        private final long toStart;
        private final long toEnd;

        OfRows(Frame.Rows frame) {
            toStart = frame.start();
            toEnd = Math.max(toStart, frame.end() + 1);
        }

        @Override
        void extend(Batch held, long base, long start, long end, boolean complete) {
            long stop = Math.max(next, complete ? end : Math.min(end, end - toEnd + 1));
            fill(starts, base, stop, toStart, start, end);
            fill(ends, base, stop, toEnd, start, end);
            next = stop;
        }

        /** Gives each row its own position plus an offset, but nothing outside the partition. */
        private void fill(long[] edges, long base, long stop, long offset, long start, long end) {
            int inside = (int) (Math.clamp(start - offset, next, stop) - base);
            int beyond = (int) (Math.clamp(end - offset, next, stop) - base);
            Arrays.fill(edges, (int) (next - base), inside, start);
            long edge = base + inside + offset;
            for (int row = inside; row < beyond; row++) {
                edges[row] = edge++;
            }
            Arrays.fill(edges, beyond, (int) (stop - base), end);
        }
    }

    /** Frames that are measured in values of the order. Each edge only ever walks forward. */
    static final class OfRange extends Framer {
        private final @Nullable RangeEdge first;
        private final @Nullable RangeEdge last;
        private long frameStart;
        private long frameEnd;

        /** An edge is {@code null} where the frame is unbounded. */
        OfRange(@Nullable RangeEdge first, @Nullable RangeEdge last) {
            this.first = first;
            this.last = last;
        }

        @Override
        void resume(long base, long position) {
            super.resume(base, position);
            frameStart = first == null ? 0 : base;
            frameEnd = base;
        }

        @Override
        void extend(Batch held, long base, long start, long end, boolean complete) {
            frameStart = Math.max(frameStart, start);
            int limit = (int) (end - base);
            for (; next < end; next++) {
                int row = (int) (next - base);
                if (first != null) {
                    frameStart = base + first.seek(held, row, (int) (frameStart - base), limit);
                }
                frameEnd = Math.max(frameEnd, frameStart);
                frameEnd = last == null ? end : base + last.seek(held, row, (int) (frameEnd - base), limit);
                if (frameEnd == end && !complete) {
                    return;
                }
                starts[row] = frameStart;
                ends[row] = frameEnd;
            }
        }
    }
}
