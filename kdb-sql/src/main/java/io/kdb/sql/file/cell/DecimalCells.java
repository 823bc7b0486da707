package io.kdb.sql.file.cell;

import io.kdb.store.column.DataType;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Exact numbers, rounded to the column's scale as INSERT rounds them. */
final class DecimalCells implements CellReader {
    private final DataType type;
    private final Amounts scanner;
    private final VectorBuffer buffer = new VectorBuffer();

    DecimalCells(DataType type, Notation notation) {
        this.type = type;
        this.scanner = new Amounts(notation.numbers());
    }

    @Override
    public Vector read(Cells cells, int column) {
        @Nullable Object[] values = buffer.objects(cells.rows());
        for (int row = 0; row < cells.rows(); row++) {
            values[row] = read(cells, row, column);
        }
        return new ObjectVector(values);
    }

    private @Nullable BigDecimal read(Cells cells, int row, int column) {
        byte[] bytes = cells.bytes();
        int start = Cells.trimStart(bytes, cells.start(row, column), cells.end(row, column));
        int end = Cells.trimEnd(bytes, start, cells.end(row, column));
        if (Spellings.MISSING.contains(bytes, start, end)) {
            return null;
        }
        if (!scanner.scan(bytes, start, end)) {
            throw new BadCellException(row, column, scanner.complaint(cells.text(row, column)));
        }
        BigDecimal value = scanner.toDecimal().setScale(type.scale(), RoundingMode.HALF_UP);
        if (value.precision() > type.precision()) {
            throw new BadCellException(row, column, "is out of range for " + type);
        }
        return value;
    }
}
