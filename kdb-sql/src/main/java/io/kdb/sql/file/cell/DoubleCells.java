package io.kdb.sql.file.cell;

import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.Vector;
import org.jspecify.annotations.Nullable;

/** Numbers, each read as the nearest double. */
final class DoubleCells extends PrimitiveCells {
    private final Amounts scanner;
    private double[] values = {};
    private boolean wasNumber;

    DoubleCells(Notation notation) {
        scanner = new Amounts(notation.numbers());
    }

    static boolean isInfinity(byte[] bytes, int start, int end) {
        boolean signed = bytes[start] == '-' || bytes[start] == '+';
        return Spellings.INFINITY.contains(bytes, signed ? start + 1 : start, end);
    }

    @Override
    void allocate(int rows) {
        values = new double[rows];
    }

    @Override
    boolean parse(byte[] bytes, int start, int end, int row) {
        wasNumber = scanner.scan(bytes, start, end);
        if (wasNumber) {
            values[row] = scanner.toDouble();
            return Double.isFinite(values[row]);
        }
        values[row] = bytes[start] == '-' ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        return isInfinity(bytes, start, end);
    }

    @Override
    Complaint complaint(String text) {
        return wasNumber ? Complaint.of("is out of range for DOUBLE") : scanner.complaint(text);
    }

    @Override
    Vector vector(boolean @Nullable [] nulls) {
        return new DoubleVector(values, nulls);
    }
}
