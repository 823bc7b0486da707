package io.kdb.store.table;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.schema.KeyFilter;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.segment.DeletedRows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.agrona.collections.LongLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a partition that are in no segment yet, in the order of their commits. Immutable to its readers.
 * Successive versions share growing arrays and an index, so appending to any but the newest copies it.
 */
public final class Tail implements Part {
    private final Shared shared;
    private final Batch rows;
    private final DeletedRows deleted;
    private final long minTime;
    private final long maxTime;
    private final long heapBytes;

    private record Shared(RowLayout layout, BatchBuilder builder, TailIndex index) {}

    private Tail(Shared shared, Batch rows, DeletedRows deleted, long minTime, long maxTime, long heapBytes) {
        this.shared = shared;
        this.rows = rows;
        this.deleted = deleted;
        this.minTime = minTime;
        this.maxTime = maxTime;
        this.heapBytes = heapBytes;
    }

    /** A tail that starts with a copy of some rows. */
    public static Tail of(RowLayout layout, Batch rows) {
        Shared shared = new Shared(layout, new BatchBuilder(layout.types()), new TailIndex(layout));
        return new Tail(shared, rows, DeletedRows.NONE, Long.MAX_VALUE, Long.MIN_VALUE, 0).extended(rows);
    }

    public Tail plus(Batch more) {
        return shared.builder.size() == size()
                ? extended(more)
                : of(shared.layout, rows).without(deleted.toArray()).extended(more);
    }

    private Tail extended(Batch more) {
        long[] clocks = shared.layout.clocks(more);
        long min = minTime;
        long max = maxTime;
        for (int row = 0; row < more.size(); row++) {
            min = Math.min(min, clocks[row]);
            max = Math.max(max, clocks[row]);
        }
        shared.builder.append(more);
        return new Tail(shared, shared.builder.build(), deleted, min, max, shared.builder.bytes());
    }

    @Override
    public Tail without(int[] more) {
        return new Tail(shared, rows, deleted.with(more), minTime, maxTime, heapBytes);
    }

    /** All rows, deleted or not, in the {@link RowLayout}. */
    public Batch rows() {
        return rows;
    }

    /** The rows from a number on that are not deleted. */
    public Batch liveRowsFrom(int first) {
        if (first == 0 && deleted.count() == 0) {
            return rows;
        }
        int[] live = IntStream.range(first, size()).filter(this::isLive).toArray();
        return rows.gather(live, live.length, VectorBuffer.forColumns(rows.columns().length));
    }

    public long heapBytes() {
        return heapBytes;
    }

    @Override
    public int size() {
        return rows.size();
    }

    @Override
    public DeletedRows deleted() {
        return deleted;
    }

    @Override
    public long minTime() {
        return minTime;
    }

    @Override
    public long maxTime() {
        return maxTime;
    }

    @Override
    public int find(long key, long time, long arrival) {
        int row = overlaps(time, time) ? shared.index.newest(rows, key, time, arrival) : -1;
        return row < 0 || deleted.contains(row) ? -1 : row;
    }

    /** Reads the rows key by key, each key's in time order. */
    BatchCursor scan(ScanSpec spec) {
        return read(spec, runs(spec));
    }

    /** Reads the rows of a key between two times and the last one before them, the latest batch first. */
    BatchCursor scanBackwards(int[] columns, long key, long from, long to) {
        List<TailIndex.Run> runs = shared.index.runs(rows, new long[] {key}, from, to);
        if (runs.isEmpty()) {
            return BatchCursor.EMPTY;
        }
        TailIndex.Run run = runs.getFirst();
        int before = run.from() - 1;
        while (before >= 0 && !isLive(run.rows()[before])) {
            before--;
        }
        int start = before < 0 ? run.from() : before;
        return new BatchCursor() {
            private int end = run.to();

            @Override
            public @Nullable Batch next() {
                Batch batch = null;
                while (batch == null && start < end) {
                    var last = new TailIndex.Run(key, run.rows(), Math.max(start, end - Batch.MAX_ROWS), end);
                    end = last.from();
                    batch = read(ScanSpec.all(columns), List.of(last)).next();
                }
                return batch;
            }
        };
    }

    /** Reads the last row of each key, like {@link Segment#lastRows}. */
    BatchCursor lastRows(ScanSpec spec, LongConsumer found) {
        List<TailIndex.Run> lasts = new ArrayList<>();
        for (TailIndex.Run run : runs(spec)) {
            int last = run.to() - 1;
            while (last >= run.from() && !isLive(run.rows()[last])) {
                last--;
            }
            if (run.key() == TableSchema.NULL_KEY) {
                lasts.add(run);
            } else if (last >= run.from()) {
                lasts.add(new TailIndex.Run(run.key(), run.rows(), last, last + 1));
                found.accept(run.key());
            }
        }
        return read(spec, lasts);
    }

    /** Tells each wanted key that has rows within a scan's bounds, and how many. */
    void countKeys(ScanSpec spec, LongLongConsumer found) {
        for (TailIndex.Run run : runs(spec)) {
            long live = Arrays.stream(run.rows(), run.from(), run.to())
                    .filter(this::isLive)
                    .count();
            if (live > 0) {
                found.accept(run.key(), live);
            }
        }
    }

    /** Whether a row that the index names is part of this version. */
    boolean isLive(int row) {
        return row < rows.size() && !deleted.contains(row);
    }

    private List<TailIndex.Run> runs(ScanSpec spec) {
        KeyFilter filter = spec.keys();
        boolean byKey =
                filter != null && filter.column() == shared.layout.schema().keyColumn();
        return shared.index.runs(rows, filter != null && byKey ? filter.values() : null, spec.from(), spec.to());
    }

    private BatchCursor read(ScanSpec spec, List<TailIndex.Run> runs) {
        Vector[] columns = new Vector[spec.columns().length];
        Arrays.setAll(columns, i -> shared.layout.column(rows, spec.columns()[i]));
        int keyColumn = shared.layout.schema().keyColumn();
        int key = IntStream.range(0, columns.length)
                .filter(i -> spec.columns()[i] == keyColumn)
                .findFirst()
                .orElse(-1);
        return new TailCursor(this, new Batch(size(), columns), key, runs);
    }
}
