package io.kdb.sql.window;

import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.Values;
import io.kdb.store.column.VectorBuffer;

/**
 * The sum of the doubles in a frame. Nothing is ever subtracted, so a value that has left the frame leaves no trace.
 *
 * <p>A frame is split at a pivot. The rows after it are added to a running sum as they come; for each row before it
 * there is the sum from that row up to the pivot. When the frame's start passes the pivot, the pivot moves to the
 * frame's end and those sums are made anew. Each row is thus added twice, whatever the width of the frame.
 */
final class MovingDoubleSum implements FrameKernel {
    private final VectorBuffer buffer = new VectorBuffer();

    /** At index n, the sum of the n rows before the pivot. */
    private double[] before = {0};

    private long pivot;
    private long end;
    private long newestValue = -1;

    // The running sum, and what rounding has taken from it.
    private double sum;
    private double error;

    @Override
    public FlatVector compute(Frames frames, FlatVector[] arguments) {
        DoubleVector values = (DoubleVector) arguments[0];
        double[] out = buffer.doubles(frames.count());
        boolean[] empty = buffer.nulls(frames.count());
        for (int row = 0; row < frames.count(); row++) {
            long start = frames.start(row);
            if (start > pivot) {
                movePivot(start, frames, values);
            }
            for (long stop = frames.end(row); end < stop; end++) {
                if (!values.isNull(frames.index(end))) {
                    double value = values.values()[frames.index(end)];
                    error += lost(sum, value);
                    sum += value;
                    newestValue = end;
                }
            }
            out[row] = before[(int) (pivot - start)] + corrected(sum, error);
            empty[row] = newestValue < start;
        }
        return new DoubleVector(out, Values.marksIfAny(empty, frames.count()));
    }

    private void movePivot(long start, Frames frames, DoubleVector values) {
        end = Math.max(end, start);
        pivot = end;
        sum = 0;
        error = 0;
        int rows = (int) (pivot - start);
        if (rows >= before.length) {
            before = new double[rows + rows / 2 + 1];
        }
        double total = 0;
        double totalError = 0;
        for (int n = 1, at = frames.index(pivot) - 1; n <= rows; n++, at--) {
            double value = values.isNull(at) ? 0 : values.values()[at];
            totalError += lost(total, value);
            total += value;
            before[n] = corrected(total, totalError);
        }
    }

    /** Knuth's two-sum: what rounding takes from {@code sum + value}. */
    private static double lost(double sum, double value) {
        double rounded = sum + value;
        double taken = rounded - sum;
        return (sum - (rounded - taken)) + (value - taken);
    }

    /** Next to an infinity the error is NaN, and means nothing. */
    private static double corrected(double sum, double error) {
        return Double.isNaN(error) ? sum : sum + error;
    }

    @Override
    public long bytes() {
        return (long) Double.BYTES * before.length;
    }
}
