package io.kdb.sql.file.cell;

import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.SymbolVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;

/** Text as dictionary codes. A cache from bytes to codes spares it a string for each cell. */
final class SymbolCells implements CellReader {
    private static final int LEAST_SLOTS = 1 << 6;
    private static final int MOST_SLOTS = 1 << 16;
    private static final int LONGEST_CACHED = 128;
    private static final int HEAD_BYTES = 7;
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
    private static final long FREE = 0;

    private final SymbolTable symbols;
    private final VectorBuffer buffer = new VectorBuffer();

    // Open addressing, at most half full. A key includes the opening quote, since "NULL" is not NULL.
    // Its head is its first seven bytes and its length, which for most symbols is all there is to compare.
    private long[] heads = {};
    private byte[][] keys = {};
    private int[] codes = {};
    private int used;

    SymbolCells(SymbolTable symbols) {
        this.symbols = symbols;
        startCache(LEAST_SLOTS);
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
        long head =
                Words.read(bytes, from) << (Byte.SIZE * (Long.BYTES - Math.min(end - from, HEAD_BYTES))) | (end - from);
        int slot = find(head, bytes, from, end);
        if (heads[slot] != FREE) {
            return codes[slot];
        }
        int code = symbols.intern(StringCells.read(cells, row, column));
        heads[slot] = head;
        keys[slot] = Arrays.copyOfRange(bytes, from, end);
        codes[slot] = code;
        if (++used * 2 >= keys.length) {
            startCache(Math.min(keys.length * 4, MOST_SLOTS));
        }
        return code;
    }

    /** The slot that holds these bytes, or the free one where they belong. */
    private int find(long head, byte[] bytes, int from, int to) {
        long hash = head * GOLDEN_RATIO;
        for (int at = from + HEAD_BYTES; at < to; at++) {
            hash = (hash + bytes[at]) * GOLDEN_RATIO;
        }
        int mask = heads.length - 1;
        int slot = (int) (hash >>> Long.numberOfLeadingZeros(mask));
        while (heads[slot] != FREE) {
            if (heads[slot] == head
                    && (to - from <= HEAD_BYTES || Arrays.equals(keys[slot], 0, to - from, bytes, from, to))) {
                break;
            }
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void startCache(int slots) {
        keys = new byte[slots][];
        heads = new long[slots];
        codes = new int[slots];
        used = 0;
    }
}
