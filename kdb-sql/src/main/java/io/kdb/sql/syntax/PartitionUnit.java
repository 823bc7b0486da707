package io.kdb.sql.syntax;

/** The stretch of time in one partition. */
public enum PartitionUnit {
    HOUR,
    DAY,
    WEEK,
    MONTH,
    YEAR
}
