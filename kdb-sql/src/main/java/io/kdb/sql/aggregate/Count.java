package io.kdb.sql.aggregate;

import io.kdb.sql.eval.Selection;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.SymbolVector;
import io.kdb.store.column.Vector;
import java.util.Arrays;

/** Counts rows, or with an argument the rows where it is not NULL. */
final class Count implements Reusable {
    private final boolean readsCounts;
    private final Selection present = new Selection();
    private long[] counts = {};

    private Count(boolean readsCounts) {
        this.readsCounts = readsCounts;
    }

    static Count ofRows() {
        return new Count(false);
    }

    /** Its argument is the count of some rows, and never NULL. */
    static Count ofCounts() {
        return new Count(true);
    }

    @Override
    public void resize(int groups) {
        counts = Arrays.copyOf(counts, groups);
    }

    @Override
    public void clear(int groups) {
        Arrays.fill(counts, 0, groups, 0);
    }

    @Override
    public void add(Grouping grouping, Vector[] arguments) {
        if (readsCounts) {
            merge(grouping, arguments);
        } else if (arguments.length > 0 && !arguments[0].isFreeOfNulls()) {
            addValues(grouping, arguments[0].flat(grouping.size()));
        } else if (grouping.runCount() > 0) {
            for (int run = 0; run < grouping.runCount(); run++) {
                counts[grouping.runGroup(run)] += grouping.runEnd(run) - grouping.runStart(run);
            }
        } else {
            int[] groups = grouping.groups();
            for (int row = 0; row < grouping.size(); row++) {
                counts[groups[row]]++;
            }
        }
    }

    private void addValues(Grouping grouping, FlatVector values) {
        int size = grouping.size();
        int[] groups = grouping.groups();
        boolean[] nulls = switch (values) {
            case LongVector longs -> longs.nulls();
            case DoubleVector doubles -> doubles.nulls();
            case SymbolVector _, ObjectVector _ -> null;
        };
        if (nulls == null) {
            for (int row = 0; row < size; row++) {
                counts[groups[row]] += values.isNull(row) ? 0 : 1;
            }
            return;
        }
        present.selectAll(size);
        present.keepMarked(nulls, false);
        int[] rows = present.rows();
        for (int i = 0; i < present.count(); i++) {
            counts[groups[rows[i]]]++;
        }
    }

    @Override
    public void merge(Grouping grouping, Vector[] states) {
        long[] partial = states[0].longs(grouping.size()).values();
        int[] groups = grouping.groups();
        for (int row = 0; row < grouping.size(); row++) {
            counts[groups[row]] += partial[row];
        }
    }

    @Override
    public FlatVector result(int groups) {
        return new LongVector(counts);
    }

    @Override
    public long bytes() {
        return (long) Long.BYTES * counts.length;
    }
}
