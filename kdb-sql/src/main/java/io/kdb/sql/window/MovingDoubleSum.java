package io.kdb.sql.window;

import io.kdb.sql.aggregate.Summation;
import io.kdb.store.column.ArrayKernels;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;

/**
 * The sum of the doubles in a frame. Nothing is ever subtracted, so a value that has left the frame leaves no trace.
 *
 * <p>A frame is split at a pivot. The rows after it are added to a running sum as they come; for each row before it
 * there is the sum from that row up to the pivot. When the frame's start passes the pivot, the pivot moves to the
 * frame's end and those sums are made anew. Each row is thus added twice, whatever the width of the frame.
 */
final class MovingDoubleSum implements FrameKernel {
    /** How many values are added plainly before their sum is settled with its rounding error. */
    private static final int STRIDE = 256;

    private final VectorBuffer buffer = new VectorBuffer();

    /** At index n, the sum of the n rows before the pivot. */
    private double[] before = {0};

    private long pivot;
    private long end;
    private long newestValue = -1;
    /** The newest row that is known to hold an infinity. */
    private long newestInfinity = -1;

    // The running sum is settled + recent. The error is what rounding has taken from the first.
    private double settled;
    private double error;
    private double recent;
    private int recentCount;

    @Override
    public FlatVector compute(Frames frames, FlatVector[] arguments) {
        DoubleVector values = (DoubleVector) arguments[0];
        double[] out = buffer.doubles(frames.count());
        boolean[] empty = buffer.nulls(frames.count());
        Arrays.fill(empty, 0, frames.count(), false);
        boolean anyEmpty = false;
        for (int row = 0; row < frames.count(); row = slide(frames, row + 1, values, out)) {
            long start = frames.start(row);
            if (start > pivot) {
                movePivot(start, frames, values);
            }
            for (long stop = frames.end(row); end < stop; end++) {
                if (!values.isNull(frames.index(end))) {
                    add(values.values()[frames.index(end)]);
                    newestValue = end;
                }
            }
            out[row] = before[(int) (pivot - start)] + (settled + recent);
            empty[row] = newestValue < start;
            anyEmpty |= empty[row];
        }
        for (int row = 0; row < frames.count(); row++) {
            if (Double.isInfinite(out[row]) && newestInfinity < frames.start(row)) {
                findInfinity(frames, row, values);
            }
        }
        return new DoubleVector(out, anyEmpty ? empty : null);
    }

    @Override
    public FrameKernel copy() {
        MovingDoubleSum copy = new MovingDoubleSum();
        copy.before = before.clone();
        copy.pivot = pivot;
        copy.end = end;
        copy.newestValue = newestValue;
        copy.newestInfinity = newestInfinity;
        copy.settled = settled;
        copy.error = error;
        copy.recent = recent;
        copy.recentCount = recentCount;
        return copy;
    }

    /** An infinite sum of a frame that holds no infinity has overflowed. */
    private void findInfinity(Frames frames, int row, DoubleVector values) {
        for (long at = frames.end(row) - 1; at >= frames.start(row) && frames.index(at) >= 0; at--) {
            if (!values.isNull(frames.index(at)) && Double.isInfinite(values.values()[frames.index(at)])) {
                newestInfinity = at;
                return;
            }
        }
        throw Summation.overflow();
    }

    /** Goes on for as long as each frame gains just one value and keeps the pivot, and returns where it stopped. */
    private int slide(Frames frames, int first, DoubleVector values, double[] out) {
        int limit = Math.min(frames.count(), first + STRIDE - recentCount);
        int next = frames.index(end) - first;
        long origin = end + 1 - first;
        double sum = recent;
        int row = first;
        for (; row < limit; row++) {
            long rowsBefore = pivot - frames.start(row);
            if (rowsBefore < 0 || frames.end(row) != origin + row || values.isNull(next + row)) {
                break;
            }
            sum += values.values()[next + row];
            out[row] = before[(int) rowsBefore] + (settled + sum);
        }
        recent = sum;
        recentCount += row - first;
        end += row - first;
        newestValue = row > first ? end - 1 : newestValue;
        return row;
    }

    private void movePivot(long start, Frames frames, DoubleVector values) {
        end = Math.max(end, start);
        pivot = end;
        int rows = (int) (pivot - start);
        if (rows >= before.length) {
            before = new double[rows + rows / 2 + 1];
        }
        clear();
        int last = frames.index(pivot);
        for (int first = 1; first <= rows; first += STRIDE) {
            settle();
            double sum = 0;
            for (int n = first, limit = Math.min(rows + 1, first + STRIDE); n < limit; n++) {
                sum += values.isNull(last - n) ? 0 : values.values()[last - n];
                before[n] = settled + sum;
            }
            recent = sum;
        }
        clear();
    }

    private void add(double value) {
        if (recentCount == STRIDE) {
            settle();
        }
        recent += value;
        recentCount++;
    }

    /** Next to an infinity the rounding error is NaN, and means nothing. */
    private void settle() {
        double term = recent + error;
        double sum = settled + term;
        double lost = ArrayKernels.roundingError(settled, term, sum);
        settled = sum;
        error = Double.isNaN(lost) ? 0 : lost;
        recent = 0;
        recentCount = 0;
    }

    private void clear() {
        settled = 0;
        error = 0;
        recent = 0;
        recentCount = 0;
    }

    @Override
    public long bytes() {
        return (long) Double.BYTES * before.length;
    }
}
