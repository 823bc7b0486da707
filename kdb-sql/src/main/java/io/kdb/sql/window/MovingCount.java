package io.kdb.sql.window;

import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.VectorBuffer;

/** The number of rows in a frame, less those where the argument, if there is one, is NULL. */
final class MovingCount implements FrameKernel {
    private final VectorBuffer buffer = new VectorBuffer();

    // The last frame, and the NULLs in it.
    private long start;
    private long end;
    private long nulls;

    @Override
    public FlatVector compute(Frames frames, FlatVector[] arguments) {
        int count = frames.count();
        long[] out = buffer.longs(count);
        for (int row = 0; row < count; row++) {
            out[row] = frames.end(row) - frames.start(row);
        }
        if (arguments.length == 0 || (nulls == 0 && arguments[0].isFreeOfNulls())) {
            start = frames.start(count - 1);
            end = frames.end(count - 1);
        } else {
            subtractNulls(frames, arguments[0], out);
        }
        return new LongVector(out);
    }

    @Override
    public FrameKernel copy() {
        MovingCount copy = new MovingCount();
        copy.start = start;
        copy.end = end;
        copy.nulls = nulls;
        return copy;
    }

    private void subtractNulls(Frames frames, FlatVector values, long[] counts) {
        for (int row = 0; row < frames.count(); row++) {
            if (frames.start(row) >= end) {
                start = frames.start(row);
                end = start;
                nulls = 0;
            }
            for (; start < frames.start(row); start++) {
                nulls -= values.isNull(frames.index(start)) ? 1 : 0;
            }
            for (; end < frames.end(row); end++) {
                nulls += values.isNull(frames.index(end)) ? 1 : 0;
            }
            counts[row] -= nulls;
        }
    }
}
