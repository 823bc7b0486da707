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
import org.jspecify.annotations.Nullable;

/** Finds the bucket of each time. Times mostly come in order, so it asks the calendar only on leaving a bucket. */
public final class BucketKernel implements Kernel {
    /** With this many rows in a bucket, searching for its end is cheaper than decoding its times. */
    private static final int WORTH_A_SEARCH = 64;

    /** With fewer rows in a bucket, its rows are better taken one by one than as a run. */
    private static final int USEFUL_RUN = 2;

    /** Bursts of ticks mislead the guesses, so after this many the search goes on by halves. */
    private static final int MOST_GUESSES = 8;

    private final Buckets buckets;
    private final long usualNanos;
    private final VectorBuffer runs = new VectorBuffer();
    private final VectorBuffer ofEvenTimes = new VectorBuffer();
    private final VectorBuffer buffer = new VectorBuffer();
    private final Constants constants = new Constants(DataType.TIMESTAMP);
    private long start;
    private long end;
    private @Nullable EvenRuns lastEven;

    /** The runs of {@code size} times that are a gap apart. */
    private record EvenRuns(long firstTime, long gap, int size, int count, int[] ends, long[] starts) {}

    public BucketKernel(Buckets buckets) {
        this.buckets = buckets;
        usualNanos = buckets.typicalNanos();
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        if (arguments[0] instanceof PackedVector packed) {
            enter(packed.packing().min());
            if (packed.packing().max() < end || packed.isConstant()) {
                return constants.of(start);
            }
            if (packed.packing().ascending()) {
                Packing block = packed.packing();
                double rowsPerNano = (block.rows() - 1.0) / ((double) block.max() - block.min());
                double rowsPerBucket = rowsPerNano * usualNanos;
                if (rowsPerBucket >= USEFUL_RUN) {
                    if (block.width() == 0) {
                        return evenRuns(packed.getLong(0), block.step() * block.slope(), size);
                    }
                    return rowsPerBucket >= WORTH_A_SEARCH
                            ? searchRuns(packed, size, rowsPerNano)
                            : readRuns(packed.longs(size).values(), size);
                }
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

    /** For evenly spaced times, such as those of candles, where one symbol's block mostly has the times of the one before. */
    private RunVector evenRuns(long firstTime, long gap, int size) {
        EvenRuns even = lastEven;
        if (even == null || even.firstTime != firstTime || even.gap != gap || even.size != size) {
            even = findEvenRuns(firstTime, gap, size);
            lastEven = even;
        }
        return new RunVector(even.count, even.ends, even.starts, buffer);
    }

    private EvenRuns findEvenRuns(long firstTime, long gap, int size) {
        int[] ends = ofEvenTimes.codes(size);
        long[] starts = ofEvenTimes.longs(size);
        long lastTime = firstTime + gap * (size - 1);
        int count = 0;
        for (int row = 0; row < size; count++) {
            enter(firstTime + gap * row);
            starts[count] = start;
            row = end > lastTime ? size : Math.max(row + 1, (int) Long.divideUnsigned(end - 1 - firstTime, gap) + 1);
            ends[count] = row;
        }
        return new EvenRuns(firstTime, gap, size, count, ends, starts);
    }

    private RunVector readRuns(long[] times, int size) {
        int[] ends = runs.codes(size);
        long[] starts = runs.longs(size);
        int count = 0;
        for (int row = 0; row < size; count++) {
            enter(times[row]);
            starts[count] = start;
            do {
                row++;
            } while (row < size && times[row] < end);
            ends[count] = row;
        }
        return new RunVector(count, ends, starts, buffer);
    }

    /** Finds the end of each bucket by interpolation: from a row's time it guesses how many rows away the end is. */
    private RunVector searchRuns(PackedVector times, int size, double rowsPerNano) {
        int[] ends = runs.codes(size);
        long[] starts = runs.longs(size);
        int count = 0;
        long firstTime = times.getLong(0);
        for (int first = 0; first < size; count++) {
            enter(firstTime);
            starts[count] = start;
            int inside = first;
            int outside = size;
            int probe = first;
            long time = firstTime;
            for (int probes = 0; outside - inside > 1; probes++) {
                int guess =
                        probes < MOST_GUESSES ? probe + (int) ((end - time) * rowsPerNano) : (inside + outside) >>> 1;
                probe = Math.max(inside + 1, Math.min(guess, outside - 1));
                time = times.getLong(probe);
                if (time < end) {
                    inside = probe;
                } else {
                    outside = probe;
                    firstTime = time;
                }
            }
            first = outside;
            ends[count] = outside;
        }
        return new RunVector(count, ends, starts, buffer);
    }

    private void enter(long time) {
        if (time >= start && time < end) {
            return;
        }
        // Mostly it is the next bucket, which is found without waiting for the time to come from memory.
        if (start < end && time >= end && end < Long.MAX_VALUE && time - end < usualNanos) {
            start = end;
            end = buckets.after(start);
        }
        if (time < start || time >= end) {
            start = buckets.floor(time);
            end = buckets.next(time);
        }
    }
}
