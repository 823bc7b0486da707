package io.kdb.sql.join;

import io.kdb.sql.group.KeyIndex;
import io.kdb.store.column.Batch;
import io.kdb.store.column.ConstantVector;
import io.kdb.store.column.DataType;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.sort.RadixSort;
import java.util.Arrays;

/**
 * The pairs of rows with equal keys that one probing batch makes with a {@link JoinTable}, a batch's worth at a time.
 * Where it can it leaves the probing batch whole, so that its columns stay as they are stored.
 */
public final class Pairs {
    /** From this many rows, a batch with one key is paired as a whole with each row of that key in turn. */
    private static final int WORTH_BROADCASTING = 64;

    private static final int[] EVERY_ROW = RadixSort.identity(Batch.MAX_ROWS);

    private final JoinTable table;
    private final KeyIndex.Reader finder;
    private final int[] probeRows = new int[Batch.MAX_ROWS];
    private final int[] tableRows = new int[Batch.MAX_ROWS];
    private int count;
    private boolean whole;

    private int size;
    private int[] keyOfRow = {};
    private boolean broadcasting;
    /** The next pair: its probing row, and how many rows of that row's key were paired with it before. */
    private int row;

    private int taken;

    public Pairs(JoinTable table) {
        this.table = table;
        finder = table.finder();
    }

    /** Starts on a batch of {@code rows} rows with these keys. */
    public void start(Vector[] keys, int rows) {
        broadcasting = rows >= WORTH_BROADCASTING;
        for (Vector key : keys) {
            broadcasting &= key.isConstant();
        }
        keyOfRow = finder.numbersOf(keys, broadcasting ? 1 : rows);
        size = rows;
        row = 0;
        taken = 0;
    }

    /**
     * Moves to the next pairs, if there are any.
     *
     * @param padding whether a row whose key is not in the table is paired with NULLs
     */
    public boolean advance(boolean padding) {
        count = 0;
        if (row < size && broadcasting) {
            broadcast(padding);
        } else if (row < size && table.hasUniqueKeys()) {
            pairOnce(padding);
        } else if (row < size) {
            pairRows(padding);
        }
        return count > 0;
    }

    private void broadcast(boolean padding) {
        int position = table.start(keyOfRow[0]) + taken++;
        int end = table.start(keyOfRow[0] + 1);
        row = position + 1 >= end ? size : 0;
        if (position < end || padding) {
            count = size;
            whole = true;
            Arrays.fill(tableRows, 0, size, position < end ? table.row(position) : table.nullRow());
            System.arraycopy(EVERY_ROW, 0, probeRows, 0, size);
        }
    }

    private void pairOnce(boolean padding) {
        row = size;
        int absent = 0;
        for (int i = 0; i < size; i++) {
            absent |= keyOfRow[i];
        }
        whole = absent >= 0 || padding;
        if (whole) {
            count = size;
            System.arraycopy(EVERY_ROW, 0, probeRows, 0, size);
        } else {
            int pairs = 0;
            for (int i = 0; i < size; i++) {
                probeRows[pairs] = i;
                pairs += ~keyOfRow[i] >>> (Integer.SIZE - 1);
            }
            count = pairs;
        }
        if (absent >= 0 && table.keysAreRows()) {
            System.arraycopy(keyOfRow, 0, tableRows, 0, size);
        } else {
            for (int i = 0; i < count; i++) {
                tableRows[i] = table.onlyRow(keyOfRow[probeRows[i]]);
            }
        }
    }

    private void pairRows(boolean padding) {
        int pairs = 0;
        int next = row;
        int misplaced = 0;
        while (next < size && pairs < Batch.MAX_ROWS) {
            int from = table.start(keyOfRow[next]) + taken;
            int end = table.start(keyOfRow[next] + 1);
            int to = Math.min(end, from + Batch.MAX_ROWS - pairs);
            if (from == end && padding) {
                misplaced |= pairs ^ next;
                probeRows[pairs] = next;
                tableRows[pairs++] = table.nullRow();
            }
            for (int position = from; position < to; position++) {
                misplaced |= pairs ^ next;
                probeRows[pairs] = next;
                tableRows[pairs++] = table.row(position);
            }
            taken = to == end ? 0 : taken + to - from;
            next += to == end ? 1 : 0;
        }
        row = next;
        count = pairs;
        whole = pairs == size && misplaced == 0;
    }

    /** Keeps only some of the pairs, given in rising order. */
    public void retain(int[] chosen, int chosenCount) {
        for (int i = 0; i < chosenCount; i++) {
            probeRows[i] = probeRows[chosen[i]];
            tableRows[i] = tableRows[chosen[i]];
        }
        whole &= chosenCount == count;
        count = chosenCount;
    }

    /** Makes the pairs those of NULLs with each row of the batch that is not marked. */
    public void padUnmarked(boolean[] marks) {
        count = 0;
        for (int i = 0; i < size; i++) {
            probeRows[count] = i;
            count += marks[i] ? 0 : 1;
        }
        Arrays.fill(tableRows, 0, count, table.nullRow());
        whole = count == size;
    }

    public int count() {
        return count;
    }

    public void markProbeRows(boolean[] marks) {
        for (int i = 0; i < count; i++) {
            marks[probeRows[i]] = true;
        }
    }

    public void markTableRows(boolean[] marks) {
        for (int i = 0; i < count; i++) {
            marks[tableRows[i]] = true;
        }
    }

    /** A column of the probing batch, for each pair. */
    public Vector ofProbe(Vector column, VectorBuffer into) {
        return whole ? column : column.gather(probeRows, count, into);
    }

    /** A column of the table, for each pair. */
    public Vector ofTable(int column, DataType type, VectorBuffer into) {
        return broadcasting
                ? new ConstantVector(type, table.column(column).get(tableRows[0]))
                : table.column(column).gather(tableRows, count, into);
    }
}
