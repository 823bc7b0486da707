package io.kdb.sql.group;

import java.util.Arrays;
import org.agrona.BitUtil;

/** A hash table that numbers keys of a fixed number of longs, in the order in which it first meets them. */
final class GroupTable {
    private static final long MIX = 0x9E3779B97F4A7C15L;

    private final int width;
    /** The keys, back to back in the order of their numbers. */
    private long[] keys;
    /** Open addressing, at most half full: a group's number plus one, or 0. */
    private int[] slots;

    private int size;

    GroupTable(int width, int expectedGroups) {
        int capacity = Math.max(8, expectedGroups);
        this.width = width;
        this.keys = new long[Math.multiplyExact(capacity, width)];
        this.slots = new int[BitUtil.findNextPositivePowerOfTwo(2 * capacity)];
    }

    int size() {
        return size;
    }

    long word(int group, int index) {
        return keys[group * width + index];
    }

    long bytes() {
        return (long) Long.BYTES * keys.length + (long) Integer.BYTES * slots.length;
    }

    /** The number of a key, which is added if it is new. */
    int groupOf(long[] key) {
        int mask = slots.length - 1;
        for (int slot = hash(key, 0) & mask; ; slot = (slot + 1) & mask) {
            int group = slots[slot] - 1;
            if (group < 0) {
                return add(key, slot);
            }
            if (matches(group, key)) {
                return group;
            }
        }
    }

    private boolean matches(int group, long[] key) {
        long difference = 0;
        for (int i = 0; i < width; i++) {
            difference |= keys[group * width + i] ^ key[i];
        }
        return difference == 0;
    }

    private int add(long[] key, int slot) {
        if ((size + 1) * width > keys.length) {
            keys = Arrays.copyOf(keys, Math.multiplyExact(keys.length, 2));
        }
        for (int i = 0; i < width; i++) {
            keys[size * width + i] = key[i];
        }
        slots[slot] = ++size;
        if (2 * size > slots.length) {
            rehash();
        }
        return size - 1;
    }

    private void rehash() {
        slots = new int[2 * slots.length];
        int mask = slots.length - 1;
        for (int group = 0; group < size; group++) {
            int slot = hash(keys, group * width) & mask;
            while (slots[slot] != 0) {
                slot = (slot + 1) & mask;
            }
            slots[slot] = group + 1;
        }
    }

    private int hash(long[] words, int from) {
        long hash = 0;
        for (int i = 0; i < width; i++) {
            hash = (hash ^ words[from + i]) * MIX;
            hash ^= hash >>> 32;
        }
        return (int) ((hash * MIX) >>> 32);
    }
}
