package io.kdb.sql.write;

import io.kdb.store.column.Batch;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Values;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;
import java.util.Objects;
import org.agrona.BitUtil;

/**
 * The keys that a scan is to look for, each known by the first row that has it. Unlike a grouper it does not grow with
 * the keys that it is asked about. NULL equals NULL here.
 */
final class KeySet {
    static final int ABSENT = -1;

    private static final long MIX = 0x9E3779B97F4A7C15L;
    private static final long NULL_WORD = 0x5851F42D4C957F2DL;

    private final Batch keys;
    private final long[] hashes;
    private final int[] firsts;

    /** Open addressing, at most half full: a row plus one, or 0. */
    private final int[] slots;

    /** @param keys any number of rows, which must stay valid */
    KeySet(Batch keys) {
        this.keys = flat(keys);
        hashes = hashes(this.keys);
        firsts = new int[keys.size()];
        slots = new int[BitUtil.findNextPositivePowerOfTwo(2 * keys.size() + 2)];
        for (int row = 0; row < firsts.length; row++) {
            int slot = slotOf(this.keys, row, hashes[row]);
            if (slots[slot] == 0) {
                slots[slot] = row + 1;
            }
            firsts[row] = slots[slot] - 1;
        }
    }

    Batch keys() {
        return keys;
    }

    long[] hashes() {
        return hashes;
    }

    int size() {
        return firsts.length;
    }

    /** The first row with the same key as this one. */
    int first(int row) {
        return firsts[row];
    }

    /** For each of some other rows, the first row here with its key, or {@link #ABSENT}. */
    int[] find(Batch others) {
        Batch flat = flat(others);
        long[] wanted = hashes(flat);
        int[] found = new int[others.size()];
        for (int row = 0; row < found.length; row++) {
            found[row] = slots[slotOf(flat, row, wanted[row])] - 1;
        }
        return found;
    }

    static Batch flat(Batch rows) {
        Vector[] columns = new Vector[rows.columns().length];
        Arrays.setAll(columns, i -> rows.column(i).flat(rows.size()));
        return new Batch(rows.size(), columns);
    }

    /** Whether two rows of flat batches are alike. */
    static boolean same(Batch left, int leftRow, Batch right, int rightRow) {
        for (int i = 0; i < left.columns().length; i++) {
            Vector a = left.column(i);
            Vector b = right.column(i);
            boolean equal = (a.isNull(leftRow) || b.isNull(rightRow))
                    ? a.isNull(leftRow) == b.isNull(rightRow)
                    : switch (a) {
                        case LongVector _ -> a.getLong(leftRow) == b.getLong(rightRow);
                        case DoubleVector _ ->
                            Values.orderedBits(a.getDouble(leftRow)) == Values.orderedBits(b.getDouble(rightRow));
                        default -> Objects.equals(a.get(leftRow), b.get(rightRow));
                    };
            if (!equal) {
                return false;
            }
        }
        return true;
    }

    private int slotOf(Batch rows, int row, long hash) {
        int mask = slots.length - 1;
        int slot = (int) ((hash * MIX) >>> Integer.SIZE) & mask;
        while (slots[slot] != 0 && !(hashes[slots[slot] - 1] == hash && same(keys, slots[slot] - 1, rows, row))) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    /** One for each row of a flat batch. */
    static long[] hashes(Batch rows) {
        long[] hashes = new long[rows.size()];
        for (Vector column : rows.columns()) {
            if (column instanceof LongVector || column instanceof DoubleVector) {
                LongVector words = Values.ordered((FlatVector) column, hashes.length, new VectorBuffer());
                for (int row = 0; row < hashes.length; row++) {
                    hashes[row] = mix(hashes[row], words.isNull(row) ? NULL_WORD : words.getLong(row));
                }
            } else {
                for (int row = 0; row < hashes.length; row++) {
                    Object value = column.get(row);
                    hashes[row] = mix(hashes[row], value == null ? NULL_WORD : value.hashCode());
                }
            }
        }
        return hashes;
    }

    private static long mix(long hash, long word) {
        long mixed = (hash ^ word) * MIX;
        return mixed ^ (mixed >>> Integer.SIZE);
    }
}
