package io.kdb.sql.exec;

import io.kdb.sql.plan.Range;
import io.kdb.store.column.ArrayKernels;
import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import io.kdb.store.column.Kernels;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.PackedVector;
import io.kdb.store.column.Packing;
import io.kdb.store.column.Values;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.function.LongPredicate;

/** Tests one column against a {@link Range}. On a packed block it moves the bounds to the offsets, and decodes nothing. */
final class RangeTest {

    private final int column;
    private final Range range;
    private final boolean doubles;
    private final VectorBuffer buffer = new VectorBuffer();

    // The range in packed integers, which for doubles depends on the block's divisor.
    private double divisor = 1;
    private long low;
    private long high;

    RangeTest(int column, Range range) {
        this.column = column;
        this.range = range;
        doubles = range.column().type().form() == DataType.Form.DOUBLE;
        scaleBounds();
    }

    /** Clears the bits of the rows outside the range. Returns false, leaving the mask as it is, if all of them are. */
    boolean narrow(Batch batch, long[] mask) {
        Vector vector = batch.column(column);
        if (range.isEmpty()) {
            return false;
        }
        if (vector instanceof PackedVector packed) {
            if (packed.divisor() != divisor) {
                divisor = packed.divisor();
                scaleBounds();
            }
            Packing packing = packed.packing();
            if (low > high || low > packing.max() || high < packing.min()) {
                return false;
            } else if (low <= packing.min() && high >= packing.max()) {
                return true;
            } else if (packing.isNarrow()) {
                int first = (int) Math.ceilDiv(Math.max(low, packing.min()) - packing.base(), packing.step());
                int last = (int) ((Math.min(high, packing.max()) - packing.base()) / packing.step());
                if (first <= last) {
                    packed.keepBetween(first, last, mask);
                }
                return first <= last;
            }
        }
        narrowFlat(Values.ordered(vector.flat(batch.size()), batch.size(), buffer), batch.size(), mask);
        return true;
    }

    private void narrowFlat(LongVector vector, int size, long[] mask) {
        ArrayKernels kernels = Kernels.best().arrays();
        kernels.keepBetween(vector.values(), 0, size, range.low(), range.high(), mask);
        if (vector.nulls() instanceof boolean[] nulls) {
            kernels.keepMarked(nulls, 0, size, false, mask);
        }
    }

    private void scaleBounds() {
        low = doubles ? firstInteger(ordered -> ordered >= range.low()) : range.low();
        high = doubles ? firstInteger(ordered -> ordered > range.high()) - 1 : range.high();
    }

    /** The least packed integer whose double passes a test that all greater doubles pass too. */
    private long firstInteger(LongPredicate test) {
        long from = -Values.EXACT_IN_DOUBLE;
        long to = Values.EXACT_IN_DOUBLE;
        while (from < to) {
            long middle = (from + to) >> 1;
            if (test.test(Values.orderedBits((double) middle / divisor))) {
                to = middle;
            } else {
                from = middle + 1;
            }
        }
        return from;
    }
}
