package io.kdb.store.table;

import java.util.Arrays;
import java.util.stream.LongStream;
import org.agrona.collections.Long2LongCounterMap;

/** How many rows each key has. Small keys, as the codes of symbols are, index an array. */
final class KeyCounts {
    private final long[] small;
    private final Long2LongCounterMap others = new Long2LongCounterMap(0);

    /** @param smallKeys how many keys from 0 up the array is for */
    KeyCounts(int smallKeys) {
        small = new long[smallKeys];
    }

    void add(long key, long rows) {
        if (key >= 0 && key < small.length) {
            small[(int) key] += rows;
        } else {
            others.getAndAdd(key, rows);
        }
    }

    long rowsOf(long key) {
        return key >= 0 && key < small.length ? small[(int) key] : others.get(key);
    }

    /** Those that have rows, in ascending order. */
    long[] keys() {
        LongStream.Builder found = LongStream.builder();
        for (int key = 0; key < small.length; key++) {
            if (small[key] > 0) {
                found.add(key);
            }
        }
        others.forEach((key, _) -> found.add(key));
        long[] keys = found.build().toArray();
        Arrays.sort(keys);
        return keys;
    }
}
