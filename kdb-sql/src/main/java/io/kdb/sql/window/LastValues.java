package io.kdb.sql.window;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.DataType;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;
import java.util.List;
import org.agrona.collections.IntArrayList;

/** The last row of values that each numbered key has had. It holds little more than one row for each key. */
public final class LastValues {
    /** The row that stands for a key without one. All its values are NULL. */
    private static final int NONE = 0;

    private final List<DataType> types;
    private final VectorBuffer[] buffers;
    private final int[] picked = new int[Batch.MAX_ROWS];
    private BatchBuilder rows;
    private int[] rowOfKey = {};

    public LastValues(List<DataType> types) {
        this.types = types;
        buffers = VectorBuffer.forColumns(types.size());
        rows = new BatchBuilder(types);
        rows.appendRow(new Object[types.size()]);
    }

    /** Takes the next rows, and gives for each the values that its key had before. They last until the next call. */
    public Batch shift(int[] keys, Batch values) {
        if (rows.size() > 2L * rowOfKey.length + Batch.MAX_ROWS) {
            dropReplacedRows();
        }
        int first = rows.size();
        rows.append(values);
        for (int row = 0; row < values.size(); row++) {
            int key = keys[row];
            if (key >= rowOfKey.length) {
                rowOfKey = Arrays.copyOf(rowOfKey, Math.max(key + 1, 2 * rowOfKey.length));
            }
            picked[row] = rowOfKey[key];
            rowOfKey[key] = first + row;
        }
        return rows.build().gather(picked, values.size(), buffers);
    }

    /** Whether a row of the last {@link #shift} was the first of its key. */
    public boolean wasFirst(int row) {
        return picked[row] == NONE;
    }

    /** The values of {@code count} keys, from the one at {@code from} on. They last until the next call. */
    public Batch of(IntArrayList keys, int from, int count) {
        for (int i = 0; i < count; i++) {
            int key = keys.getInt(from + i);
            picked[i] = key < rowOfKey.length ? rowOfKey[key] : NONE;
        }
        return rows.build().gather(picked, count, buffers);
    }

    public long bytes() {
        return rows.bytes() + (long) Integer.BYTES * rowOfKey.length;
    }

    private void dropReplacedRows() {
        int[] kept = new int[rowOfKey.length + 1];
        int count = 1;
        for (int key = 0; key < rowOfKey.length; key++) {
            if (rowOfKey[key] != NONE) {
                kept[count] = rowOfKey[key];
                rowOfKey[key] = count++;
            }
        }
        Batch live = rows.build().gather(kept, count, VectorBuffer.forColumns(types.size()));
        rows = new BatchBuilder(types);
        rows.append(live);
    }
}
