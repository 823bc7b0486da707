package io.kdb.sql.line;

import io.kdb.sql.file.cell.ByteCodes;
import io.kdb.store.column.SymbolTable;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The values that one tag of one table has had, and their codes in that table. It serves one write at a time. */
final class TagDictionary {
    private static final int SYMBOL_BYTES = 256;

    private final ByteCodes spellings = new ByteCodes();
    private final SymbolTable texts = new SymbolTable();
    private long bytes;

    /** The column's dictionary, which is not to outlive its table. */
    private WeakReference<@Nullable SymbolTable> target = new WeakReference<>(null);

    private int[] targetCodes = {};

    /** The code of each spelling so far. */
    ByteCodes spellings() {
        return spellings;
    }

    SymbolTable texts() {
        return texts;
    }

    long bytes() {
        return bytes;
    }

    /** The code of a spelling. If it is new, {@code memory} hears first what it will take. */
    int codeOf(byte[] text, int from, int to, LongConsumer memory) {
        int code = spellings.get(text, from, to);
        if (code == ByteCodes.ABSENT) {
            long more = SYMBOL_BYTES + 2L * (to - from);
            memory.accept(more);
            bytes += more;
            code = texts.intern(LineText.tag(text, from, to));
            spellings.put(text, from, to, code);
        }
        return code;
    }

    /** Turns codes of this dictionary into those of another, which gets the texts that it lacks. */
    void translate(int[] codes, int count, SymbolTable into, int[] out) {
        if (!target.refersTo(into)) {
            target = new WeakReference<>(into);
            targetCodes = new int[texts.size()];
        } else if (targetCodes.length < texts.size()) {
            targetCodes = Arrays.copyOf(targetCodes, 2 * texts.size());
        }
        for (int row = 0; row < count; row++) {
            int own = codes[row];
            if (targetCodes[own] == SymbolTable.NULL_CODE) {
                targetCodes[own] = into.intern(texts.text(own));
            }
            out[row] = targetCodes[own];
        }
    }
}
