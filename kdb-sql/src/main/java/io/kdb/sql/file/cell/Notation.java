package io.kdb.sql.file.cell;

import java.time.ZoneId;

/** What a cell cannot say about itself, and its column must. */
public record Notation(Numbers numbers, Times times) {
    /**
     * How numbers are written.
     *
     * @param unit the currency or the percent sign that they may carry, or nothing
     * @param scaled whether they may end in K, M or B
     */
    public record Numbers(DecimalMark mark, String unit, boolean scaled) {}

    /**
     * How times are written.
     *
     * @param zone the zone of a time without an offset
     */
    public record Times(ZoneId zone, TimeForm form, DateOrder order) {}
}
