package io.kdb.sql.function;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.store.column.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The value of an array, which has one dimension, or the fields of a record. Arrays order element by element, NULL last.
 *
 * @param elements boxed as the type of the elements says
 * @param lower the subscript of the first: 1, or 0 in the catalog's {@code int2vector} and {@code oidvector}
 */
public record ArrayValue(List<@Nullable Object> elements, int lower) implements Comparable<ArrayValue>, Values.Sized {
    public static final ArrayValue EMPTY = of(List.of());

    private static final int OWN_BYTES = 64;
    private static final int MOST_ELEMENTS = 1 << 24;

    public static ArrayValue of(List<? extends @Nullable Object> elements) {
        return new ArrayValue(Collections.<@Nullable Object>unmodifiableList(elements), 1);
    }

    public static ArrayValue vector(List<Long> numbers) {
        return new ArrayValue(Collections.<@Nullable Object>unmodifiableList(numbers), 0);
    }

    /** Bounds an array that grows from others, which no limit on memory sees. */
    static void checkSize(long size) {
        if (size > MOST_ELEMENTS) {
            throw new SqlException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED, "the array would have more than " + MOST_ELEMENTS + " elements");
        }
    }

    public int size() {
        return elements.size();
    }

    /** The element with a subscript; NULL outside the bounds. */
    @Nullable
    Object at(long subscript) {
        return subscript < lower || subscript - lower >= size() ? null : elements.get((int) (subscript - lower));
    }

    /** The subscript of the first element that is not distinct from a value. */
    @Nullable
    Integer position(@Nullable Object value) {
        for (int i = 0; i < size(); i++) {
            if (compare(elements.get(i), value) == 0) {
                return lower + i;
            }
        }
        return null;
    }

    /** The elements between two subscripts, as far as there are any. */
    ArrayValue slice(long from, long to) {
        int start = Math.clamp(from, lower, lower + size()) - lower;
        int end = Math.clamp(to, lower - 1, lower + size() - 1) - lower + 1;
        return start < end ? of(new ArrayList<@Nullable Object>(elements.subList(start, end))) : EMPTY;
    }

    @Override
    public int compareTo(ArrayValue other) {
        for (int i = 0; i < Math.min(size(), other.size()); i++) {
            int order = compare(elements.get(i), other.elements.get(i));
            if (order != 0) {
                return order;
            }
        }
        return size() != other.size() ? Integer.compare(size(), other.size()) : Integer.compare(lower, other.lower);
    }

    /** Agrees with the order, in which the two zeros of DOUBLE are one. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ArrayValue that
                && size() == that.size()
                && IntStream.range(0, size()).allMatch(i -> Objects.equals(key(i), that.key(i)))
                && lower == that.lower;
    }

    @Override
    public int hashCode() {
        return IntStream.range(0, size()).reduce(lower, (hash, i) -> 31 * hash + Objects.hashCode(key(i)));
    }

    @Override
    public long heapBytes() {
        long bytes = OWN_BYTES + (long) Integer.BYTES * size();
        for (Object element : elements) {
            bytes += Values.heapBytes(element);
        }
        return bytes;
    }

    private @Nullable Object key(int index) {
        return switch (elements.get(index)) {
            case null -> null;
            case Double number -> number + 0.0;
            case BigDecimal number -> number.stripTrailingZeros();
            case Object other -> other;
        };
    }

    static int compare(@Nullable Object left, @Nullable Object right) {
        return left == null || right == null
                ? Boolean.compare(left == null, right == null)
                : Values.compare(left, right);
    }
}
