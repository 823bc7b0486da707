package io.kdb.sql.aggregate;

import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.Kernels;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.PackedVector;
import io.kdb.store.column.Values;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The least or greatest of integers, times or doubles. All four cases are the greatest of a long: a double goes by its
 * {@link Values#orderedBits}, and for the least the bits are inverted. Doubles that are stored as integers go by those
 * instead, for as long as all have one divisor.
 */
final class NumberExtreme extends NumberAccumulator {
    private static final double UNDECIDED = 0;
    private static final double UNSCALED = -1;

    private final boolean doubles;
    private final int inversion;
    private final VectorBuffer finished = new VectorBuffer();
    private long[] ranks = {};
    /** What gives the double of each ranked integer, or one of the two constants. */
    private double divisor = UNDECIDED;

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
        divisor = UNDECIDED;
    }

    @Override
    public void add(Grouping grouping, Vector[] arguments) {
        PackedVector packed = packedRuns(grouping, arguments[0]);
        if (packed != null) {
            addPacked(grouping, packed);
            return;
        }
        unscale();
        LongVector values = Values.ordered(arguments[0].flat(grouping.size()), grouping.size(), buffer);
        if (grouping.runCount() > 0 && values.nulls() == null) {
            addRuns(grouping, values.values());
        } else {
            addRows(grouping.groups(), values.values(), values.nulls(), grouping.size());
        }
    }

    private void addPacked(Grouping grouping, PackedVector packed) {
        int runs = grouping.runCount();
        if (divisor == UNDECIDED) {
            divisor = packed.divisor();
        }
        boolean ranksIntegers = !doubles || divisor == packed.divisor();
        if (ranksIntegers && grouping.runsAreNew()) {
            packed.maxima(inversion, grouping.runEnds(), runs, ranks, noteNewValues(grouping));
            return;
        }
        long[] best = buffer.longs(runs);
        packed.maxima(inversion, grouping.runEnds(), runs, best, 0);
        if (!ranksIntegers) {
            unscale();
            for (int run = 0; run < runs; run++) {
                best[run] = rankOfDouble(best[run], packed.divisor());
            }
        }
        for (int run = 0; run < runs; run++) {
            add(grouping.runGroup(run), best[run]);
        }
    }

    private long rankOfDouble(long rankOfInteger, double itsDivisor) {
        return Values.orderedBits((double) (rankOfInteger ^ inversion) / itsDivisor) ^ inversion;
    }

    /** Ranks doubles by their bits from now on. */
    private void unscale() {
        for (int group = 0; doubles && divisor > 0 && group < ranks.length; group++) {
            if (!empty[group]) {
                ranks[group] = rankOfDouble(ranks[group], divisor);
            }
        }
        divisor = UNSCALED;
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
        long[] best = finished.longs(groups);
        for (int group = 0; group < groups; group++) {
            best[group] = ranks[group] ^ inversion;
        }
        if (!doubles) {
            return new LongVector(best, nulls(groups));
        }
        double[] results = finished.doubles(groups);
        if (divisor > 0) {
            for (int group = 0; group < groups; group++) {
                results[group] = (double) best[group] / divisor;
            }
        } else {
            Kernels.best().arrays().fromOrdered(best, 0, groups, results);
        }
        return new DoubleVector(results, nulls(groups));
    }

    @Override
    public long bytes() {
        return (Long.BYTES + 1L) * ranks.length;
    }
}
