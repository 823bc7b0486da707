package io.kdb.sql.group;

import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds groups without hashing, where each column of the key keeps to a narrow range. The ranges span a box, a key is
 * a cell of it, and an array holds each cell's group. The box grows to take in each batch; when it would become too
 * large it starts again around that batch alone.
 */
final class CellIndex {
    static final int UNKNOWN = -1;

    private static final int MAX_CELLS = 1 << 18;
    /** Clearing more cells than this for each row would cost more than hashing the row. */
    private static final int CELLS_PER_ROW = 64;

    private final KeyColumn[] columns;
    private final GroupTable table;
    private final VectorBuffer rowCells = new VectorBuffer();
    private final VectorBuffer cellGroups = new VectorBuffer();
    private final long[] low;
    /** How many values each side of the box has; all 0 while there is no box. */
    private final int[] sides;

    private int[] groupOfCell = {};
    private long rowsInBox;
    private boolean complete = true;

    CellIndex(KeyColumn[] columns, GroupTable table) {
        this.columns = columns;
        this.table = table;
        low = new long[columns.length];
        sides = new int[columns.length];
    }

    /** Whether every group so far is in its cell, so that an unknown cell is a new group. */
    boolean isComplete() {
        return complete;
    }

    /** Notes that groups are being added behind this index's back. */
    void bypass() {
        complete = false;
    }

    /** Notes that the table has no groups any more. */
    void clear() {
        Arrays.fill(sides, 0);
        complete = true;
    }

    /** The group of each cell, or {@link #UNKNOWN}, which the caller replaces once it knows. */
    int[] groupOfCell() {
        return groupOfCell;
    }

    /** Fits the box to the columns' batch, and tells whether that could be done. */
    boolean admit(int size) {
        boolean inside = true;
        for (int i = 0; i < columns.length; i++) {
            if (!columns[i].measure()) {
                return false;
            }
            inside &= holds(i, columns[i].min()) && holds(i, columns[i].max());
        }
        rowsInBox += size;
        return inside || (sides[0] > 0 && reshape(true)) || restart(size);
    }

    /** The cell of one row of the admitted batch. */
    int cellOfRow(int row) {
        int cell = 0;
        for (int i = 0, stride = 1; i < columns.length; stride *= sides[i++]) {
            cell += stride * (int) (columns[i].word(row) - low[i]);
        }
        return cell;
    }

    /** The cell of each row of the columns' batch, or {@code null} if they fit no box. */
    int @Nullable [] cells(int size) {
        if (!admit(size)) {
            return null;
        }
        int[] cells = rowCells.codes(size);
        int constantPart = 0;
        for (int i = 0, stride = 1; i < columns.length; stride *= sides[i++]) {
            constantPart += columns[i].min() == columns[i].max() ? stride * (int) (columns[i].min() - low[i]) : 0;
        }
        Arrays.fill(cells, 0, size, constantPart);
        for (int i = 0, stride = 1; i < columns.length; stride *= sides[i++]) {
            if (columns[i].min() != columns[i].max()) {
                columns[i].addDistances(low[i], stride, cells);
            }
        }
        return cells;
    }

    long bytes() {
        return (long) Integer.BYTES * groupOfCell.length;
    }

    private boolean holds(int column, long word) {
        return word >= low[column] && Long.compareUnsigned(word - low[column], sides[column]) < 0;
    }

    private boolean restart(int size) {
        complete &= table.size() == 0;
        rowsInBox = size;
        return reshape(false);
    }

    /** Fits the box to the batch, and to the old box if asked. Returns false, changing nothing, if it is too large. */
    private boolean reshape(boolean keepOld) {
        long[] newLow = new long[columns.length];
        int[] newSides = new int[columns.length];
        long cellCount = 1;
        for (int i = 0; i < columns.length; i++) {
            newLow[i] = keepOld ? Math.min(low[i], columns[i].min()) : columns[i].min();
            long high = keepOld ? Math.max(low[i] + sides[i] - 1, columns[i].max()) : columns[i].max();
            if (Long.compareUnsigned(high - newLow[i], MAX_CELLS) >= 0 || high > Long.MAX_VALUE - 2 * MAX_CELLS) {
                return false;
            }
            int side = (int) (high - newLow[i]) + 1;
            // A side that grows once tends to grow again, as when the symbols come one after another.
            newSides[i] = keepOld && side > sides[i] ? Math.max(side, 2 * sides[i]) : side;
            cellCount *= newSides[i];
            if (cellCount > Math.min(MAX_CELLS, CELLS_PER_ROW * rowsInBox)) {
                return false;
            }
        }
        System.arraycopy(newLow, 0, low, 0, low.length);
        System.arraycopy(newSides, 0, sides, 0, sides.length);
        groupOfCell = cellGroups.codes((int) cellCount);
        Arrays.fill(groupOfCell, 0, (int) cellCount, UNKNOWN);
        for (int group = 0; complete && group < table.size(); group++) {
            groupOfCell[cellOf(group)] = group;
        }
        return true;
    }

    private int cellOf(int group) {
        int cell = 0;
        for (int i = 0, stride = 1; i < columns.length; stride *= sides[i++]) {
            cell += stride * (int) (table.word(group, i) - low[i]);
        }
        return cell;
    }
}
