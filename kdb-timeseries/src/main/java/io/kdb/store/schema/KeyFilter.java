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
}
