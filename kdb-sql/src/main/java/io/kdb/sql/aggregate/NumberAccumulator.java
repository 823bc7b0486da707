package io.kdb.sql.aggregate;

import io.kdb.store.column.Batch;
import io.kdb.store.column.PackedVector;
import io.kdb.store.column.Packing;
import io.kdb.store.column.Values;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The frame of an accumulator over numbers whose result is NULL until it has seen a value. */
abstract class NumberAccumulator implements Reusable {
    final VectorBuffer buffer = new VectorBuffer();
    boolean[] empty = {};

    @Override
    public void resize(int groups) {
        int before = empty.length;
        empty = Arrays.copyOf(empty, groups);
        Arrays.fill(empty, before, groups, true);
    }

    @Override
    public void clear(int groups) {
        Arrays.fill(empty, 0, groups, true);
    }

    /** The marks of the NULL results, or {@code null} if there are none. */
    final boolean @Nullable [] nulls(int groups) {
        return Values.marksIfAny(empty, groups);
    }

    /** Notes which groups have a row that is not NULL. */
    final void noteValues(Grouping grouping, boolean @Nullable [] nulls) {
        for (int run = 0; run < grouping.runCount(); run++) {
            int group = grouping.runGroup(run);
            for (int row = grouping.runStart(run); empty[group] && row < grouping.runEnd(run); row++) {
                empty[group] = nulls != null && nulls[row];
            }
        }
        if (grouping.runCount() == 0) {
            int[] groups = grouping.groups();
            for (int row = 0; row < grouping.size(); row++) {
                if (empty[groups[row]]) {
                    empty[groups[row]] = nulls != null && nulls[row];
                }
            }
        }
    }

    /** Notes that the {@link Grouping#runsAreNew new groups} of a batch's runs all have a value, and returns the first. */
    final int noteNewValues(Grouping grouping) {
        int first = grouping.runGroup(0);
        Arrays.fill(empty, first, first + grouping.runCount(), false);
        return first;
    }

    /** The vector, if it is best reduced run by run without decoding. */
    static @Nullable PackedVector packedRuns(Grouping grouping, Vector vector) {
        return grouping.runCount() > 0
                        && vector instanceof PackedVector packed
                        && packed.packing().isNarrow()
                ? packed
                : null;
    }

    /** Whether the sum of a block's integers, and each step towards it, fits in a long. */
    static boolean sumsSafely(Packing packing) {
        long limit = Long.MAX_VALUE / (4 * Batch.MAX_ROWS);
        return packing.base() > -limit && packing.max() < limit;
    }

    /** The sum of the packed integers of each run, where the block {@link #sumsSafely}. */
    final long[] integerSums(PackedVector packed, Grouping grouping) {
        long[] sums = buffer.longs(grouping.runCount());
        packed.sums(grouping.runEnds(), grouping.runCount(), sums, 0);
        return sums;
    }
}
