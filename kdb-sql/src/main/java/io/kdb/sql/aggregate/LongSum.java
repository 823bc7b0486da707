package io.kdb.sql.aggregate;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.store.column.Batch;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.PackedVector;
import io.kdb.store.column.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The exact sum of integers. One that does not fit is an error. */
final class LongSum extends NumberAccumulator {
    private static final long SMALL = (1L << 62) / Batch.MAX_ROWS;

    private long[] sums = {};

    @Override
    public void resize(int groups) {
        super.resize(groups);
        sums = Arrays.copyOf(sums, groups);
    }

    @Override
    public void clear(int groups) {
        super.clear(groups);
        Arrays.fill(sums, 0, groups, 0);
    }

    @Override
    public void add(Grouping grouping, Vector[] arguments) {
        try {
            PackedVector packed = packedRuns(grouping, arguments[0]);
            if (packed != null && sumsSafely(packed.packing())) {
                addPacked(grouping, packed);
                return;
            }
            LongVector values = arguments[0].longs(grouping.size());
            if (grouping.runCount() > 0 && values.nulls() == null) {
                addRuns(grouping, values.values());
            } else {
                addRows(grouping.groups(), values.values(), values.nulls(), grouping.size());
            }
        } catch (ArithmeticException _) {
            throw outOfRange();
        }
    }

    static SqlException outOfRange() {
        return new SqlException(
                SqlState.NUMERIC_VALUE_OUT_OF_RANGE,
                "the sum is out of range for LONG; cast the values to DECIMAL(38,0) or DOUBLE");
    }

    private void addPacked(Grouping grouping, PackedVector packed) {
        if (grouping.runsAreNew()) {
            packed.sums(grouping.runEnds(), grouping.runCount(), sums, noteNewValues(grouping));
        } else {
            addRows(grouping.runGroups(), integerSums(packed, grouping), null, grouping.runCount());
        }
    }

    private void addRuns(Grouping grouping, long[] values) {
        for (int run = 0; run < grouping.runCount(); run++) {
            add(grouping.runGroup(run), sum(values, grouping.runStart(run), grouping.runEnd(run)));
        }
    }

    /** Small values cannot overflow, and the compiler vectorizes their sum. */
    private static long sum(long[] values, int from, int to) {
        long sum = 0;
        long bits = 0;
        for (int row = from; row < to; row++) {
            sum += values[row];
            bits |= values[row] + SMALL;
        }
        if (Long.compareUnsigned(bits, 2 * SMALL) < 0 && to - from <= Batch.MAX_ROWS) {
            return sum;
        }
        sum = 0;
        for (int row = from; row < to; row++) {
            sum = Math.addExact(sum, values[row]);
        }
        return sum;
    }

    private void addRows(int[] groups, long[] values, boolean @Nullable [] nulls, int size) {
        for (int row = 0; row < size; row++) {
            if (nulls == null || !nulls[row]) {
                add(groups[row], values[row]);
            }
        }
    }

    private void add(int group, long value) {
        sums[group] = Math.addExact(sums[group], value);
        empty[group] = false;
    }

    @Override
    public FlatVector result(int groups) {
        return new LongVector(sums, nulls(groups));
    }

    @Override
    public long bytes() {
        return (Long.BYTES + 1L) * sums.length;
    }
}
