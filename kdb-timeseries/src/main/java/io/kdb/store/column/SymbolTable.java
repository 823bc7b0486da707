package io.kdb.store.column;

import io.kdb.store.io.StoreException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A dictionary that gives each text a dense code, for good. Any thread may add to it, and readers take no lock. */
public final class SymbolTable {
    public static final int NULL_CODE = 0;
    public static final int ABSENT = -1;

    private static final int FREE_CELLS = 1 << 14;
    private static final int CELLS_PER_ROW = 256;

    /** No text ever leaves the heap, so a dictionary that filled it would stop the whole database. */
    private static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 2;

    private static final int ENTRY_BYTES = 96;

    private final Map<String, Integer> codes = new ConcurrentHashMap<>();
    private volatile @Nullable String[] texts = new String[16];
    private volatile int size = 1;
    private volatile int longest;
    private long bytes;
    private volatile long[] ranks = {};

    /** Set before any other thread has the dictionary. */
    private @Nullable Supplier<RuntimeException> loss;

    /** Gives the next codes to texts that could not be read. Whatever needs one of them fails. */
    public synchronized void lose(int count, Supplier<RuntimeException> failure) {
        loss = failure;
        texts = Arrays.copyOf(texts, size + count);
        size = texts.length;
    }

    public boolean hasLostTexts() {
        return loss != null;
    }

    public void requireAllTexts() {
        if (loss != null) {
            throw loss.get();
        }
    }

    /** One more than the highest code. */
    public int size() {
        return size;
    }

    /** Whether so many rows repay an array with a cell for each code. A few ticks among a million symbols do not. */
    public boolean isWorthAnArray(long rows) {
        return size <= FREE_CELLS + CELLS_PER_ROW * rows;
    }

    /** The length of the longest text. */
    public int longest() {
        return longest;
    }

    public @Nullable String text(int code) {
        String text = texts[code];
        if (text == null && code != NULL_CODE) {
            requireAllTexts();
        }
        return text;
    }

    /** The code of a text, or {@link #ABSENT}. */
    public int find(@Nullable String text) {
        int code = text == null ? NULL_CODE : codes.getOrDefault(text, ABSENT);
        if (code == ABSENT) {
            requireAllTexts();
        }
        return code;
    }

    /** The code of a text, which is added if it is new. */
    public int intern(@Nullable String text) {
        int code = find(text);
        if (code == ABSENT && bytes > MOST_BYTES) {
            throw new StoreException(
                    StoreException.Kind.OUT_OF_MEMORY,
                    "a SYMBOL column has so many distinct values that they fill half of the heap (%d MiB); make it a STRING, or raise -Xmx"
                            .formatted(MOST_BYTES >> 20));
        }
        return code == ABSENT ? add(Objects.requireNonNull(text)) : code;
    }

    /** Whether {@link #ranks} has nothing to sort. */
    public boolean isRanked() {
        return ranks.length == size;
    }

    /** For each code, a number that orders as its text does. The array is shared until a text is added. */
    public long[] ranks() {
        long[] known = ranks;
        int count = size;
        if (known.length < count) {
            requireAllTexts();
            @Nullable String[] sorted = Arrays.copyOfRange(texts, 1, count);
            Arrays.sort(sorted, Comparator.nullsFirst(Values::compareText));
            known = new long[count];
            for (int rank = 0; rank < sorted.length; rank++) {
                known[intern(sorted[rank])] = rank;
            }
            ranks = known;
        }
        return known;
    }

    /** Any vector of text in this dictionary's codes. New texts are added. */
    public SymbolVector encode(Vector text, int count, VectorBuffer into) {
        FlatVector flat = text.flat(count);
        if (flat instanceof SymbolVector coded && coded.symbols() == this) {
            return coded;
        }
        int[] out = into.codes(count);
        String previous = null;
        int code = NULL_CODE;
        for (int row = 0; row < count; row++) {
            String value = (String) flat.get(row);
            if (!Objects.equals(value, previous)) {
                previous = value;
                code = intern(value);
            }
            out[row] = code;
        }
        return new SymbolVector(out, this);
    }

    /** Like {@link #intern}, for a text that is known to be none of the lost ones. */
    public synchronized int add(String text) {
        int code = codes.getOrDefault(text, ABSENT);
        if (code == ABSENT) {
            code = size;
            @Nullable String[] grown = code < texts.length ? texts : Arrays.copyOf(texts, code * 2);
            grown[code] = text;
            texts = grown;
            longest = Math.max(longest, text.length());
            bytes += ENTRY_BYTES + text.length();
            size = code + 1;
            codes.put(text, code);
        }
        return code;
    }
}
