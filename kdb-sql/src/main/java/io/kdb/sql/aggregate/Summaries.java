package io.kdb.sql.aggregate;

import io.kdb.store.column.DataType;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.PackedVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.column.VectorBuilder;
import io.kdb.store.format.Decoder;
import io.kdb.store.sort.RadixSort;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps a {@link Summary} for each group that has had a row. */
final class Summaries<S extends Summary<S>> implements Accumulator {
    /** A column of objects that no SQL type describes. */
    private static final List<DataType> STATE = List.of(DataType.NULL);

    private static final int LEAST_RUN_ROWS = 2;

    private final DataType type;
    private final Supplier<S> empty;
    private final Function<S, @Nullable Object> finish;
    private final List<@Nullable S> summaries = new ArrayList<>();
    private final VectorBuffer rowOfOffset = new VectorBuffer();
    private final VectorBuffer distinct = new VectorBuffer();
    private VectorBuffer[] buffers = {};
    private boolean ignoresRepeats;
    private boolean readsSketches;
    private long bytes;

    Summaries(DataType type, Supplier<S> empty, Function<S, @Nullable Object> finish) {
        this.type = type;
        this.empty = empty;
        this.finish = finish;
    }

    static Aggregation aggregation(String name, DataType type, Supplier<Accumulator> accumulators) {
        return new Aggregation(name, type, STATE, accumulators);
    }

    /** Says that a value counts once however often it comes, so that one row of a constant run is enough. */
    Summaries<S> ignoringRepeats() {
        ignoresRepeats = true;
        return this;
    }

    /** Says that the argument is no value but a {@link SketchText}. The summaries must be sketches. */
    Summaries<S> readingSketches() {
        readsSketches = true;
        return this;
    }

    boolean readsSketches() {
        return readsSketches;
    }

    S empty() {
        return empty.get();
    }

    @Override
    public void resize(int groups) {
        summaries.addAll(Collections.nCopies(groups - summaries.size(), null));
    }

    @Override
    public void add(Grouping grouping, Vector[] arguments) {
        boolean oneValue = ignoresRepeats && Arrays.stream(arguments).allMatch(Vector::isConstant);
        if (ignoresRepeats
                && grouping.runCount() == 1
                && arguments[0] instanceof PackedVector packed
                && addEachOnce(grouping.runGroup(0), packed, grouping.size())) {
            return;
        }
        FlatVector[] columns = new FlatVector[arguments.length];
        Arrays.setAll(columns, i -> arguments[i].flat(grouping.size()));
        if (grouping.runCount() > 0) {
            for (int run = 0; run < grouping.runCount(); run++) {
                int from = grouping.runStart(run);
                addTo(grouping.runGroup(run), columns, from, oneValue ? from + 1 : grouping.runEnd(run));
            }
        } else if (!addByGroup(grouping.groups(), grouping.size(), columns, oneValue)) {
            int[] groups = grouping.groups();
            for (int row = 0; row < grouping.size(); row++) {
                addTo(groups[row], columns, row, row + 1);
            }
        }
    }

    /** Drops a block's repeats by its offsets, unless it may have many more of those than rows. */
    private boolean addEachOnce(int group, PackedVector packed, int size) {
        if (!packed.packing().isNarrow() || 1L << packed.packing().width() > 2L * size) {
            return false;
        }
        int span = 1 << packed.packing().width();
        int[] rows = rowOfOffset.codes(span);
        Arrays.fill(rows, 0, span, -1);
        int[] offsets = packed.offsets();
        for (int row = 0; row < size; row++) {
            rows[offsets[row]] = row;
        }
        int count = 0;
        for (int offset = 0; offset < span; offset++) {
            int row = rows[offset];
            rows[count] = row;
            count += ~row >>> (Integer.SIZE - 1);
        }
        addTo(group, new FlatVector[] {packed.flat(size).gather(rows, count, distinct)}, 0, count);
        return true;
    }

    /** Brings each group's rows together and adds them as a run, unless there may be too few of each to repay that. */
    private boolean addByGroup(int[] groups, int size, FlatVector[] columns, boolean oneValue) {
        int least = Integer.MAX_VALUE;
        int greatest = 0;
        for (int row = 0; row < size; row++) {
            least = Math.min(least, groups[row]);
            greatest = Math.max(greatest, groups[row]);
        }
        if (greatest - least >= size / LEAST_RUN_ROWS) {
            return false;
        }
        if (buffers.length == 0) {
            buffers = VectorBuffer.forColumns(columns.length + 2);
        }
        int[] buckets = buffers[columns.length].codes(size);
        for (int row = 0; row < size; row++) {
            buckets[row] = groups[row] - least;
        }
        int[] starts = new int[greatest - least + 2];
        int[] order = buffers[columns.length + 1].codes(size);
        RadixSort.byBucket(buckets, size, starts, order);
        FlatVector[] sorted = new FlatVector[columns.length];
        Arrays.setAll(sorted, i -> oneValue ? columns[i] : columns[i].gather(order, size, buffers[i]));
        for (int i = 0; i + 1 < starts.length; i++) {
            if (starts[i] < starts[i + 1]) {
                addTo(least + i, sorted, starts[i], oneValue ? starts[i] + 1 : starts[i + 1]);
            }
        }
        return true;
    }

    private void addTo(int group, FlatVector[] columns, int from, int to) {
        S summary = of(group);
        bytes -= summary.heapBytes();
        add(summary, columns, from, to);
        bytes += summary.heapBytes();
    }

    private void add(S summary, FlatVector[] columns, int from, int to) {
        if (!readsSketches) {
            summary.add(columns, from, to);
            return;
        }
        Sketch<?> sketch = (Sketch<?>) summary;
        for (int row = from; row < to; row++) {
            if (columns[0].get(row) instanceof String text) {
                sketch.format().read(text, sketch);
            }
        }
    }

    @Override
    @SuppressWarnings("unchecked")
    public void merge(Grouping grouping, Vector[] states) {
        int[] groups = grouping.groups();
        for (int row = 0; row < grouping.size(); row++) {
            if (states[0].get(row) instanceof Object other) {
                S summary = of(groups[row]);
                bytes -= summary.heapBytes();
                summary.merge((S) other);
                bytes += summary.heapBytes();
            }
        }
    }

    /** Copies, which stay as they are if more rows are added here. */
    @Override
    public List<FlatVector> state(int groups) {
        @Nullable Object[] copies = new Object[groups];
        for (int group = 0; group < groups; group++) {
            S summary = summaries.get(group);
            if (summary != null) {
                S copy = empty.get();
                copy.merge(summary);
                copies[group] = copy;
            }
        }
        return List.of(new ObjectVector(copies));
    }

    @Override
    public List<FlatVector> lastState(int groups) {
        return List.of(new ObjectVector(summaries.subList(0, groups).toArray()));
    }

    @Override
    public FlatVector result(int groups) {
        VectorBuilder results = VectorBuilder.of(type);
        for (int group = 0; group < groups; group++) {
            results.appendValue(finish.apply(Objects.requireNonNullElseGet(summaries.get(group), empty)));
        }
        return results.build();
    }

    @Override
    public long bytes() {
        return (long) Integer.BYTES * summaries.size() + bytes;
    }

    /** The state that some entries make. */
    S read(Decoder entries) {
        S summary = empty.get();
        while (entries.hasMore()) {
            summary.readEntry(entries);
        }
        return summary;
    }

    private S of(int group) {
        S summary = summaries.get(group);
        if (summary == null) {
            summary = empty.get();
            summaries.set(group, summary);
            bytes += summary.heapBytes();
        }
        return summary;
    }
}
