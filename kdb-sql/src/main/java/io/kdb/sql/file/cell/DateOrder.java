package io.kdb.sql.file.cell;

/** How a column means a date such as 01/02/2026. */
public enum DateOrder {
    DAY_FIRST,
    MONTH_FIRST,
    UNKNOWN
}
