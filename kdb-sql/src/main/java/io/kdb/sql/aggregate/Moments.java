package io.kdb.sql.aggregate;

import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuilder;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The count, the means and the sums of products of deviations, of one column or two. No large squares are subtracted:
 * a run is measured from its own mean, and runs and states are joined by the formula of Chan, Golub and LeVeque. A mean
 * is kept as the distance from the group's first value, so values that are far from zero lose no digits either.
 */
final class Moments implements Accumulator {
    /** The columns that are named below. With one argument, y is x. */
    static final List<DataType> STATE = Collections.nCopies(8, DataType.DOUBLE);

    private static final int COUNT = 0;
    private static final int FIRST_X = 1;
    private static final int FIRST_Y = 2;
    private static final int MEAN_X = 3;
    private static final int MEAN_Y = 4;
    private static final int XX = 5;
    private static final int YY = 6;
    private static final int XY = 7;

    private final Statistic statistic;
    private final double[][] columns = new double[STATE.size()][0];

    /** What is made of a group that has rows. */
    @FunctionalInterface
    interface Statistic {
        @Nullable
        Double of(double count, double xx, double yy, double xy);
    }

    Moments(Statistic statistic) {
        this.statistic = statistic;
    }

    @Override
    public void resize(int groups) {
        Arrays.setAll(columns, i -> Arrays.copyOf(columns[i], groups));
    }

    @Override
    public void add(Grouping grouping, Vector[] arguments) {
        DoubleVector x = arguments[0].doubles(grouping.size());
        DoubleVector y = arguments.length == 1 ? x : arguments[1].doubles(grouping.size());
        if (grouping.runCount() > 0 && x.nulls() == null && y.nulls() == null) {
            for (int run = 0; run < grouping.runCount(); run++) {
                addRun(grouping.runGroup(run), x.values(), y.values(), grouping.runStart(run), grouping.runEnd(run));
            }
            return;
        }
        int[] groups = grouping.groups();
        for (int row = 0; row < grouping.size(); row++) {
            if (!x.isNull(row) && !y.isNull(row)) {
                addRow(groups[row], x.values()[row], y.values()[row]);
            }
        }
    }

    @Override
    public void merge(Grouping grouping, Vector[] states) {
        double[][] other = new double[states.length][];
        Arrays.setAll(other, i -> states[i].doubles(grouping.size()).values());
        int[] groups = grouping.groups();
        for (int row = 0; row < grouping.size(); row++) {
            mergeState(other, row, groups[row]);
        }
    }

    void addRow(int group, double x, double y) {
        join(group, 1, x, y, 0, 0);
    }

    void mergeGroup(int from, int into) {
        mergeState(columns, from, into);
    }

    void copy(int from, int to) {
        for (double[] column : columns) {
            column[to] = column[from];
        }
    }

    @Nullable
    Double value(int group) {
        double count = columns[COUNT][group];
        return count == 0 ? null : statistic.of(count, columns[XX][group], columns[YY][group], columns[XY][group]);
    }

    private void mergeState(double[][] other, int row, int group) {
        if (other[COUNT][row] > 0) {
            join(
                    group,
                    other[COUNT][row],
                    other[FIRST_X][row],
                    other[FIRST_Y][row],
                    other[MEAN_X][row],
                    other[MEAN_Y][row]);
            addSums(group, other[XX][row], other[YY][row], other[XY][row]);
        }
    }

    private void addRun(int group, double[] x, double[] y, int from, int to) {
        double meanX = meanDistance(x, from, to);
        double meanY = meanDistance(y, from, to);
        double xx = 0;
        double yy = 0;
        double xy = 0;
        for (int row = from; row < to; row++) {
            double dx = x[row] - x[from] - meanX;
            double dy = y[row] - y[from] - meanY;
            xx += dx * dx;
            yy += dy * dy;
            xy += dx * dy;
        }
        join(group, to - from, x[from], y[from], meanX, meanY);
        addSums(group, xx, yy, xy);
    }

    private static double meanDistance(double[] values, int from, int to) {
        double sum = 0;
        for (int row = from; row < to; row++) {
            sum += values[row] - values[from];
        }
        return sum / (to - from);
    }

    /** Adds rows as if all were at their mean. */
    private void join(int group, double count, double firstX, double firstY, double meanX, double meanY) {
        double before = columns[COUNT][group];
        if (before == 0) {
            columns[FIRST_X][group] = firstX;
            columns[FIRST_Y][group] = firstY;
        }
        double share = count / (before + count);
        double dx = (firstX - columns[FIRST_X][group]) + (meanX - columns[MEAN_X][group]);
        double dy = (firstY - columns[FIRST_Y][group]) + (meanY - columns[MEAN_Y][group]);
        columns[COUNT][group] += count;
        columns[MEAN_X][group] += dx * share;
        columns[MEAN_Y][group] += dy * share;
        double weight = before * share;
        addSums(group, weight * dx * dx, weight * dy * dy, weight * dx * dy);
    }

    private void addSums(int group, double xx, double yy, double xy) {
        columns[XX][group] += xx;
        columns[YY][group] += yy;
        columns[XY][group] += xy;
    }

    @Override
    public List<FlatVector> state(int groups) {
        return Arrays.stream(columns).<FlatVector>map(DoubleVector::new).toList();
    }

    @Override
    public FlatVector result(int groups) {
        VectorBuilder results = VectorBuilder.of(DataType.DOUBLE);
        for (int group = 0; group < groups; group++) {
            results.appendValue(value(group));
        }
        return results.build();
    }

    @Override
    public long bytes() {
        return (long) Double.BYTES * columns.length * columns[COUNT].length;
    }
}
