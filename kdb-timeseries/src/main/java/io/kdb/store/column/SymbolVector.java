package io.kdb.store.column;

import org.jspecify.annotations.Nullable;

/** Text as codes of a dictionary. A STRING or a SYMBOL may come in this form, or as an {@link ObjectVector}. */
public record SymbolVector(int[] codes, SymbolTable symbols) implements FlatVector {
    @Override
    public boolean isNull(int row) {
        return codes[row] == SymbolTable.NULL_CODE;
    }

    @Override
    public @Nullable String get(int row) {
        return symbols.text(codes[row]);
    }

    @Override
    public SymbolVector gather(int[] rows, int count, VectorBuffer into) {
        int[] out = into.codes(count);
        for (int i = 0; i < count; i++) {
            out[i] = codes[rows[i]];
        }
        return new SymbolVector(out, symbols);
    }

    @Override
    public SymbolVector slice(int from, int count, VectorBuffer into) {
        int[] out = into.codes(count);
        System.arraycopy(codes, from, out, 0, count);
        return new SymbolVector(out, symbols);
    }
}
