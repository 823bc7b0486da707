package io.kdb.store.table;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.column.Vector;
import io.kdb.store.sort.RadixSort;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Merges cursors that are each in order of their last two columns, time and arrival, and leaves those two out. */
final class MergeCursor implements BatchCursor {
    private final List<Source> sources = new ArrayList<>();
    private final List<DataType> types;
    private final int[] kept;

    MergeCursor(List<BatchCursor> cursors, List<DataType> types) {
        this.types = types;
        kept = RadixSort.identity(types.size());
        cursors.forEach(cursor -> sources.add(new Source(cursor)));
    }

    @Override
    public @Nullable Batch next() {
        sources.removeIf(source -> !source.hasRow());
        if (sources.size() == 1 && sources.getFirst().row == 0) {
            Source only = sources.getFirst();
            only.row = only.batch.size();
            return only.rows;
        }
        BatchBuilder merged = new BatchBuilder(types);
        while (merged.size() < Batch.MAX_ROWS && !sources.isEmpty()) {
            sources.sort(Source::compareHeads);
            Source first = sources.getFirst();
            int from = first.row;
            int limit = Math.min(first.batch.size(), from + Batch.MAX_ROWS - merged.size());
            do {
                first.row++;
            } while (first.row < limit && (sources.size() == 1 || first.compareHeads(sources.get(1)) < 0));
            merged.append(first.rows, from, first.row);
            if (!first.hasRow()) {
                sources.removeFirst();
            }
        }
        return merged.size() == 0 ? null : merged.build();
    }

    /** A cursor and its place in its current batch. */
    private final class Source {
        private final BatchCursor cursor;
        private Batch batch = new Batch(0, new Vector[0]);
        private Batch rows = batch;
        private int row;

        Source(BatchCursor cursor) {
            this.cursor = cursor;
        }

        boolean hasRow() {
            if (row == batch.size() && cursor.next() instanceof Batch next) {
                batch = next;
                rows = next.project(kept);
                row = 0;
            }
            return row < batch.size();
        }

        int compareHeads(Source other) {
            int byTime = Long.compare(value(kept.length), other.value(kept.length));
            return byTime != 0 ? byTime : Long.compare(value(kept.length + 1), other.value(kept.length + 1));
        }

        private long value(int column) {
            return batch.column(column).getLong(row);
        }
    }
}
