package io.kdb.sql.aggregate;

import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.PackedVector;
import io.kdb.store.column.Vector;
import java.util.Arrays;
import java.util.List;

/** The sum of doubles. It carries the rounding error of each addition along, so that a long sum does not drift. */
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
    public void add(Grouping grouping, Vector[] arguments) {
        PackedVector packed = packedRuns(grouping, arguments[0]);
        if (packed == null || !sumsSafely(packed.packing())) {
            addFlat(grouping, arguments[0].doubles(grouping.size()));
            return;
        }
        for (int run = 0; run < grouping.runCount(); run++) {
            long sum = integerSum(packed, grouping.runStart(run), grouping.runEnd(run));
            add(grouping.runGroup(run), (double) sum / packed.divisor());
        }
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
                add(grouping.runGroup(run), sum(values, grouping.runStart(run), grouping.runEnd(run)));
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

    /** Knuth's two-sum: {@code sum + error} is exactly the old sum plus the value. */
    final void add(int group, double value) {
        double before = sums[group];
        double sum = before + value;
        double taken = sum - before;
        errors[group] += (before - (sum - taken)) + (value - taken);
        sums[group] = sum;
        empty[group] = false;
    }

    /** Four sums side by side, since one would wait for each addition before it starts the next. */
    private static double sum(double[] values, int from, int to) {
        double a = 0;
        double b = 0;
        double c = 0;
        double d = 0;
        int row = from;
        for (; row < to - 3; row += 4) {
            a += values[row];
            b += values[row + 1];
            c += values[row + 2];
            d += values[row + 3];
        }
        for (; row < to; row++) {
            a += values[row];
        }
        return (a + b) + (c + d);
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
