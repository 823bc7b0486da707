package io.kdb.store.schema;

/**
 * Inclusive bounds on the values of a column that a scan's caller wants. NULL is never within them. For a DOUBLE column
 * they are {@link io.kdb.store.column.Values#orderedBits ordered bits}.
 */
public record ValueRange(int column, long low, long high) {}
