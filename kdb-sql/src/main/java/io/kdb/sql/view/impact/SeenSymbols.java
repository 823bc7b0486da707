package io.kdb.sql.view.impact;

import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.SymbolVector;
import io.kdb.store.column.Vector;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Stands in front of a set of values, and spares it the many rows of a load that repeat a few symbols. */
public final class SeenSymbols {
    private final BitSet codes = new BitSet();
    private @Nullable SymbolTable dictionary;

    /** Notes a row's value. False only if it has surely been noted before. */
    public boolean mayBeNew(Vector column, int row) {
        if (!(column instanceof SymbolVector coded)) {
            return true;
        }
        if (!coded.symbols().equals(dictionary)) {
            dictionary = coded.symbols();
            codes.clear();
        }
        int code = coded.codes()[row];
        if (codes.get(code)) {
            return false;
        }
        codes.set(code);
        return true;
    }
}
