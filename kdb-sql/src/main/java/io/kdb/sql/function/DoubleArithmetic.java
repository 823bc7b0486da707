package io.kdb.sql.function;

import io.kdb.sql.expr.Operation.Kernel;
import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.Kernels;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;

/**
 * Arithmetic on doubles, in loops that the compiler vectorizes. Overflow and division by zero both leave a result that
 * is not finite, so only a batch with such a result is looked at row by row.
 */
final class DoubleArithmetic implements Kernel {
    private final Arithmetic operator;
    private final VectorBuffer buffer = new VectorBuffer();

    DoubleArithmetic(Arithmetic operator) {
        this.operator = operator;
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        boolean swap = operator.commutes() && arguments[0].isConstant();
        DoubleVector left = arguments[swap ? 1 : 0].doubles(size);
        Vector right = arguments[swap ? 0 : 1];
        double[] out = buffer.doubles(size);
        boolean[] nulls = left.nulls();
        if (NullMarks.isScalar(right) && operator != Arithmetic.MODULO) {
            byScalar(left.values(), right.getDouble(0), out, size);
        } else {
            DoubleVector column = right.doubles(size);
            byColumn(left.values(), column.values(), out, size);
            nulls = NullMarks.union(nulls, column.nulls(), size, buffer);
        }
        if (!Kernels.best().arrays().allFinite(out, 0, size)) {
            nulls = NullMarks.writable(nulls, size, buffer);
            examine(left.values(), right.doubles(size).values(), out, nulls, size);
        }
        return new DoubleVector(out, nulls);
    }

    private void byScalar(double[] a, double b, double[] out, int size) {
        switch (operator) {
            case ADD -> add(a, b, out, size);
            case SUBTRACT -> add(a, -b, out, size);
            case MULTIPLY -> multiply(a, b, out, size);
            default -> divide(a, b, out, size);
        }
    }

    private void byColumn(double[] a, double[] b, double[] out, int size) {
        switch (operator) {
            case ADD -> add(a, b, out, size);
            case SUBTRACT -> subtract(a, b, out, size);
            case MULTIPLY -> multiply(a, b, out, size);
            case DIVIDE -> divide(a, b, out, size);
            case MODULO -> modulo(a, b, out, size);
        }
    }

    private void examine(double[] a, double[] b, double[] out, boolean[] nulls, int size) {
        for (int i = 0; i < size; i++) {
            nulls[i] |= operator.divides() && b[i] == 0;
            if (!nulls[i] && Double.isInfinite(out[i]) && Double.isFinite(a[i]) && Double.isFinite(b[i])) {
                throw Failures.outOfRange(DataType.DOUBLE);
            }
        }
    }

    private static void add(double[] a, double[] b, double[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = a[i] + b[i];
        }
    }

    private static void add(double[] a, double b, double[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = a[i] + b;
        }
    }

    private static void subtract(double[] a, double[] b, double[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = a[i] - b[i];
        }
    }

    private static void multiply(double[] a, double[] b, double[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = a[i] * b[i];
        }
    }

    private static void multiply(double[] a, double b, double[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = a[i] * b;
        }
    }

    private static void divide(double[] a, double[] b, double[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = a[i] / b[i];
        }
    }

    private static void divide(double[] a, double b, double[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = a[i] / b;
        }
    }

    private static void modulo(double[] a, double[] b, double[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = a[i] % b[i];
        }
    }
}
