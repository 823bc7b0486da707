package io.kdb.sql.file.cell;

import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.SymbolVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;

/** Text as dictionary codes. A cache from bytes to codes spares it a string for each cell. */
final class SymbolCells implements CellReader {
    private static final int MOST_CACHED = 1 << 17;
    private static final int LONGEST_CACHED = 128;

    private final SymbolTable symbols;
    private final VectorBuffer buffer = new VectorBuffer();

    /** A key includes the opening quote, since "NULL" is not NULL. */
    private ByteCodes cache = new ByteCodes();

    SymbolCells(SymbolTable symbols) {
        this.symbols = symbols;
    }

    @Override
    public Vector read(Cells cells, int column) {
        int[] out = buffer.codes(cells.rows());
        for (int row = 0; row < cells.rows(); row++) {
            out[row] = code(cells, row, column);
        }
        return new SymbolVector(out, symbols);
    }

    private int code(Cells cells, int row, int column) {
        byte[] bytes = cells.bytes();
        int start = cells.start(row, column);
        int end = cells.end(row, column);
        if (start == end) {
            return SymbolTable.NULL_CODE;
        }
        int from = Cells.isQuoted(bytes, start) ? start - 1 : start;
        if (end - from > LONGEST_CACHED) {
            return symbols.intern(StringCells.read(cells, row, column));
        }
        int code = cache.get(bytes, from, end);
        if (code == ByteCodes.ABSENT) {
            code = symbols.intern(StringCells.read(cells, row, column));
            if (cache.size() + 1 == MOST_CACHED) {
                cache = new ByteCodes();
            }
            cache.put(bytes, from, end, code);
        }
        return code;
    }
}
