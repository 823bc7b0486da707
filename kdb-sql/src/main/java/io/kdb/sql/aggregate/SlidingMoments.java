package io.kdb.sql.aggregate;

import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import org.jspecify.annotations.Nullable;

/**
 * The moments of a frame, without ever subtracting. Its rows are split at a pivot: the newer ones share a state, and each
 * older one has the state from itself up to the pivot. When no older row is left, the pivot moves to the frame's end.
 */
final class SlidingMoments implements SlidingState {
    private static final int NEWER = 0;
    private static final int JOINED = 1;

    /** Group {@code OLDER + n} has the n rows before the pivot, so this one stays empty. */
    private static final int OLDER = 2;

    private final Moments states;
    private int groups = OLDER + 1;
    private int olderRows;

    SlidingMoments(Moments.Statistic statistic) {
        states = new Moments(statistic);
        states.resize(groups);
    }

    @Override
    public void add(FlatVector[] arguments, int row) {
        addTo(NEWER, arguments, row);
    }

    @Override
    public void remove(FlatVector[] arguments, int row, int end) {
        if (olderRows > 0) {
            olderRows--;
            return;
        }
        olderRows = end - row - 1;
        if (OLDER + olderRows >= groups) {
            groups = OLDER + 1 + olderRows + olderRows / 2;
            states.resize(groups);
        }
        for (int n = 1; n <= olderRows; n++) {
            states.copy(OLDER + n - 1, OLDER + n);
            addTo(OLDER + n, arguments, end - n);
        }
        states.copy(OLDER, NEWER);
    }

    @Override
    public @Nullable Object result() {
        states.copy(OLDER + olderRows, JOINED);
        states.mergeGroup(NEWER, JOINED);
        return states.value(JOINED);
    }

    @Override
    public long bytes() {
        return states.bytes();
    }

    private void addTo(int group, FlatVector[] arguments, int row) {
        DoubleVector x = (DoubleVector) arguments[0];
        DoubleVector y = (DoubleVector) arguments[arguments.length - 1];
        if (!x.isNull(row) && !y.isNull(row)) {
            states.addRow(group, x.values()[row], y.values()[row]);
        }
    }
}
