package io.kdb.sql.eval;

import io.kdb.store.column.DataType;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.SymbolVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.column.VectorBuilder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The results of a function for the codes of one dictionary. Only codes that occur are computed, since others may fail. */
final class SymbolMemo {
    private final SymbolTable symbols;
    private final VectorBuilder results;

    /** Numbers results that are texts, so that what is computed from them is remembered in turn. */
    private final @Nullable SymbolTable texts;

    private final VectorBuffer newCodes = new VectorBuffer();
    private final VectorBuffer rowSlots = new VectorBuffer();
    private final VectorBuffer output = new VectorBuffer();

    /** For each code, one more than the row of its result, or 0 if it has none yet. */
    private int[] slots = {};

    private long rowsSeen;

    /** The function that is remembered. */
    @FunctionalInterface
    interface Computation {
        Vector apply(SymbolVector symbols, int count);
    }

    SymbolMemo(SymbolTable symbols, DataType type) {
        this.symbols = symbols;
        this.results = VectorBuilder.of(type);
        this.texts = type.isText() ? new SymbolTable() : null;
    }

    boolean serves(SymbolTable dictionary) {
        return symbols == dictionary;
    }

    Vector lookUp(int[] codes, int size, Computation computation) {
        rowsSeen += size;
        if (slots.length == 0 && !symbols.isWorthAnArray(rowsSeen)) {
            return computation.apply(new SymbolVector(codes, symbols), size);
        }
        int[] fresh = newCodes.codes(size);
        int[] rows = rowSlots.codes(size);
        int count = 0;
        for (int row = 0; row < size; row++) {
            int code = codes[row];
            if (code >= slots.length) {
                slots = Arrays.copyOf(slots, Math.max(code + 1, slots.length * 2));
            }
            if (slots[code] == 0) {
                fresh[count++] = code;
                slots[code] = results.size() + count;
            }
            rows[row] = slots[code] - 1;
        }
        if (count > 0) {
            Vector computed = computation.apply(new SymbolVector(fresh, symbols), count);
            results.append(texts == null ? computed.flat(count) : texts.encode(computed, count, output), 0, count);
        }
        return results.build().gather(rows, size, output);
    }
}
