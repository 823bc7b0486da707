package io.kdb.sql.aggregate;

import io.kdb.store.column.Batch;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.Kernels;
import io.kdb.store.column.PackedVector;
import io.kdb.store.column.Packing;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;

/**
 * The sum of {@code a * b}. Where both are packed, with values {@code base + step * offset}, it multiplies the offsets
 * alone and expands the rest:
 *
 * <pre>sum(a * b) = a.base * sum(b) + a.step * (b.base * sum(a.offset) + b.step * sum(a.offset * b.offset))</pre>
 */
final class SumOfProducts extends ScaledSum {
    private final VectorBuffer products = new VectorBuffer();

    @Override
    public void add(Grouping grouping, Vector[] arguments) {
        if (packedRows(grouping, arguments[0]) instanceof PackedVector a
                && packedRows(grouping, arguments[1]) instanceof PackedVector b
                && addRows(grouping, a, b)) {
            return;
        }
        PackedVector left = packedRuns(grouping, arguments[0]);
        PackedVector right = packedRuns(grouping, arguments[1]);
        if (left == null || right == null || !multipliesSafely(left, right)) {
            int size = grouping.size();
            addFlat(grouping, multiply(arguments[0].doubles(size), arguments[1].doubles(size), size));
            return;
        }
        Packing a = left.packing();
        Packing b = right.packing();
        double divisor = left.divisor() * right.divisor();
        for (int run = 0; run < grouping.runCount(); run++) {
            int from = grouping.runStart(run);
            int to = grouping.runEnd(run);
            long dot = left.offsetDot(right, from, to);
            long sum =
                    a.base() * right.sum(from, to) + a.step() * (b.base() * left.offsetSum(from, to) + b.step() * dot);
            add(grouping.runGroup(run), (double) sum / divisor);
        }
    }

    private boolean addRows(Grouping grouping, PackedVector left, PackedVector right) {
        int size = grouping.size();
        long[] a = left.integers();
        long[] b = right.integers();
        long[] out = products.longs(size);
        for (int row = 0; row < size; row++) {
            out[row] = a[row] * b[row];
        }
        boolean positive = left.packing().min() > 0 && right.packing().min() > 0;
        return addIntegers(
                grouping, out, left.divisor() * right.divisor(), magnitude(left) * magnitude(right), positive);
    }

    /** The steps of the formula may wrap, as long as its result fits in a long. */
    private static boolean multipliesSafely(PackedVector a, PackedVector b) {
        return a.packing().width() + b.packing().width() <= Integer.SIZE
                && magnitude(a) * magnitude(b) * Batch.MAX_ROWS < 0x1p62;
    }

    private DoubleVector multiply(DoubleVector left, DoubleVector right, int size) {
        double[] a = left.values();
        double[] b = right.values();
        double[] out = products.doubles(size);
        for (int row = 0; row < size; row++) {
            out[row] = a[row] * b[row];
        }
        boolean finite = Kernels.best().arrays().allFinite(out, 0, size);
        for (int row = 0; !finite && row < size; row++) {
            if (Double.isInfinite(out[row]) && !left.isNull(row) && !right.isNull(row)) {
                refuseOverflow(a[row], b[row]);
            }
        }
        if (left.nulls() == null || right.nulls() == null) {
            return new DoubleVector(out, left.nulls() == null ? right.nulls() : left.nulls());
        }
        boolean[] nulls = products.nulls(size);
        for (int row = 0; row < size; row++) {
            nulls[row] = left.isNull(row) || right.isNull(row);
        }
        return new DoubleVector(out, nulls);
    }
}
