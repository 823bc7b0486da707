package io.kdb.store.column;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some rows, column by column. A batch from a {@link BatchCursor} has from 1 to {@link #MAX_ROWS} of them. */
public record Batch(int size, Vector[] columns) {
    public static final int MAX_ROWS = 4096;

    public Vector column(int index) {
        return columns[index];
    }

    /** The rows {@code rows[0..count)}, in that order, held in one buffer for each column. */
    public Batch gather(int[] rows, int count, VectorBuffer[] into) {
        Vector[] gathered = new Vector[columns.length];
        for (int i = 0; i < columns.length; i++) {
            gathered[i] = columns[i].gather(rows, count, into[i]);
        }
        return new Batch(count, gathered);
    }

    /** Like {@link #gather}, for rows in strictly rising order. */
    public Batch select(int[] rows, int count, VectorBuffer[] into) {
        Vector[] selected = new Vector[columns.length];
        for (int i = 0; i < columns.length; i++) {
            selected[i] = columns[i].select(rows, count, into[i]);
        }
        return new Batch(count, selected);
    }

    /** A copy of {@code count} rows starting at {@code from}, held in one buffer for each column. */
    public Batch slice(int from, int count, VectorBuffer[] into) {
        Vector[] sliced = new Vector[columns.length];
        for (int i = 0; i < columns.length; i++) {
            sliced[i] = columns[i].flat(size).slice(from, count, into[i]);
        }
        return new Batch(count, sliced);
    }

    /** The same rows with only the given columns. */
    public Batch project(int[] indexes) {
        Vector[] chosen = new Vector[indexes.length];
        for (int i = 0; i < indexes.length; i++) {
            chosen[i] = columns[indexes[i]];
        }
        return new Batch(size, chosen);
    }

    /** One row as boxed values, for where speed matters little. */
    public List<@Nullable Object> values(int row) {
        List<@Nullable Object> values = new ArrayList<>(columns.length);
        for (Vector column : columns) {
            values.add(column.get(row));
        }
        return values;
    }

    /** A flat copy that outlives the cursor which made this batch. */
    public Batch copy() {
        return slice(0, size, VectorBuffer.forColumns(columns.length));
    }

    /** These rows, of which there may be any number, in batches of a cursor's size. */
    public BatchCursor cursor() {
        return cursor(MAX_ROWS);
    }

    /** These rows in batches of at most the given size. */
    public BatchCursor cursor(int maxRows) {
        VectorBuffer[] buffers = VectorBuffer.forColumns(columns.length);
        return new BatchCursor() {
            private int position;

            @Override
            public @Nullable Batch next() {
                int count = Math.min(maxRows, size - position);
                if (count == 0) {
                    return null;
                }
                position += count;
                return count == size ? Batch.this : slice(position - count, count, buffers);
            }
        };
    }
}
