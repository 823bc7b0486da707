package io.kdb.store.column;

import org.jspecify.annotations.Nullable;

/**
 * Integers, booleans, timestamps or dates.
 *
 * @param nulls true for each NULL row, whose value is then arbitrary; absent where there is no NULL
 */
public record LongVector(long[] values, boolean @Nullable [] nulls) implements FlatVector {
    public LongVector(long[] values) {
        this(values, null);
    }

    @Override
    public boolean isNull(int row) {
        return nulls != null && nulls[row];
    }

    @Override
    public @Nullable Object get(int row) {
        return isNull(row) ? null : values[row];
    }

    @Override
    public long getLong(int row) {
        return values[row];
    }

    @Override
    public LongVector gather(int[] rows, int count, VectorBuffer into) {
        long[] out = into.longs(count);
        for (int i = 0; i < count; i++) {
            out[i] = values[rows[i]];
        }
        return new LongVector(out, into.gatherNulls(nulls, rows, count));
    }

    @Override
    public LongVector slice(int from, int count, VectorBuffer into) {
        long[] out = into.longs(count);
        System.arraycopy(values, from, out, 0, count);
        return new LongVector(out, into.sliceNulls(nulls, from, count));
    }
}
