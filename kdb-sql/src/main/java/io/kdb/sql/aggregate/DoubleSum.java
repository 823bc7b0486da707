package io.kdb.sql.aggregate;

import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.Vector;
import java.util.Arrays;
import java.util.List;

/**
 * The sum of doubles. It carries the rounding error of each addition along and rounds once, at the end. With twice a
 * double's digits in hand, the order and the grouping of the additions do not show unless nearly all of them cancel.
 */
class DoubleSum extends NumberAccumulator {
    /** The sum, and what rounding has taken from it. */
    static final List<DataType> STATE = List.of(DataType.DOUBLE, DataType.DOUBLE);

    private double[] sums = {};
    private double[] errors = {};

    @Override
    public final void resize(int groups) {
        super.resize(groups);
        sums = Arrays.copyOf(sums, groups);
        errors = Arrays.copyOf(errors, groups);
    }

    @Override
    public final void clear(int groups) {
        super.clear(groups);
        Arrays.fill(sums, 0, groups, 0);
        Arrays.fill(errors, 0, groups, 0);
    }

    @Override
    public void add(Grouping grouping, Vector[] arguments) {
        addFlat(grouping, arguments[0].doubles(grouping.size()));
    }

    @Override
    public final void merge(Grouping grouping, Vector[] states) {
        DoubleVector partial = states[0].doubles(grouping.size());
        double[] partialErrors = states[1].doubles(grouping.size()).values();
        int[] groups = grouping.groups();
        for (int row = 0; row < grouping.size(); row++) {
            if (!partial.isNull(row)) {
                add(groups[row], partial.values()[row]);
                errors[groups[row]] += partialErrors[row];
            }
        }
    }

    final void addFlat(Grouping grouping, DoubleVector vector) {
        double[] values = vector.values();
        boolean[] nulls = vector.nulls();
        if (grouping.runCount() > 0 && nulls == null) {
            for (int run = 0; run < grouping.runCount(); run++) {
                addRun(grouping.runGroup(run), values, grouping.runStart(run), grouping.runEnd(run));
            }
            return;
        }
        int[] groups = grouping.groups();
        for (int row = 0; row < grouping.size(); row++) {
            if (nulls == null || !nulls[row]) {
                add(groups[row], values[row]);
            }
        }
    }

    final void add(int group, double value) {
        double sum = sums[group] + value;
        if (Double.isInfinite(sum)) {
            refuseOverflow(sums[group], value);
        }
        errors[group] += Summation.roundingError(sums[group], value, sum);
        sums[group] = sum;
        empty[group] = false;
    }

    /** Two sums side by side, since one would wait for each addition before it starts the next. */
    private void addRun(int group, double[] values, int from, int to) {
        double even = 0;
        double odd = (to - from) % 2 == 0 ? 0 : values[to - 1];
        double error = 0;
        for (int row = from; row < to - 1; row += 2) {
            double nextEven = even + values[row];
            double nextOdd = odd + values[row + 1];
            error += Summation.roundingError(even, values[row], nextEven)
                    + Summation.roundingError(odd, values[row + 1], nextOdd);
            even = nextEven;
            odd = nextOdd;
        }
        if (Double.isFinite(even) && Double.isFinite(odd)) {
            add(group, even);
            add(group, odd);
            errors[group] += error;
        } else {
            for (int row = from; row < to; row++) {
                add(group, values[row]);
            }
        }
    }

    /** Is given the operands of an infinite result, which is right only if one of them was infinite already. */
    static void refuseOverflow(double a, double b) {
        if (Double.isFinite(a) && Double.isFinite(b)) {
            throw Summation.overflow();
        }
    }

    @Override
    public final List<FlatVector> state(int groups) {
        return List.of(new DoubleVector(sums, nulls(groups)), new DoubleVector(errors));
    }

    @Override
    public final FlatVector result(int groups) {
        double[] results = new double[groups];
        for (int group = 0; group < groups; group++) {
            // Next to an infinity the error is NaN, and means nothing.
            results[group] = Double.isFinite(errors[group]) ? sums[group] + errors[group] : sums[group];
        }
        return new DoubleVector(results, nulls(groups));
    }

    @Override
    public final long bytes() {
        return (2L * Double.BYTES + 1) * sums.length;
    }
}
