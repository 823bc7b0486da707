package io.kdb.sql.window;

import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Values;
import io.kdb.store.column.VectorBuffer;

/**
 * The least or greatest of the integers, times or doubles in a frame, split at a pivot as in {@link MovingDoubleSum}.
 * All cases are the greatest of a long: a double goes by its ordered bits, and for the least the bits are inverted.
 */
final class MovingExtreme implements FrameKernel {
    private final long inversion;
    private final VectorBuffer buffer = new VectorBuffer();

    /** At index n, the greatest of the n rows before the pivot. */
    private long[] before = {Long.MIN_VALUE};

    private long after = Long.MIN_VALUE;
    private long pivot;
    private long end;
    private long newestValue = -1;

    MovingExtreme(boolean greatest) {
        inversion = greatest ? 0 : -1;
    }

    @Override
    public FlatVector compute(Frames frames, FlatVector[] arguments) {
        FlatVector values = arguments[0];
        int count = frames.count();
        long[] out = buffer.longs(count);
        boolean[] empty = buffer.nulls(count);
        for (int row = 0; row < count; row++) {
            long start = frames.start(row);
            if (start > pivot) {
                movePivot(start, frames, values);
            }
            for (long stop = frames.end(row); end < stop; end++) {
                if (!values.isNull(frames.index(end))) {
                    after = Math.max(after, rank(values, frames.index(end)));
                    newestValue = end;
                }
            }
            out[row] = Math.max(before[(int) (pivot - start)], after) ^ inversion;
            empty[row] = newestValue < start;
        }
        if (values instanceof LongVector) {
            return new LongVector(out, Values.marksIfAny(empty, count));
        }
        double[] doubles = buffer.doubles(count);
        for (int row = 0; row < count; row++) {
            doubles[row] = Values.fromOrderedBits(out[row]);
        }
        return new DoubleVector(doubles, Values.marksIfAny(empty, count));
    }

    @Override
    public FrameKernel copy() {
        MovingExtreme copy = new MovingExtreme(inversion == 0);
        copy.before = before.clone();
        copy.after = after;
        copy.pivot = pivot;
        copy.end = end;
        copy.newestValue = newestValue;
        return copy;
    }

    private void movePivot(long start, Frames frames, FlatVector values) {
        end = Math.max(end, start);
        pivot = end;
        after = Long.MIN_VALUE;
        int rows = (int) (pivot - start);
        if (rows >= before.length) {
            before = new long[rows + rows / 2 + 1];
            before[0] = Long.MIN_VALUE;
        }
        for (int n = 1, at = frames.index(pivot) - 1; n <= rows; n++, at--) {
            before[n] = values.isNull(at) ? before[n - 1] : Math.max(before[n - 1], rank(values, at));
        }
    }

    private long rank(FlatVector values, int row) {
        return inversion
                ^ (values instanceof LongVector longs
                        ? longs.values()[row]
                        : Values.orderedBits(((DoubleVector) values).values()[row]));
    }

    @Override
    public long bytes() {
        return (long) Long.BYTES * before.length;
    }
}
