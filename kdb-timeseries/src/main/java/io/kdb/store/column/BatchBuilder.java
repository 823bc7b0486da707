package io.kdb.store.column;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects any number of rows into one flat batch. */
public final class BatchBuilder {
    private final VectorBuilder[] columns;
    private int size;

    public BatchBuilder(List<DataType> types) {
        columns = types.stream().map(VectorBuilder::of).toArray(VectorBuilder[]::new);
    }

    /** For a known number of rows, which then need no copying as it grows. */
    public BatchBuilder(List<DataType> types, int rows) {
        this(types);
        for (VectorBuilder column : columns) {
            column.expected = rows;
        }
    }

    public void append(Batch batch) {
        append(batch, 0, batch.size());
    }

    public void append(Batch batch, int from, int to) {
        for (int i = 0; i < columns.length; i++) {
            columns[i].append(batch.column(i).flat(batch.size()), from, to);
        }
        size += to - from;
    }

    /** Adds a cursor's rows, and closes it. */
    public void appendAll(BatchCursor cursor) {
        appendAll(cursor, Integer.MAX_VALUE);
    }

    /** Adds a cursor's rows, and closes it. It stops reading once this holds more than {@code limit}. */
    public void appendAll(BatchCursor cursor, int limit) {
        try (cursor) {
            for (Batch batch = cursor.next(); batch != null && size() <= limit; batch = cursor.next()) {
                append(batch);
            }
        }
    }

    /** Adds one row of boxed values. */
    public void appendRow(@Nullable Object... values) {
        for (int i = 0; i < columns.length; i++) {
            columns[i].appendValue(values[i]);
        }
        size++;
    }

    /** Lets go of the first rows, and moves the rest up. What {@link #build} returned before is then void. */
    public void discardFirst(int count) {
        for (VectorBuilder column : columns) {
            column.discardFirst(count);
        }
        size -= count;
    }

    public int size() {
        return size;
    }

    /** About how much of the heap the rows take. */
    public long bytes() {
        long bytes = 0;
        for (VectorBuilder column : columns) {
            bytes += column.bytes();
        }
        return bytes;
    }

    /** The rows so far, without a copy. Later appends do not disturb them. */
    public Batch build() {
        Vector[] vectors = new Vector[columns.length];
        Arrays.setAll(vectors, i -> columns[i].build());
        return new Batch(size, vectors);
    }
}
