package io.kdb.sql.file.cell;

/**
 * A column of a file that has the time of day for another's dates.
 *
 * @param digits 4 if a bare number is hhmm, 6 if it is hhmmss, and 0 if the clocks have colons
 */
public record ClockColumn(int column, int digits) {}
