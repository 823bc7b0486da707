package io.kdb.sql.aggregate;

import io.kdb.sql.budget.Allowance;
import org.jspecify.annotations.Nullable;

/** A hash table of longs, which may keep a count for each. */
final class WordTable {
    private static final long MIX = 0x9E3779B97F4A7C15L;
    private static final int LEAST_SLOTS = 8;

    /** The table is walked in stretches of so many slots, each this share of the table past the last. */
    private static final int STRETCH_SLOTS = 64;

    private static final double GOLDEN_SHARE = 0.618;

    /** Open addressing, at most half full. 0 marks a free slot, so the word 0 has the extra one at the end. */
    private long[] words = new long[LEAST_SLOTS + 1];

    private long @Nullable [] counts;
    private boolean hasZero;
    private int size;

    /** Is given a word and how often it came; once, in a table without counts. */
    @FunctionalInterface
    interface Visitor {
        void visit(long word, long count);
    }

    WordTable(boolean counted) {
        counts = counted ? new long[words.length] : null;
    }

    /** How many distinct words there are. */
    int size() {
        return size;
    }

    void add(long word, long count) {
        int slot = slotOf(word);
        if (counts != null) {
            counts[slot] += count;
        }
        if (words[slot] != word || (word == 0 && !hasZero)) {
            words[slot] = word;
            hasZero |= word == 0;
            if (2 * ++size >= words.length) {
                resize(2 * slots());
            }
        }
    }

    void addAll(WordTable other) {
        if (other.slots() > slots()) {
            resize(other.slots());
        }
        other.forEach(this::add);
    }

    void forEach(Visitor visitor) {
        // In the order of their slots, the words would pile up at one end of a table that they are added to.
        int mask = slots() - 1;
        int stretch = Math.min(STRETCH_SLOTS, slots());
        int stride = stretch * ((int) (slots() * GOLDEN_SHARE / stretch) | 1);
        for (int done = 0, start = 0; done < slots(); done += stretch, start = (start + stride) & mask) {
            for (int slot = start; slot < start + stretch; slot++) {
                if (words[slot] != 0) {
                    visitor.visit(words[slot], countAt(slot));
                }
            }
        }
        if (hasZero) {
            visitor.visit(0, countAt(slots()));
        }
    }

    private long countAt(int slot) {
        return counts == null ? 1 : counts[slot];
    }

    long bytes() {
        return (long) Long.BYTES * words.length * (counts == null ? 1 : 2);
    }

    private int slots() {
        return words.length - 1;
    }

    /** Where a word is, or is to go. */
    private int slotOf(long word) {
        int mask = slots() - 1;
        if (word == 0) {
            return mask + 1;
        }
        long hash = word * MIX;
        int slot = (int) (((hash ^ hash >>> Integer.SIZE) * MIX) >>> Long.numberOfLeadingZeros(mask));
        while (words[slot] != word && words[slot] != 0) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void resize(int slots) {
        Allowance.current().requireRoom((counts == null ? 1L : 2L) * Long.BYTES * slots);
        long[] oldWords = words;
        long[] oldCounts = counts;
        words = new long[slots + 1];
        counts = oldCounts == null ? null : new long[slots + 1];
        for (int old = 0; old < oldWords.length; old++) {
            if (oldWords[old] != 0 || old == oldWords.length - 1) {
                int slot = slotOf(oldWords[old]);
                words[slot] = oldWords[old];
                if (counts != null && oldCounts != null) {
                    counts[slot] = oldCounts[old];
                }
            }
        }
    }
}
