package io.kdb.store.column;

import org.jspecify.annotations.Nullable;

/** Strings, decimals or other immutable objects, with {@code null} for NULL. */
public record ObjectVector(@Nullable Object[] values) implements FlatVector {
    @Override
    public boolean isNull(int row) {
        return values[row] == null;
    }

    @Override
    public @Nullable Object get(int row) {
        return values[row];
    }

    @Override
    public ObjectVector gather(int[] rows, int count, VectorBuffer into) {
        @Nullable Object[] out = into.objects(count);
        for (int i = 0; i < count; i++) {
            out[i] = values[rows[i]];
        }
        return new ObjectVector(out);
    }

    @Override
    public ObjectVector slice(int from, int count, VectorBuffer into) {
        @Nullable Object[] out = into.objects(count);
        System.arraycopy(values, from, out, 0, count);
        return new ObjectVector(out);
    }
}
