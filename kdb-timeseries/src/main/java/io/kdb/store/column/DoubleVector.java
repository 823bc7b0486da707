package io.kdb.store.column;

import org.jspecify.annotations.Nullable;

/**
 * Doubles.
 *
 * @param nulls true for each NULL row, whose value is then arbitrary; absent where there is no NULL
 */
public record DoubleVector(double[] values, boolean @Nullable [] nulls) implements FlatVector {
    public DoubleVector(double[] values) {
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
    public double getDouble(int row) {
        return values[row];
    }

    @Override
    public DoubleVector gather(int[] rows, int count, VectorBuffer into) {
        double[] out = into.doubles(count);
        for (int i = 0; i < count; i++) {
            out[i] = values[rows[i]];
        }
        return new DoubleVector(out, into.gatherNulls(nulls, rows, count));
    }

    @Override
    public DoubleVector slice(int from, int count, VectorBuffer into) {
        double[] out = into.doubles(count);
        System.arraycopy(values, from, out, 0, count);
        return new DoubleVector(out, into.sliceNulls(nulls, from, count));
    }
}
