package io.kdb.sql.join;

import io.kdb.sql.group.KeyIndex;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.DataType;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;
import java.util.List;

/** The rows of one side of a join, listed by key. Once built, any number of threads may probe it. */
public final class JoinTable {
    private final KeyIndex index;
    private final Batch rows;
    private final int size;

    /** The rows of key {@code k} are {@code listed[starts[k + 1]..starts[k + 2])}, so an absent key has none. */
    private final int[] starts;

    private final int[] listed;

    /** The null row and then each key's row, or empty if some key has several. */
    private final int[] onlyRows;

    private JoinTable(KeyIndex index, Batch rows, int[] keyOfRow, int size) {
        this.index = index;
        this.rows = rows;
        this.size = size;
        starts = new int[index.size() + 2];
        for (int row = 0; row < size; row++) {
            starts[keyOfRow[row] + 1] += keyOfRow[row] == KeyIndex.ABSENT ? 0 : 1;
        }
        for (int i = 1; i < starts.length; i++) {
            starts[i] += starts[i - 1];
        }
        listed = new int[starts[starts.length - 1]];
        for (int row = size - 1; row >= 0; row--) {
            if (keyOfRow[row] != KeyIndex.ABSENT) {
                listed[--starts[keyOfRow[row] + 1]] = row;
            }
        }
        onlyRows = new int[listed.length == index.size() ? listed.length + 1 : 0];
        if (onlyRows.length > 0) {
            onlyRows[0] = size;
            System.arraycopy(listed, 0, onlyRows, 1, listed.length);
        }
    }

    /** Collects the rows of a table. */
    public static final class Builder {
        /** A row's key number, with room to grow, its place in the lists, and its share of the arrays by key. */
        private static final int BYTES_PER_ROW = 26;

        private final KeyIndex index;
        private final KeyIndex.Reader adder;
        private final BatchBuilder rows;
        private final int columns;
        private int[] keyOfRow;

        public Builder(List<DataType> keyTypes, List<DataType> columnTypes) {
            this(keyTypes, columnTypes, 0);
        }

        /** @param expectedRows only sizes the arrays */
        public Builder(List<DataType> keyTypes, List<DataType> columnTypes, int expectedRows) {
            keyOfRow = new int[expectedRows];
            index = new KeyIndex(keyTypes, expectedRows);
            adder = index.adder();
            rows = new BatchBuilder(columnTypes, expectedRows);
            columns = columnTypes.size();
        }

        public void add(Vector[] keys, Batch batch) {
            int size = rows.size();
            if (batch.size() > keyOfRow.length - size) {
                keyOfRow = Arrays.copyOf(keyOfRow, Math.addExact(size, Math.max(batch.size(), size / 2)));
            }
            System.arraycopy(adder.numbersOf(keys, batch.size()), 0, keyOfRow, size, batch.size());
            rows.append(batch);
        }

        /** About how much of the heap the table takes. */
        public long bytes() {
            return rows.bytes() + index.bytes() + (long) BYTES_PER_ROW * rows.size();
        }

        /** The table, with its {@link JoinTable#nullRow} if it is to be {@code padded}. */
        public JoinTable build(boolean padded) {
            int size = rows.size();
            if (padded) {
                rows.appendRow(new Object[columns]);
            }
            index.finish();
            return new JoinTable(index, rows.build(), keyOfRow, size);
        }
    }

    public int size() {
        return size;
    }

    public Vector column(int column) {
        return rows.column(column);
    }

    /** A copy of the rows whose key is that in the first row of some vectors. */
    public Batch rowsOf(Vector[] keys) {
        int key = finder().numbersOf(keys, 1)[0];
        int[] found = Arrays.copyOfRange(listed, start(key), start(key + 1));
        return rows.gather(found, found.length, VectorBuffer.forColumns(rows.columns().length));
    }

    /** A row after the last, with NULL in every column, to pair with a row that has no match. */
    int nullRow() {
        return size;
    }

    /** Whether each key has just one row. */
    boolean hasUniqueKeys() {
        return onlyRows.length > 0;
    }

    /** Whether each row has a key of its own, whose number is then that of the row. */
    boolean keysAreRows() {
        return index.size() == size;
    }

    /** The row of a key in a table that {@link #hasUniqueKeys}, or the {@link #nullRow} for an absent one. */
    int onlyRow(int key) {
        return onlyRows[key + 1];
    }

    KeyIndex.Reader finder() {
        return index.finder();
    }

    /** Where the list of a key's rows begins. It ends where that of the next key begins. */
    int start(int key) {
        return starts[key + 1];
    }

    int row(int position) {
        return listed[position];
    }
}
