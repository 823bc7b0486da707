package io.kdb.sql.file.cell;

import java.util.Arrays;

/** A map from stretches of bytes to numbers. It spares a reader a string for each name or symbol that it meets again. */
public final class ByteCodes {
    public static final int ABSENT = -1;

    private static final int LEAST_SLOTS = 1 << 4;
    private static final int HEAD_BYTES = 7;
    private static final int LONG_KEY = 0xFF;
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
    private static final long FREE = 0;

    // Open addressing, at most half full.
    // A key's head is its first seven bytes and its length, which for most keys is all there is to compare.
    private long[] heads = new long[LEAST_SLOTS];
    private byte[][] keys = new byte[LEAST_SLOTS][];
    private int[] codes = new int[LEAST_SLOTS];
    private int size;

    public int size() {
        return size;
    }

    /** The number of a key, which is not empty, or {@link #ABSENT}. */
    public int get(byte[] bytes, int from, int to) {
        int slot = find(head(bytes, from, to), bytes, from, to);
        return heads[slot] == FREE ? ABSENT : codes[slot];
    }

    /** Adds a key that is absent. */
    public void put(byte[] bytes, int from, int to, int code) {
        if (++size * 2 >= keys.length) {
            grow();
        }
        place(Arrays.copyOfRange(bytes, from, to), code);
    }

    private void grow() {
        byte[][] oldKeys = keys;
        int[] oldCodes = codes;
        keys = new byte[oldKeys.length * 4][];
        heads = new long[keys.length];
        codes = new int[keys.length];
        for (int slot = 0; slot < oldKeys.length; slot++) {
            if (oldKeys[slot] != null) {
                place(oldKeys[slot], oldCodes[slot]);
            }
        }
    }

    private void place(byte[] key, int code) {
        long head = head(key, 0, key.length);
        int slot = find(head, key, 0, key.length);
        heads[slot] = head;
        keys[slot] = key;
        codes[slot] = code;
    }

    private static long head(byte[] bytes, int from, int to) {
        int unused = Long.BYTES - Math.min(to - from, HEAD_BYTES);
        return Words.read(bytes, from) << (Byte.SIZE * unused) | Math.min(to - from, LONG_KEY);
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
                    && (to - from <= HEAD_BYTES || Arrays.equals(keys[slot], 0, keys[slot].length, bytes, from, to))) {
                break;
            }
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}
