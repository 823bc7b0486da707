package io.kdb.sql.expr;

import io.kdb.store.column.DataType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A constant, boxed as its type's {@link DataType.Form} says. */
public record Literal(@Nullable Object value, DataType type) implements Expr {
    public static final Literal TRUE = new Literal(1L, DataType.BOOLEAN);
    public static final Literal FALSE = new Literal(0L, DataType.BOOLEAN);
    public static final Literal NULL = new Literal(null, DataType.NULL);

    /** Literals are the keys of large sets, in which all have one type. */
    @Override
    public int hashCode() {
        return Objects.hashCode(value);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Literal that && Objects.equals(value, that.value) && Objects.equals(type, that.type);
    }
}
