package io.kdb.sql.aggregate;

import io.kdb.store.column.PackedVector;
import io.kdb.store.column.Vector;

/**
 * The sum of doubles, from the integers that stand for them where a block is packed. Those add up exactly, while the
 * doubles are each a little off their decimal, so the last digit depends on which rows come packed.
 */
final class PackedSum extends ScaledSum {
    @Override
    public void add(Grouping grouping, Vector[] arguments) {
        if (packedRows(grouping, arguments[0]) instanceof PackedVector rows
                && addIntegers(
                        grouping,
                        rows.integers(),
                        rows.divisor(),
                        magnitude(rows),
                        rows.packing().min() > 0)) {
            return;
        }
        PackedVector packed = packedRuns(grouping, arguments[0]);
        if (packed == null || !sumsSafely(packed.packing())) {
            super.add(grouping, arguments);
            return;
        }
        long[] sums = integerSums(packed, grouping);
        double divisor = packed.divisor();
        for (int run = 0; run < grouping.runCount(); run++) {
            add(grouping.runGroup(run), (double) sums[run] / divisor);
        }
    }
}
