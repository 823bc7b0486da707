package io.kdb.sql.eval;

import io.kdb.sql.expr.Operation.Kernel;
import io.kdb.sql.time.Buckets;
import io.kdb.store.column.DataType;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.PackedVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;

/** Finds the bucket of each time. Times mostly come in order, so it asks the calendar only on leaving a bucket. */
final class BucketKernel implements Kernel {
    private final Buckets buckets;
    private final VectorBuffer buffer = new VectorBuffer();
    private final Constants constants = new Constants(DataType.TIMESTAMP);
    private long start;
    private long end;

    BucketKernel(Buckets buckets) {
        this.buckets = buckets;
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        if (arguments[0] instanceof PackedVector packed) {
            enter(packed.packing().min());
            if (packed.packing().max() < end) {
                return constants.of(start);
            }
        }
        LongVector times = arguments[0].longs(size);
        long[] in = times.values();
        long[] out = buffer.longs(size);
        for (int row = 0; row < size; ) {
            enter(in[row]);
            long from = start;
            long to = end;
            do {
                out[row++] = from;
            } while (row < size && in[row] >= from && in[row] < to);
        }
        return new LongVector(out, times.nulls());
    }

    private void enter(long time) {
        if (time < start || time >= end) {
            start = buckets.floor(time);
            end = buckets.next(time);
        }
    }
}
