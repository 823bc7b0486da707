package io.kdb.api;

/** The type of a column, and the class of its values in {@link Result#getObject}. A later release may add types. */
public enum ColumnType {
    /** Boolean. */
    BOOLEAN,
    /** Integer. */
    INT,
    /** Long. */
    LONG,
    /** Double. */
    DOUBLE,
    /** BigDecimal. */
    DECIMAL,
    /** String. */
    STRING,
    /** String, stored as a code of a dictionary. */
    SYMBOL,
    /** Instant. */
    TIMESTAMP,
    /** LocalDate. */
    DATE,
    /** String, such as {@code 1 month 2 days}. */
    INTERVAL,
    /** List, whose elements have the class of their own type and may be null. */
    ARRAY;

    public boolean isNumber() {
        return this == INT || this == LONG || this == DOUBLE || this == DECIMAL;
    }
}
