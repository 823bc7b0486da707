package io.kdb.sql.window;

import io.kdb.sql.aggregate.Accumulator;
import io.kdb.sql.aggregate.Grouping;
import io.kdb.store.column.Batch;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands chosen rows of some columns to the groups of an accumulator, a batch at a time. */
final class Intake {
    private final Accumulator accumulator;
    private final Batch source;
    private final @Nullable FlatVector passing;
    private final boolean states;
    private final VectorBuffer[] buffers;
    private final Grouping grouping = new Grouping();
    private final int[] rows;
    private final int[] groups;
    private int count;

    private Intake(Accumulator accumulator, Vector[] columns, @Nullable FlatVector passing, boolean states, long most) {
        this.accumulator = accumulator;
        this.passing = passing;
        this.states = states;
        source = new Batch(0, columns);
        buffers = VectorBuffer.forColumns(columns.length);
        rows = new int[Math.clamp(most, 1, Batch.MAX_ROWS)];
        groups = new int[rows.length];
    }

    /**
     * Takes rows of an aggregate's arguments.
     *
     * @param filtered whether there is one more column, which is NULL in the rows that do not count
     * @param expected only sizes the batches
     */
    static Intake ofRows(Accumulator accumulator, FlatVector[] columns, boolean filtered, long expected) {
        int arguments = columns.length - (filtered ? 1 : 0);
        return new Intake(
                accumulator, Arrays.copyOf(columns, arguments), filtered ? columns[arguments] : null, false, expected);
    }

    static Intake ofStates(Accumulator accumulator, List<FlatVector> states, int expected) {
        return new Intake(accumulator, states.toArray(Vector[]::new), null, true, expected);
    }

    /** The groups must come in ascending order. */
    void put(int row, int group) {
        if (passing == null || !passing.isNull(row)) {
            rows[count] = row;
            groups[count++] = group;
            if (count == rows.length) {
                flush();
            }
        }
    }

    void flush() {
        if (count > 0) {
            if (groups[0] == groups[count - 1]) {
                grouping.setRuns(1, new int[] {count}, groups);
            } else {
                System.arraycopy(groups, 0, grouping.setRows(count), 0, count);
            }
            Vector[] columns = source.gather(rows, count, buffers).columns();
            if (states) {
                accumulator.merge(grouping, columns);
            } else {
                accumulator.add(grouping, columns);
            }
            count = 0;
        }
    }
}
