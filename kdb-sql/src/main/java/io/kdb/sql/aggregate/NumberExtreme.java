package io.kdb.sql.aggregate;

import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.PackedVector;
import io.kdb.store.column.Values;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The least or greatest of integers, times or doubles. All four cases are the greatest of a long: a double goes by its
 * {@link Values#orderedBits}, and for the least the bits are inverted.
 */
final class NumberExtreme extends NumberAccumulator {
    private final boolean doubles;
    private final long inversion;
    private final VectorBuffer finished = new VectorBuffer();
    private long[] ranks = {};

    NumberExtreme(boolean doubles, boolean greatest) {
        this.doubles = doubles;
        this.inversion = greatest ? 0 : -1;
    }

    @Override
    public void resize(int groups) {
        super.resize(groups);
        int before = ranks.length;
        ranks = Arrays.copyOf(ranks, groups);
        Arrays.fill(ranks, before, groups, Long.MIN_VALUE);
    }

    @Override
    public void clear(int groups) {
        super.clear(groups);
        Arrays.fill(ranks, 0, groups, Long.MIN_VALUE);
    }

    @Override
    public void add(Grouping grouping, Vector[] arguments) {
        PackedVector packed = packedRuns(grouping, arguments[0]);
        if (packed != null) {
            addPacked(grouping, packed);
            return;
        }
        LongVector values = Values.ordered(arguments[0].flat(grouping.size()), grouping.size(), buffer);
        if (grouping.runCount() > 0 && values.nulls() == null) {
            addRuns(grouping, values.values());
        } else {
            addRows(grouping.groups(), values.values(), values.nulls(), grouping.size());
        }
    }

    private void addPacked(Grouping grouping, PackedVector packed) {
        int runs = grouping.runCount();
        long[] best = buffer.longs(runs);
        packed.extremes(inversion == 0, grouping.runEnds(), runs, best);
        double divisor = packed.divisor();
        if (doubles && grouping.runsAreNew()) {
            int first = noteNewValues(grouping);
            for (int run = 0; run < runs; run++) {
                ranks[first + run] = Values.orderedBits((double) best[run] / divisor) ^ inversion;
            }
            return;
        }
        for (int run = 0; doubles && run < runs; run++) {
            best[run] = Values.orderedBits((double) best[run] / divisor);
        }
        addRows(grouping.runGroups(), best, null, runs);
    }

    private void addRuns(Grouping grouping, long[] values) {
        for (int run = 0; run < grouping.runCount(); run++) {
            long best = Long.MIN_VALUE;
            for (int row = grouping.runStart(run), end = grouping.runEnd(run); row < end; row++) {
                best = Math.max(best, values[row] ^ inversion);
            }
            add(grouping.runGroup(run), best);
        }
    }

    private void addRows(int[] groups, long[] values, boolean @Nullable [] nulls, int size) {
        for (int row = 0; row < size; row++) {
            if (nulls == null || !nulls[row]) {
                add(groups[row], values[row] ^ inversion);
            }
        }
    }

    private void add(int group, long rank) {
        ranks[group] = Math.max(ranks[group], rank);
        empty[group] = false;
    }

    @Override
    public FlatVector result(int groups) {
        if (doubles) {
            double[] results = finished.doubles(groups);
            for (int group = 0; group < groups; group++) {
                results[group] = Values.fromOrderedBits(ranks[group] ^ inversion);
            }
            return new DoubleVector(results, nulls(groups));
        }
        long[] results = finished.longs(groups);
        for (int group = 0; group < groups; group++) {
            results[group] = ranks[group] ^ inversion;
        }
        return new LongVector(results, nulls(groups));
    }

    @Override
    public long bytes() {
        return (Long.BYTES + 1L) * ranks.length;
    }
}
