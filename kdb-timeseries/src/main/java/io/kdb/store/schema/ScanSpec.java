package io.kdb.store.schema;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a scan reads. The bounds on the clock column are inclusive and applied exactly. The keys and ranges are hints:
 * the scan may return other rows too, so the caller checks them again.
 *
 * @param columns indexes into the schema, or {@link #ARRIVAL}; may be empty
 */
public record ScanSpec(
        int[] columns, long from, long to, @Nullable KeyFilter keys, List<ValueRange> ranges) {
    /** The hidden column of arrival numbers. */
    public static final int ARRIVAL = -2;

    /** Every row of some columns. */
    public static ScanSpec all(int... columns) {
        return new ScanSpec(columns, Long.MIN_VALUE, Long.MAX_VALUE, null, List.of());
    }

    /** The same scan, between other bounds on the clock. */
    public ScanSpec between(long newFrom, long newTo) {
        return new ScanSpec(columns, newFrom, newTo, keys, ranges);
    }

    /** The same scan, for other keys. */
    public ScanSpec withKeys(@Nullable KeyFilter newKeys) {
        return new ScanSpec(columns, from, to, newKeys, ranges);
    }
}
