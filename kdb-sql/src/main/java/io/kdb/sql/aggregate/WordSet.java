package io.kdb.sql.aggregate;

import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A set of longs: a bitmap while they keep to a narrow range, as codes and ids do, and from then on a hash table. */
final class WordSet {
    /** A bitmap may have this many longs, and two more for each member. */
    private static final int FREE_LENGTH = 32;

    /** Bit {@code b} of {@code bits[i]} stands for the word {@code 64 * (first + i) + b}. */
    private long[] bits = {};

    private long first;
    private int members;
    private @Nullable WordTable table;

    int size() {
        return table == null ? members : table.size();
    }

    void add(long word) {
        if (table != null) {
            table.add(word, 1);
            return;
        }
        long index = (word >> 6) - first;
        if (index < 0 || index >= bits.length) {
            widen(word >> 6);
            add(word);
        } else if ((bits[(int) index] & 1L << word) == 0) {
            bits[(int) index] |= 1L << word;
            members++;
        }
    }

    void addAll(WordSet other) {
        if (other.table == null) {
            other.forEach(this::add);
        } else {
            asTable().addAll(other.table);
        }
    }

    void forEach(LongConsumer action) {
        if (table != null) {
            table.forEach((word, _) -> action.accept(word));
        }
        for (int i = 0; i < bits.length; i++) {
            for (long left = bits[i]; left != 0; left &= left - 1) {
                action.accept((first + i) << 6 | Long.numberOfTrailingZeros(left));
            }
        }
    }

    long bytes() {
        return table == null ? (long) Long.BYTES * bits.length : table.bytes();
    }

    /** Grows the bitmap towards a place, to twice its length at least, or gives it up. */
    private void widen(long place) {
        first = bits.length == 0 ? place : first;
        long needed = Math.max(place + 1, first + bits.length) - Math.min(place, first);
        if (needed > FREE_LENGTH + 2L * members) {
            asTable();
            return;
        }
        long[] wider = new long[(int) Math.max(needed, 2L * bits.length)];
        int shift = place < first ? wider.length - bits.length : 0;
        System.arraycopy(bits, 0, wider, shift, bits.length);
        bits = wider;
        first -= shift;
    }

    private WordTable asTable() {
        if (table == null) {
            WordTable words = new WordTable(false);
            forEach(word -> words.add(word, 1));
            bits = new long[0];
            table = words;
        }
        return table;
    }
}
