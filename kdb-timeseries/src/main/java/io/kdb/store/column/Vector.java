package io.kdb.store.column;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column for the rows of a {@link Batch}, which knows how many there are. Nobody writes to a vector's
 * arrays but the one who made it, and those arrays may be longer than the batch.
 *
 * <p>The accessors for one row suit a value here and there. A loop over all rows asks for the flat form first.
 */
public sealed interface Vector permits FlatVector, ConstantVector, PackedVector, RunVector, TextVector {
    boolean isNull(int row);

    /** The value boxed as its {@link DataType.Form} says: a Long, a Double, a String or another object. */
    @Nullable
    Object get(int row);

    /** The value of a row that is not NULL. */
    default long getLong(int row) {
        return (Long) Objects.requireNonNull(get(row));
    }

    /** The value of a row that is not NULL. */
    default double getDouble(int row) {
        return (Double) Objects.requireNonNull(get(row));
    }

    /** Whether all rows are known to hold the value of row 0. */
    default boolean isConstant() {
        return false;
    }

    /** Whether it is known, without looking at the rows, that none is NULL. */
    default boolean isFreeOfNulls() {
        return switch (this) {
            case ConstantVector constant -> !constant.isNull(0);
            case PackedVector packed -> !(packed.meaning() instanceof PackedVector.Meaning.Codes);
            case RunVector _ -> true;
            case TextVector texts -> texts.nulls() == null;
            case LongVector longs -> longs.nulls() == null;
            case DoubleVector doubles -> doubles.nulls() == null;
            case SymbolVector _, ObjectVector _ -> false;
        };
    }

    /** Whether the rows can still be read once their cursor has moved on, through {@link #decodingInto}. */
    default boolean outlivesCursor() {
        return false;
    }

    /** The same rows with another buffer to decode into, if they need one. */
    default Vector decodingInto(VectorBuffer other) {
        return this;
    }

    /** The first {@code size} rows as arrays. */
    FlatVector flat(int size);

    /** The values of {@code rows[0..count)}, in that order, held in {@code into}. */
    Vector gather(int[] rows, int count, VectorBuffer into);

    /** Like {@link #gather}, for rows in strictly rising order. A stored block's rows may stay packed. */
    default Vector select(int[] rows, int count, VectorBuffer into) {
        return gather(rows, count, into);
    }

    /** The rows as longs, for a type of that form. */
    default LongVector longs(int size) {
        return (LongVector) flat(size);
    }

    /** The rows as doubles, for a type of that form. */
    default DoubleVector doubles(int size) {
        return (DoubleVector) flat(size);
    }
}
