package io.kdb.store.column;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Longs that are never NULL, as runs of equal values: the time buckets of a block, say. A grouping takes the runs as they are. */
public final class RunVector implements Vector {
    private final int runs;
    private final int[] ends;
    private final long[] values;
    private final VectorBuffer buffer;
    private @Nullable LongVector expanded;

    /**
     * Run {@code r} is not empty, ends before row {@code ends[r]} and holds {@code values[r]}.
     *
     * @param buffer for the flat form
     */
    public RunVector(int runs, int[] ends, long[] values, VectorBuffer buffer) {
        this.runs = runs;
        this.ends = ends;
        this.values = values;
        this.buffer = buffer;
    }

    public int runs() {
        return runs;
    }

    public int[] ends() {
        return ends;
    }

    public long[] values() {
        return values;
    }

    @Override
    public boolean isNull(int row) {
        return false;
    }

    @Override
    public Object get(int row) {
        return getLong(row);
    }

    @Override
    public long getLong(int row) {
        int found = Arrays.binarySearch(ends, 0, runs, row);
        return values[found >= 0 ? found + 1 : -found - 1];
    }

    @Override
    public boolean isConstant() {
        return runs == 1;
    }

    @Override
    public FlatVector flat(int size) {
        if (expanded == null) {
            long[] out = buffer.longs(ends[runs - 1]);
            for (int run = 0; run < runs; run++) {
                Arrays.fill(out, run == 0 ? 0 : ends[run - 1], ends[run], values[run]);
            }
            expanded = new LongVector(out);
        }
        return expanded;
    }

    @Override
    public Vector gather(int[] rows, int count, VectorBuffer into) {
        return flat(ends[runs - 1]).gather(rows, count, into);
    }
}
