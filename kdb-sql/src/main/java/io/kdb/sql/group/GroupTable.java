package io.kdb.sql.group;

import io.kdb.sql.budget.Allowance;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;
import org.agrona.BitUtil;
import org.jspecify.annotations.Nullable;

/** Numbers keys of a fixed number of longs, in the order in which it first meets them. */
final class GroupTable {
    private static final long MIX = 0x9E3779B97F4A7C15L;
    private static final long HASH_BITS = 0xFFFFFFFF00000000L;
    private static final int CACHED_SLOTS = 1 << 16;

    private final int width;
    private final int expectedGroups;
    /** The keys, back to back in the order of their numbers. */
    private long[] keys;
    /**
     * Open addressing, at most half full. A slot is 0, or has a key's hash in its high half and its number plus one in
     * the low half, so that a probe reads a key only when it is almost surely the right one.
     */
    private long[] slots = {};

    private int size;
    /** The groups from this one on were appended, and have no slot yet. */
    private int hashed;

    /** So many of the first groups came in rising order. */
    private int rising;

    GroupTable(int width, int expectedGroups) {
        this.width = width;
        this.expectedGroups = Math.max(8, expectedGroups);
        this.keys = new long[Math.multiplyExact(this.expectedGroups, width)];
    }

    int size() {
        return size;
    }

    void clear() {
        if (hashed > 0) {
            Arrays.fill(slots, 0);
        }
        size = 0;
        hashed = 0;
        rising = 0;
    }

    long word(int group, int index) {
        return keys[group * width + index];
    }

    long bytes() {
        return (long) Long.BYTES * keys.length + (long) Long.BYTES * slots.length;
    }

    /** The number of a key, which is added if it is new. */
    int groupOf(long[] key) {
        if (hashed < size || 2 * size >= slots.length) {
            catchUp();
        }
        long hash = hash(key, 0);
        int mask = slots.length - 1;
        for (int index = home(hash, mask); ; index = (index + 1) & mask) {
            long slot = slots[index];
            if (slot == 0) {
                slots[index] = hash | ++hashed;
                return append(key);
            }
            if ((slot & HASH_BITS) == hash && matches((int) slot - 1, key)) {
                return (int) slot - 1;
            }
        }
    }

    /**
     * Like {@link #groupOf}, but it hashes nothing while each key is above the last. Going by the last word first, that is how
     * a segment gives its buckets and symbols.
     */
    int groupOfNext(long[] key) {
        if (rising == size) {
            int order = size == 0 ? 1 : compare(key, size - 1);
            if (order == 0) {
                return size - 1;
            }
            if (order > 0) {
                rising++;
                return append(key);
            }
        }
        return groupOf(key);
    }

    /**
     * Finds the groups of keys that differ in one word. Where that word rises and the first key is above all others, they are
     * all new, and are appended without a look.
     */
    void groupsOfNext(long[] key, int index, long[] words, int count, int[] groups) {
        int next = 0;
        while (next < count) {
            key[index] = words[next];
            groups[next] = groupOfNext(key);
            int from = ++next;
            boolean isLast = rising == size && groups[from - 1] == size - 1;
            while (isLast && next < count && words[next] > words[next - 1]) {
                next++;
            }
            repeatLast(next - from);
            for (int i = from, group = size; i < next; i++, group++) {
                keys[group * width + index] = words[i];
                groups[i] = group;
            }
            size += next - from;
            rising += next - from;
        }
    }

    /** The number of a key that {@link #groupOf} has met, or -1. It changes nothing, so threads may share it. */
    int find(long[] key) {
        long hash = hash(key, 0);
        int mask = slots.length - 1;
        for (int index = home(hash, mask); size > 0 && slots[index] != 0; index = (index + 1) & mask) {
            long slot = slots[index];
            if ((slot & HASH_BITS) == hash && matches((int) slot - 1, key)) {
                return (int) slot - 1;
            }
        }
        return -1;
    }

    /** Lets {@link #find} see the groups that were appended. */
    void hashAll() {
        if (hashed < size) {
            catchUp();
        }
    }

    /** Adds a key that is known to be new, and returns its number. It is hashed only if a look-up follows. */
    int append(long[] key) {
        reserve(size + 1);
        for (int i = 0; i < width; i++) {
            keys[size * width + i] = key[i];
        }
        return size++;
    }

    /** Writes some copies of the last key behind it, twice as many in each step. */
    private void repeatLast(int copies) {
        reserve(size + copies);
        int last = (size - 1) * width;
        int length = (copies + 1) * width;
        for (int written = width; written < length; written *= 2) {
            System.arraycopy(keys, last, keys, last + written, Math.min(written, length - written));
        }
    }

    private void reserve(int groups) {
        if (groups * width > keys.length) {
            int length = Math.max(groups * width, Math.multiplyExact(keys.length, 2));
            Allowance.current().requireRoom((long) Long.BYTES * length);
            keys = Arrays.copyOf(keys, length);
        }
    }

    private int compare(long[] key, int group) {
        int order = 0;
        for (int i = width - 1; i >= 0 && order == 0; i--) {
            order = Long.compare(key[i], keys[group * width + i]);
        }
        return order;
    }

    private boolean matches(int group, long[] key) {
        long difference = 0;
        for (int i = 0; i < width; i++) {
            difference |= keys[group * width + i] ^ key[i];
        }
        return difference == 0;
    }

    /**
     * Reads the slots and the keys that some look-ups will need, if the table is too large for the processor's cache. A
     * look-up waits for each miss in turn, while these loads wait side by side.
     *
     * @param words for each word of the key, its value in each row, or {@code null} if all have that in {@code key}
     */
    void prefetch(long[] key, long[] @Nullable [] words, int rows, VectorBuffer scratch) {
        if (slots.length < CACHED_SLOTS) {
            return;
        }
        long[] found = scratch.longs(rows);
        Arrays.fill(found, 0, rows, 0);
        for (int i = 0; i < width; i++) {
            long[] column = words[i];
            for (int row = 0; row < rows; row++) {
                found[row] = mix(found[row], column == null ? key[i] : column[row]);
            }
        }
        int mask = slots.length - 1;
        // The fewer instructions a loop has, the more of its loads are under way at once.
        int[] places = scratch.codes(rows);
        for (int row = 0; row < rows; row++) {
            found[row] = (found[row] * MIX) & HASH_BITS;
            places[row] = home(found[row], mask);
        }
        for (int row = 0; row < rows; row++) {
            found[row] ^= slots[places[row]];
        }
        for (int row = 0; row < rows; row++) {
            places[row] = found[row] >>> Integer.SIZE == 0 ? Math.max(0, (int) found[row] - 1) * width : 0;
        }
        for (int row = 0; row < rows; row++) {
            found[row] = keys[places[row]] ^ keys[places[row] + width - 1];
        }
    }

    /** Makes room for one more key, and gives a slot to each that lacks one. */
    private void catchUp() {
        if (2 * size >= slots.length) {
            long[] old = slots;
            slots = new long[BitUtil.findNextPositivePowerOfTwo(2 * Math.max(expectedGroups, size + 1))];
            for (long slot : old) {
                if (slot != 0) {
                    place(slot);
                }
            }
        }
        while (hashed < size) {
            place(hash(keys, hashed * width) | ++hashed);
        }
    }

    private void place(long slot) {
        int mask = slots.length - 1;
        int index = home(slot, mask);
        while (slots[index] != 0) {
            index = (index + 1) & mask;
        }
        slots[index] = slot;
    }

    private static int home(long hash, int mask) {
        return (int) (hash >>> Integer.SIZE) & mask;
    }

    private long hash(long[] words, int from) {
        long hash = 0;
        for (int i = 0; i < width; i++) {
            hash = mix(hash, words[from + i]);
        }
        return (hash * MIX) & HASH_BITS;
    }

    private static long mix(long hash, long word) {
        long mixed = (hash ^ word) * MIX;
        return mixed ^ mixed >>> Integer.SIZE;
    }
}
