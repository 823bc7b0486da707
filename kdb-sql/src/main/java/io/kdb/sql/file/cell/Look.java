package io.kdb.sql.file.cell;

/** What a cell seems to hold. */
public enum Look {
    EMPTY,
    /** A word such as NA: no value among numbers, but a value among texts. */
    MISSING,
    BOOLEAN,
    NUMBER,
    /** Infinity, or what was meant for a number and is none, such as {@code #DIV/0!} or {@code 1.5 kg}. */
    ODD_NUMBER,
    TIME,
    /** A time of day with no date. */
    CLOCK,
    TEXT;

    /** Whether it is what the name of a column hardly is. */
    public boolean isValue() {
        return this != EMPTY && this != MISSING && this != TEXT;
    }
}
