package io.kdb.store.column;

import org.jspecify.annotations.Nullable;

/** One value for any number of rows. It keeps its flat form, so one instance can serve batch after batch. */
public final class ConstantVector implements Vector {
    private final DataType type;
    private final @Nullable Object value;
    private @Nullable Expansion expansion;

    private record Expansion(FlatVector vector, int size) {}

    public ConstantVector(DataType type, @Nullable Object value) {
        this.type = type;
        this.value = value;
    }

    @Override
    public boolean isNull(int row) {
        return value == null;
    }

    @Override
    public @Nullable Object get(int row) {
        return value;
    }

    @Override
    public boolean isConstant() {
        return true;
    }

    @Override
    public boolean outlivesCursor() {
        return true;
    }

    @Override
    public FlatVector flat(int size) {
        Expansion known = expansion;
        if (known == null || known.size < size) {
            VectorBuilder builder = VectorBuilder.of(type);
            builder.repeat(value, size);
            known = new Expansion(builder.build(), size);
            expansion = known;
        }
        return known.vector;
    }

    @Override
    public Vector gather(int[] rows, int count, VectorBuffer into) {
        return this;
    }
}
