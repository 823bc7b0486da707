package io.kdb.store.schema;

import java.util.Arrays;

/**
 * The only values of a column that a scan's caller wants.
 *
 * @param values symbol codes or integers, sorted and distinct
 */
public record KeyFilter(int column, long[] values) {
    public boolean contains(long value) {
        return Arrays.binarySearch(values, value) >= 0;
    }

    /** The index of the first value that is at least the given one, or the number of values. */
    public int firstAtLeast(long value) {
        int index = Arrays.binarySearch(values, value);
        return index >= 0 ? index : -index - 1;
    }
}
