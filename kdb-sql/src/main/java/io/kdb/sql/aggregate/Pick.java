package io.kdb.sql.aggregate;

import io.kdb.store.column.DataType;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.PackedVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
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
    private final VectorBuffer[] candidates = VectorBuffer.forColumns(3);
    private final VectorBuffer winners = new VectorBuffer();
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
    public void clear(int groups) {
        super.clear(groups);
        values.clear(groups);
    }

    @Override
    public void add(Grouping grouping, Vector[] arguments) {
        Vector value = arguments[0];
        Vector time = arguments[1];
        Vector sequence = arguments[2];
        int runs = grouping.runCount();
        if (runs == 0 || !time.isFreeOfNulls() || (skipNulls && !value.isFreeOfNulls())) {
            offer(grouping.groups(), grouping.size(), value, time, sequence);
            return;
        }
        int[] rows = buffer.codes(runs);
        if (time instanceof PackedVector packed && packed.packing().ascending()) {
            findAtEnds(grouping.runEnds(), runs, packed, sequence, rows);
        } else {
            findAnywhere(grouping.runEnds(), runs, time.longs(grouping.size()).values(), sequence, rows);
        }
        if (grouping.runsAreNew()) {
            values.setFrom(grouping.runGroup(0), value, rows, runs);
        }
        if (grouping.runsAreWhole()) {
            return;
        }
        Vector bestTimes = time.gather(rows, runs, candidates[1]);
        Vector bestSequences = sequence.gather(rows, runs, candidates[2]);
        if (grouping.runsAreNew()) {
            int first = noteNewValues(grouping);
            System.arraycopy(bestTimes.longs(runs).values(), 0, times, first, runs);
            System.arraycopy(bestSequences.longs(runs).values(), 0, sequences, first, runs);
        } else {
            offer(grouping.runGroups(), runs, value.gather(rows, runs, candidates[0]), bestTimes, bestSequences);
        }
    }

    /** Finds the best row of each run where time ascends, so that only the rows which share the time at one end can win. */
    private void findAtEnds(int[] ends, int runs, PackedVector time, Vector sequence, int[] rows) {
        for (int run = 0, from = 0; run < runs; from = ends[run++]) {
            rows[run] = latest ? ends[run] - 1 : from;
        }
        if (sequence.isConstant()
                || (sequence instanceof PackedVector numbers
                        && numbers.packing().ascending())) {
            return;
        }
        int step = latest ? -1 : 1;
        for (int run = 0, from = 0; run < runs; from = ends[run++]) {
            int stop = latest ? from - 1 : ends[run];
            long endTime = time.getLong(rows[run]);
            for (int row = rows[run] + step; row != stop && time.getLong(row) == endTime; row += step) {
                rows[run] = breakTie(row, rows[run], sequence);
            }
        }
    }

    private void findAnywhere(int[] ends, int runs, long[] time, Vector sequence, int[] rows) {
        for (int run = 0, from = 0; run < runs; from = ends[run++]) {
            int best = from;
            for (int row = from + 1; row < ends[run]; row++) {
                if (time[row] == time[best]) {
                    best = breakTie(row, best, sequence);
                } else if (latest == time[row] > time[best]) {
                    best = row;
                }
            }
            rows[run] = best;
        }
    }

    private int breakTie(int row, int best, Vector sequence) {
        return latest == sequence.getLong(row) > sequence.getLong(best) ? row : best;
    }

    private void offer(int[] groups, int size, Vector value, Vector time, Vector sequence) {
        FlatVector offered = value.flat(size);
        LongVector when = time.longs(size);
        long[] order = sequence.longs(size).values();
        int[] rows = winners.codes(size);
        int count = 0;
        // Rows mostly come in time order, so starting from the wanted end replaces few values.
        for (int i = 0; i < size; i++) {
            int row = latest ? size - 1 - i : i;
            if (!when.isNull(row)
                    && !(skipNulls && offered.isNull(row))
                    && wins(groups[row], when.values()[row], order[row])) {
                rows[count++] = row;
            }
        }
        values.setAll(groups, offered, rows, count);
    }

    private boolean wins(int group, long time, long sequence) {
        if (!empty[group] && latest != (time == times[group] ? sequence > sequences[group] : time > times[group])) {
            return false;
        }
        empty[group] = false;
        times[group] = time;
        sequences[group] = sequence;
        return true;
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
