package io.kdb.sql.aggregate;

import io.kdb.store.column.DataType;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.PackedVector;
import io.kdb.store.column.Vector;
import java.util.Arrays;
import java.util.List;

/**
 * The value of the row with the least or greatest (time, sequence number). The state carries both, so rows may come in
 * any order; a state without a row has a NULL time.
 */
final class Pick extends NumberAccumulator {
    private final boolean latest;
    private final boolean skipNulls;
    private final Slots values;
    private long[] times = {};
    private long[] sequences = {};

    Pick(DataType type, boolean latest, boolean skipNulls) {
        this.latest = latest;
        this.skipNulls = skipNulls;
        this.values = new Slots(type);
    }

    @Override
    public void resize(int groups) {
        super.resize(groups);
        values.resize(groups);
        times = Arrays.copyOf(times, groups);
        sequences = Arrays.copyOf(sequences, groups);
    }

    @Override
    public void add(Grouping grouping, Vector[] arguments) {
        if (grouping.runCount() > 0
                && !skipNulls
                && arguments[1] instanceof PackedVector time
                && time.packing().ascending()) {
            addRunEnds(grouping, arguments[0], time, arguments[2]);
            return;
        }
        int size = grouping.size();
        FlatVector value = arguments[0].flat(size);
        LongVector time = arguments[1].longs(size);
        long[] sequence = arguments[2].longs(size).values();
        int[] groups = grouping.groups();
        // Rows mostly come in time order, so starting from the wanted end replaces few values.
        for (int i = 0; i < size; i++) {
            int row = latest ? size - 1 - i : i;
            if (!time.isNull(row) && !(skipNulls && value.isNull(row))) {
                offer(groups[row], time.values()[row], sequence[row], value, row);
            }
        }
    }

    /** Where time ascends, only the rows that share the time at one end of a run can win. */
    private void addRunEnds(Grouping grouping, Vector value, PackedVector time, Vector sequence) {
        int step = latest ? -1 : 1;
        for (int run = 0; run < grouping.runCount(); run++) {
            int row = latest ? grouping.runEnd(run) - 1 : grouping.runStart(run);
            int stop = latest ? grouping.runStart(run) - 1 : grouping.runEnd(run);
            long endTime = time.getLong(row);
            do {
                offer(grouping.runGroup(run), endTime, sequence.getLong(row), value, row);
                row += step;
            } while (row != stop && time.getLong(row) == endTime);
        }
    }

    private void offer(int group, long time, long sequence, Vector value, int row) {
        if (empty[group] || latest == (time == times[group] ? sequence > sequences[group] : time > times[group])) {
            empty[group] = false;
            times[group] = time;
            sequences[group] = sequence;
            values.set(group, value, row);
        }
    }

    @Override
    public List<FlatVector> state(int groups) {
        return List.of(result(groups), new LongVector(times, nulls(groups)), new LongVector(sequences));
    }

    @Override
    public FlatVector result(int groups) {
        return values.vector(groups);
    }

    @Override
    public long bytes() {
        return (2L * Long.BYTES + 1) * times.length + values.bytes();
    }
}
