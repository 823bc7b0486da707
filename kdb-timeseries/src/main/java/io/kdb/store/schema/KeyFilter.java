package io.kdb.store.schema;

import java.util.Arrays;

/**
 * The only values of a column that a scan's caller wants.
 *
 * @param values symbol codes or integers, sorted and distinct
 */
public record KeyFilter(int column, long[] values) {
    /** The first {@code count} of some values, which may be in any order and repeat. The array is overwritten. */
    public static KeyFilter among(int column, long[] values, int count) {
        Arrays.sort(values, 0, count);
        int distinct = 0;
        for (int i = 0; i < count; i++) {
            if (distinct == 0 || values[i] != values[distinct - 1]) {
                values[distinct++] = values[i];
            }
        }
        return new KeyFilter(column, Arrays.copyOf(values, distinct));
    }

    /** These values but for some, which may be in any order and are sorted in place. */
    public KeyFilter without(long[] unwanted) {
        Arrays.sort(unwanted);
        long[] kept = new long[values.length];
        int count = 0;
        int next = 0;
        for (long value : values) {
            while (next < unwanted.length && unwanted[next] < value) {
                next++;
            }
            if (next == unwanted.length || unwanted[next] != value) {
                kept[count++] = value;
            }
        }
        return new KeyFilter(column, Arrays.copyOf(kept, count));
    }

    public boolean contains(long value) {
        return Arrays.binarySearch(values, value) >= 0;
    }

    /** The index of the first value that is at least the given one, or the number of values. */
    public int firstAtLeast(long value) {
        int index = Arrays.binarySearch(values, value);
        return index >= 0 ? index : -index - 1;
    }
}
