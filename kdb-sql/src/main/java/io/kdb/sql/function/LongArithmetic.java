package io.kdb.sql.function;

import io.kdb.sql.expr.Operation.Kernel;
import io.kdb.store.column.DataType;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;

/**
 * Arithmetic on integers. Each loop is free of branches, so that the compiler vectorizes it, and only tells whether some
 * row may have overflowed or divided by zero. Such a batch is computed again, row by row, leaving out the NULLs.
 */
final class LongArithmetic implements Kernel {
    private final Arithmetic operator;
    private final DataType type;
    private final VectorBuffer buffer = new VectorBuffer();

    LongArithmetic(Arithmetic operator, DataType type) {
        this.operator = operator;
        this.type = type;
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        boolean swap = operator.commutes() && arguments[0].isConstant();
        LongVector left = arguments[swap ? 1 : 0].longs(size);
        Vector right = arguments[swap ? 0 : 1];
        long[] out = buffer.longs(size);
        if (NullMarks.isScalar(right) && byScalar(left.values(), right.getLong(0), out, size)) {
            return new LongVector(out, left.nulls());
        }
        LongVector column = right.longs(size);
        boolean[] nulls = NullMarks.union(left.nulls(), column.nulls(), size, buffer);
        if (byColumn(left.values(), column.values(), out, size)) {
            return new LongVector(out, nulls);
        }
        return rowByRow(left.values(), column.values(), NullMarks.writable(nulls, size, buffer), size);
    }

    private boolean byScalar(long[] a, long b, long[] out, int size) {
        return switch (operator) {
            case ADD -> add(a, b, out, size);
            case SUBTRACT -> b != Long.MIN_VALUE && add(a, -b, out, size);
            case MULTIPLY -> multiply(a, b, out, size);
            case DIVIDE -> b > 0 && divide(a, b, out, size);
            case MODULO -> b != 0 && modulo(a, b, out, size);
        };
    }

    private boolean byColumn(long[] a, long[] b, long[] out, int size) {
        return switch (operator) {
            case ADD -> add(a, b, out, size);
            case SUBTRACT -> subtract(a, b, out, size);
            case MULTIPLY -> multiply(a, b, out, size);
            case DIVIDE, MODULO -> false;
        };
    }

    private Vector rowByRow(long[] a, long[] b, boolean[] nulls, int size) {
        long[] out = buffer.longs(size);
        boolean anyNull = false;
        try {
            for (int i = 0; i < size; i++) {
                nulls[i] |= operator.divides() && b[i] == 0;
                anyNull |= nulls[i];
                out[i] = nulls[i] ? 0 : operator.exact(a[i], b[i]);
            }
        } catch (ArithmeticException e) {
            throw Failures.outOfRange(type).causedBy(e);
        }
        return new LongVector(out, anyNull ? nulls : null);
    }

    private static boolean add(long[] a, long[] b, long[] out, int size) {
        long overflow = 0;
        for (int i = 0; i < size; i++) {
            long sum = a[i] + b[i];
            overflow |= (a[i] ^ sum) & (b[i] ^ sum);
            out[i] = sum;
        }
        return overflow >= 0;
    }

    private static boolean add(long[] a, long b, long[] out, int size) {
        long overflow = 0;
        for (int i = 0; i < size; i++) {
            long sum = a[i] + b;
            overflow |= (a[i] ^ sum) & (b ^ sum);
            out[i] = sum;
        }
        return overflow >= 0;
    }

    private static boolean subtract(long[] a, long[] b, long[] out, int size) {
        long overflow = 0;
        for (int i = 0; i < size; i++) {
            long difference = a[i] - b[i];
            overflow |= (a[i] ^ b[i]) & (a[i] ^ difference);
            out[i] = difference;
        }
        return overflow >= 0;
    }

    private static boolean multiply(long[] a, long[] b, long[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = a[i] * b[i];
        }
        return magnitudeBits(a, size) + magnitudeBits(b, size) < Long.SIZE - 1;
    }

    private static boolean multiply(long[] a, long b, long[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = a[i] * b;
        }
        return magnitudeBits(a, size) + Long.SIZE - Long.numberOfLeadingZeros(Math.abs(b)) < Long.SIZE - 1;
    }

    private static boolean divide(long[] a, long b, long[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = a[i] / b;
        }
        return true;
    }

    private static boolean modulo(long[] a, long b, long[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = a[i] % b;
        }
        return true;
    }

    /** The least n such that every value lies from -2^n to below 2^n. */
    static int magnitudeBits(long[] values, int size) {
        long bits = 0;
        for (int i = 0; i < size; i++) {
            bits |= values[i] ^ (values[i] << 1);
        }
        return Math.max(0, Long.SIZE - 1 - Long.numberOfLeadingZeros(bits));
    }
}
