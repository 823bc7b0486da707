package io.kdb.store.column;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What all boxed values have in common: an order and a size. */
public final class Values {
    /** Every integer below this in magnitude is exact as a double. */
    public static final long EXACT_IN_DOUBLE = 1L << 53;

    private static final int OBJECT_BYTES = 40;

    private Values() {}

    /** An object in a column that knows its own size. */
    public interface Sized {
        /** About how much of the heap it takes. */
        long heapBytes();
    }

    /** Orders two values of one type. Text goes by code point, as its UTF-8 bytes would. */
    @SuppressWarnings("unchecked")
    public static int compare(Object left, Object right) {
        return switch (left) {
            case Double number -> Long.compare(orderedBits(number), orderedBits((Double) right));
            case String text -> compareText(text, (String) right);
            default -> ((Comparable<Object>) left).compareTo(right);
        };
    }

    /** A long that orders as SQL orders doubles: the two zeros are equal, and NaN is above everything else. */
    public static long orderedBits(double value) {
        long bits = Double.doubleToLongBits(value + 0.0);
        return bits ^ ((bits >> 63) & Long.MAX_VALUE);
    }

    /** The inverse of {@link #orderedBits}. */
    public static double fromOrderedBits(long ordered) {
        return Double.longBitsToDouble(ordered ^ ((ordered >> 63) & Long.MAX_VALUE));
    }

    /** Longs as they are, and doubles as their {@link #orderedBits}. */
    public static LongVector ordered(FlatVector numbers, int size, VectorBuffer into) {
        if (!(numbers instanceof DoubleVector(double[] values, boolean[] nulls))) {
            return (LongVector) numbers;
        }
        long[] out = into.longs(size);
        Kernels.best().arrays().order(values, 0, size, out);
        return new LongVector(out, nulls);
    }

    /** The marks for NULL, or {@code null} if none of the first {@code size} is set. */
    public static boolean @Nullable [] marksIfAny(boolean[] marks, int size) {
        boolean none = size == 0 || (!marks[0] && Arrays.equals(marks, 0, size - 1, marks, 1, size));
        return none ? null : marks;
    }

    /** About how much of the heap a value takes. */
    public static long heapBytes(@Nullable Object value) {
        return switch (value) {
            case null -> 0;
            case String text -> OBJECT_BYTES + (long) text.length();
            case Sized sized -> sized.heapBytes();
            default -> OBJECT_BYTES;
        };
    }

    static int compareText(String left, String right) {
        int shared = Math.min(left.length(), right.length());
        for (int i = 0; i < shared; i++) {
            if (left.charAt(i) != right.charAt(i)) {
                return Integer.compare(left.codePointAt(i), right.codePointAt(i));
            }
        }
        return Integer.compare(left.length(), right.length());
    }
}
