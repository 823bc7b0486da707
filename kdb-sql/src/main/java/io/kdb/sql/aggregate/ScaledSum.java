package io.kdb.sql.aggregate;

import io.kdb.store.column.FlatVector;
import io.kdb.store.column.PackedVector;
import io.kdb.store.column.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A sum of doubles that are stored as scaled integers. Where a batch has no runs, it adds the integers themselves, one for
 * each row, and divides each group's total when the sums are asked for.
 */
abstract class ScaledSum extends DoubleSum {
    private static final double LONGEST_TOTAL = 0x1p62;

    private long[] totals = {};
    private double divisor;

    /** No total is greater than this in magnitude. */
    private double bound;

    /** The vector, if its rows are best added as integers. */
    static @Nullable PackedVector packedRows(Grouping grouping, Vector vector) {
        return grouping.runCount() == 0
                        && vector instanceof PackedVector packed
                        && packed.packing().isNarrow()
                ? packed
                : null;
    }

    /** The greatest magnitude among a block's integers. */
    static double magnitude(PackedVector vector) {
        return Math.max(Math.abs((double) vector.packing().min()), Math.abs((double)
                vector.packing().max()));
    }

    /**
     * Adds an integer for each row. Returns false, and adds nothing, if they are too large or of a coarser scale than the
     * totals have.
     *
     * @param greatest no integer is greater in magnitude
     * @param positive whether all are above 0, so that a group's total tells that it has rows
     */
    final boolean addIntegers(Grouping grouping, long[] integers, double scale, double greatest, boolean positive) {
        int size = grouping.size();
        double most = greatest * size;
        if (scale < divisor || most >= LONGEST_TOTAL) {
            return false;
        }
        if (scale > divisor || bound + most >= LONGEST_TOTAL) {
            settle();
            divisor = scale;
        }
        if (totals.length < empty.length) {
            totals = Arrays.copyOf(totals, empty.length);
        }
        bound += most;
        long[] sums = totals;
        int[] groups = grouping.groups();
        for (int row = 0; row < size; row++) {
            sums[groups[row]] += integers[row];
        }
        if (!positive) {
            noteValues(grouping, null);
        }
        return true;
    }

    private void settle() {
        for (int group = 0; bound > 0 && group < totals.length; group++) {
            if (totals[group] != 0) {
                add(group, (double) totals[group] / divisor);
                totals[group] = 0;
            }
        }
        bound = 0;
    }

    @Override
    public final void clear(int groups) {
        settle();
        super.clear(groups);
    }

    @Override
    public final List<FlatVector> state(int groups) {
        settle();
        return super.state(groups);
    }

    @Override
    public final FlatVector result(int groups) {
        settle();
        return super.result(groups);
    }

    @Override
    public final long bytes() {
        return super.bytes() + (long) Long.BYTES * totals.length;
    }
}
