package io.kdb.sql.file.cell;

import io.kdb.store.column.ConstantVector;
import io.kdb.store.column.DataType;
import io.kdb.store.column.Vector;

/** A column that has shown no value so far, and so no type. It is stored as text, unless a value turns up. */
final class EmptyCells implements CellReader {
    private final Vector nulls = new ConstantVector(DataType.STRING, null);

    @Override
    public Vector read(Cells cells, int column) {
        for (int row = 0; row < cells.rows(); row++) {
            if (!StringCells.isNull(cells.bytes(), cells.start(row, column), cells.end(row, column))) {
                throw new BadCellException(row, column, "is the first value of a column that seemed empty");
            }
        }
        return nulls;
    }
}
