package io.kdb.sql.window;

import io.kdb.sql.aggregate.Accumulator;
import io.kdb.sql.aggregate.Grouping;
import io.kdb.store.column.Batch;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Hands chosen rows of some columns to the groups of an accumulator, a batch at a time. It serves one after another. */
final class Intake {
    private final Grouping grouping = new Grouping();
    private int[] rows = {};
    private int[] groups = {};
    private final int[] runEnd = new int[1];
    private VectorBuffer[] buffers = {};
    private Batch source = new Batch(0, new Vector[0]);
    private BiConsumer<Grouping, Vector[]> target = (_, _) -> {};
    private @Nullable FlatVector passing;
    private int count;

    /**
     * Starts on rows of an aggregate's arguments.
     *
     * @param filtered whether there is one more column, which is NULL in the rows that do not count
     */
    void startRows(Accumulator accumulator, FlatVector[] columns, boolean filtered) {
        int arguments = columns.length - (filtered ? 1 : 0);
        start(accumulator::add, Arrays.copyOf(columns, arguments));
        passing = filtered ? columns[arguments] : null;
    }

    void startStates(Accumulator accumulator, List<FlatVector> states) {
        start(accumulator::merge, states.toArray(Vector[]::new));
        passing = null;
    }

    /** The groups must come in ascending order. */
    void put(int row, int group) {
        if (passing == null || !passing.isNull(row)) {
            if (count == rows.length) {
                rows = Arrays.copyOf(rows, Math.max(1, 2 * count));
                groups = Arrays.copyOf(groups, rows.length);
            }
            rows[count] = row;
            groups[count++] = group;
            if (count == Batch.MAX_ROWS) {
                flush();
            }
        }
    }

    /** Hands over what is still waiting. */
    void flush() {
        if (count == 0) {
            return;
        }
        if (groups[0] == groups[count - 1]) {
            runEnd[0] = count;
            grouping.setRuns(1, runEnd, groups);
        } else {
            System.arraycopy(groups, 0, grouping.setRows(count), 0, count);
        }
        target.accept(grouping, source.gather(rows, count, buffers).columns());
        count = 0;
    }

    private void start(BiConsumer<Grouping, Vector[]> newTarget, Vector[] columns) {
        target = newTarget;
        source = new Batch(0, columns);
        if (buffers.length < columns.length) {
            buffers = VectorBuffer.forColumns(columns.length);
        }
    }
}
