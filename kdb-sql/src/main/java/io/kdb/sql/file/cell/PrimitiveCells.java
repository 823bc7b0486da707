package io.kdb.sql.file.cell;

import io.kdb.store.column.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cells that hold a number, a time or a boolean, or else one of the usual spellings of a missing value. */
abstract sealed class PrimitiveCells implements CellReader permits LongCells, DoubleCells {
    private boolean[] nulls = {};

    abstract void allocate(int rows);

    /** Keeps the value of a cell as that of {@code row}, or returns false. */
    abstract boolean parse(byte[] bytes, int start, int end, int row);

    /**
     * A quicker {@link #parse} for cells in the column's most usual form. Keeps the values of the rows from {@code from}
     * on, and returns the first row that it leaves.
     */
    int parseUsual(Cells cells, int column, int from) {
        return from;
    }

    /** Why the text that {@link #parse} has just refused is no value. */
    abstract Complaint complaint(String text);

    abstract Vector vector(boolean @Nullable [] nulls);

    @Override
    public Vector read(Cells cells, int column) {
        int rows = cells.rows();
        if (nulls.length < rows) {
            nulls = new boolean[rows + rows / 4];
            allocate(nulls.length);
        }
        Arrays.fill(nulls, 0, rows, false);
        return vector(parseAll(cells, column) ? nulls : null);
    }

    /** Returns whether there is a NULL. */
    private boolean parseAll(Cells cells, int column) {
        int rows = cells.rows();
        boolean anyNull = false;
        byte[] bytes = cells.bytes();
        for (int row = parseUsual(cells, column, 0); row < rows; row = parseUsual(cells, column, row + 1)) {
            int start = Cells.trimStart(bytes, cells.start(row, column), cells.end(row, column));
            int end = Cells.trimEnd(bytes, start, cells.end(row, column));
            if (start == end || !parse(bytes, start, end, row)) {
                if (!Spellings.MISSING.contains(bytes, start, end)) {
                    throw new BadCellException(
                            row, column, complaint(cells.text(row, column).strip()));
                }
                nulls[row] = true;
                anyNull = true;
            }
        }
        return anyNull;
    }
}
