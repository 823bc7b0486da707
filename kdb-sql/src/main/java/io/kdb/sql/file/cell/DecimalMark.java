package io.kdb.sql.file.cell;

/** What sets off the fraction in a column's numbers. The other of point and comma groups thousands. */
public enum DecimalMark {
    POINT,
    COMMA,
    /** Nothing shows which, so 1,234 cannot be read; but 1.234 is what it usually is. */
    LIKELY_POINT,
    /** Neither 1,234 nor 1.234 can be read. */
    UNKNOWN
}
