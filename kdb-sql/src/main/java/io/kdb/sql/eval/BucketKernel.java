package io.kdb.sql.eval;

import io.kdb.sql.expr.Operation.Kernel;
import io.kdb.sql.time.Buckets;
import io.kdb.store.column.DataType;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.PackedVector;
import io.kdb.store.column.Packing;
import io.kdb.store.column.RunVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;

/** Finds the bucket of each time. Times mostly come in order, so it asks the calendar only on leaving a bucket. */
final class BucketKernel implements Kernel {
    /** With this many rows in a bucket, searching for its end is cheaper than decoding its times. */
    private static final int WORTH_A_SEARCH = 12;

    private final Buckets buckets;
    private final VectorBuffer runs = new VectorBuffer();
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
            Packing block = packed.packing();
            double rowsPerBucket =
                    (double) block.rows() * buckets.typicalNanos() / ((double) block.max() - block.min());
            if (block.ascending() && rowsPerBucket >= WORTH_A_SEARCH) {
                return runsOf(packed, size, (int) Math.min(rowsPerBucket, size));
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

    private RunVector runsOf(PackedVector times, int size, int usualLength) {
        int[] ends = runs.codes(size);
        long[] starts = runs.longs(size);
        int count = 0;
        for (int row = 0; row < size; count++) {
            enter(times.getLong(row));
            starts[count] = start;
            row = endOfBucket(times, row, size, usualLength);
            ends[count] = row;
        }
        return new RunVector(count, ends, starts, buffer);
    }

    /** The first row after one of the current bucket that is not in it. It looks where a usual bucket would end, then ever further off. */
    private int endOfBucket(PackedVector times, int first, int size, int usualLength) {
        int inside = first;
        int outside = size;
        int probe = first + usualLength;
        for (int step = 1; outside - inside > 1; step = Math.min(2 * step, size)) {
            if (probe <= inside || probe >= outside) {
                probe = (inside + outside) >>> 1;
            }
            if (times.getLong(probe) < end) {
                inside = probe;
                probe += step;
            } else {
                outside = probe;
                probe -= step;
            }
        }
        return outside;
    }

    private void enter(long time) {
        if (time < start || time >= end) {
            start = buckets.floor(time);
            end = buckets.next(time);
        }
    }
}
