package io.kdb.sql.function;

import io.kdb.sql.expr.Operation.Kernel;
import io.kdb.store.column.DataType;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.TextVector;
import io.kdb.store.column.Values;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;

/**
 * Compares two columns, or a column and a constant. Numbers need just two tests, "equal" and "less", with the operands
 * exchanged or the answer inverted; those are written in bit arithmetic, which the compiler vectorizes.
 */
final class ComparisonKernel implements Kernel {
    private static final int SIGN = Long.SIZE - 1;

    private final Comparison comparison;
    private final DataType.Form form;
    private final VectorBuffer buffer = new VectorBuffer();
    private final VectorBuffer[] ordered = VectorBuffer.forColumns(2);

    ComparisonKernel(Comparison comparison, DataType.Form form) {
        this.comparison = comparison;
        this.form = form;
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        if (arguments[0] instanceof TextVector texts
                && NullMarks.isScalar(arguments[1])
                && arguments[1].get(0) instanceof String text
                && (comparison == Comparison.EQUAL || comparison == Comparison.NOT_EQUAL)) {
            return new LiteralPattern(text).test(texts, size, comparison == Comparison.EQUAL, buffer);
        }
        if (form == DataType.Form.TEXT || form == DataType.Form.OBJECT) {
            return compareObjects(arguments[0].flat(size), arguments[1].flat(size), size);
        }
        long[] out = buffer.longs(size);
        LongVector left = orderedKeys(arguments, 0, size);
        if (NullMarks.isScalar(arguments[1])) {
            long key = form == DataType.Form.LONG
                    ? arguments[1].getLong(0)
                    : Values.orderedBits(arguments[1].getDouble(0));
            withScalar(left.values(), key, out, size);
            return new LongVector(out, left.nulls());
        }
        LongVector right = orderedKeys(arguments, 1, size);
        withColumn(left.values(), right.values(), out, size);
        return new LongVector(out, NullMarks.union(left.nulls(), right.nulls(), size, buffer));
    }

    private LongVector orderedKeys(Vector[] arguments, int side, int size) {
        return Values.ordered(arguments[side].flat(size), size, ordered[side]);
    }

    private void withScalar(long[] a, long b, long[] out, int size) {
        switch (comparison) {
            case EQUAL -> differs(a, b, 1, out, size);
            case NOT_EQUAL -> differs(a, b, 0, out, size);
            case LESS -> less(a, b, 0, out, size);
            case GREATER_OR_EQUAL -> less(a, b, 1, out, size);
            case GREATER -> greater(a, b, 0, out, size);
            case LESS_OR_EQUAL -> greater(a, b, 1, out, size);
        }
    }

    private void withColumn(long[] a, long[] b, long[] out, int size) {
        switch (comparison) {
            case EQUAL -> differs(a, b, 1, out, size);
            case NOT_EQUAL -> differs(a, b, 0, out, size);
            case LESS -> less(a, b, 0, out, size);
            case GREATER_OR_EQUAL -> less(a, b, 1, out, size);
            case GREATER -> less(b, a, 0, out, size);
            case LESS_OR_EQUAL -> less(b, a, 1, out, size);
        }
    }

    private Vector compareObjects(FlatVector left, FlatVector right, int size) {
        long[] out = buffer.longs(size);
        boolean[] nulls = buffer.nulls(size);
        boolean anyNull = false;
        for (int i = 0; i < size; i++) {
            Object a = left.get(i);
            Object b = right.get(i);
            out[i] = a != null && b != null && comparison.holds(Values.compare(a, b)) ? 1 : 0;
            nulls[i] = a == null || b == null;
            anyNull |= nulls[i];
        }
        return new LongVector(out, anyNull ? nulls : null);
    }

    private static void differs(long[] a, long b, long invert, long[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = differs(a[i], b) ^ invert;
        }
    }

    private static void differs(long[] a, long[] b, long invert, long[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = differs(a[i], b[i]) ^ invert;
        }
    }

    private static long differs(long a, long b) {
        long bits = a ^ b;
        return (bits | -bits) >>> SIGN;
    }

    private static void greater(long[] a, long b, long invert, long[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = less(b, a[i]) ^ invert;
        }
    }

    private static void less(long[] a, long b, long invert, long[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = less(a[i], b) ^ invert;
        }
    }

    private static void less(long[] a, long[] b, long invert, long[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = less(a[i], b[i]) ^ invert;
        }
    }

    /** The sign of the difference, inverted where that overflowed. */
    private static long less(long a, long b) {
        long difference = a - b;
        return (difference ^ ((a ^ b) & (difference ^ a))) >>> SIGN;
    }
}
