package io.kdb.sql.aggregate;

import io.kdb.store.column.ArrayKernels;
import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.Kernels;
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

    private final double[] runSum = new double[ArrayKernels.SUM_ROOM];
    private double[] sums = {};
    private double[] errors = {};

    @Override
    public final void resize(int groups) {
        super.resize(groups);
        sums = Arrays.copyOf(sums, groups);
        errors = Arrays.copyOf(errors, groups);
    }

    @Override
    public void clear(int groups) {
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

    /** A NULL is added as 0, since a branch on it would often be guessed wrong. */
    final void addFlat(Grouping grouping, DoubleVector vector) {
        int size = grouping.size();
        double[] values = vector.values();
        boolean[] nulls = vector.nulls();
        if (nulls != null) {
            values = buffer.doubles(size);
            Kernels.best().arrays().zeroMarked(vector.values(), nulls, 0, size, values);
        }
        if (grouping.runCount() == 0) {
            int[] groups = grouping.groups();
            for (int row = 0; row < size; row++) {
                accumulate(groups[row], values[row]);
            }
        }
        for (int run = 0; run < grouping.runCount(); run++) {
            addRun(grouping.runGroup(run), values, grouping.runStart(run), grouping.runEnd(run));
        }
        noteValues(grouping, nulls);
    }

    final void add(int group, double value) {
        accumulate(group, value);
        empty[group] = false;
    }

    private void accumulate(int group, double value) {
        double sum = sums[group] + value;
        if (Double.isInfinite(sum)) {
            refuseOverflow(sums[group], value);
        }
        errors[group] += ArrayKernels.roundingError(sums[group], value, sum);
        sums[group] = sum;
    }

    private void addRun(int group, double[] values, int from, int to) {
        Kernels.best().arrays().sum(values, from, to, runSum);
        if (Double.isFinite(runSum[0])) {
            accumulate(group, runSum[0]);
            errors[group] += runSum[1];
        } else {
            for (int row = from; row < to; row++) {
                accumulate(group, values[row]);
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
    public List<FlatVector> state(int groups) {
        return List.of(new DoubleVector(sums, nulls(groups)), new DoubleVector(errors));
    }

    @Override
    public FlatVector result(int groups) {
        double[] results = new double[groups];
        for (int group = 0; group < groups; group++) {
            // Next to an infinity the error is NaN, and means nothing.
            results[group] = Double.isFinite(errors[group]) ? sums[group] + errors[group] : sums[group];
        }
        return new DoubleVector(results, nulls(groups));
    }

    @Override
    public long bytes() {
        return (2L * Double.BYTES + 1) * sums.length;
    }
}
