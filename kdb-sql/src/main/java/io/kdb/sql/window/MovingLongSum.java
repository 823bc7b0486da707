package io.kdb.sql.window;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Values;
import io.kdb.store.column.VectorBuffer;

/** The exact sum of the integers in a frame. It is kept in 128 bits, so only a result that does not fit is an error. */
final class MovingLongSum implements FrameKernel {
    private final VectorBuffer buffer = new VectorBuffer();
    private long start;
    private long end;
    private long newestValue = -1;

    // The sum is low + wraps * 2^64.
    private long low;
    private long wraps;

    @Override
    public FlatVector compute(Frames frames, FlatVector[] arguments) {
        LongVector values = (LongVector) arguments[0];
        long[] out = buffer.longs(frames.count());
        boolean[] empty = buffer.nulls(frames.count());
        for (int row = 0; row < frames.count(); row++) {
            moveTo(frames.start(row), frames.end(row), frames, values);
            if (wraps != 0) {
                throw new SqlException(
                        SqlState.NUMERIC_VALUE_OUT_OF_RANGE,
                        "the sum is out of range for LONG; cast the values to DECIMAL(38,0) or DOUBLE");
            }
            out[row] = low;
            empty[row] = newestValue < start;
        }
        return new LongVector(out, Values.marksIfAny(empty, frames.count()));
    }

    @Override
    public FrameKernel copy() {
        MovingLongSum copy = new MovingLongSum();
        copy.start = start;
        copy.end = end;
        copy.newestValue = newestValue;
        copy.low = low;
        copy.wraps = wraps;
        return copy;
    }

    private void moveTo(long newStart, long newEnd, Frames frames, LongVector values) {
        if (newStart >= end) {
            start = newStart;
            end = newStart;
            low = 0;
        }
        for (; start < newStart; start++) {
            if (!values.isNull(frames.index(start))) {
                long value = values.values()[frames.index(start)];
                long rest = low - value;
                wraps += ((low ^ value) & (low ^ rest)) < 0 ? -Long.signum(value) : 0;
                low = rest;
            }
        }
        for (; end < newEnd; end++) {
            if (!values.isNull(frames.index(end))) {
                long value = values.values()[frames.index(end)];
                long sum = low + value;
                wraps += ((low ^ sum) & (value ^ sum)) < 0 ? Long.signum(value) : 0;
                low = sum;
                newestValue = end;
            }
        }
    }
}
