package io.kdb.api;

/** How a Parquet file holds timestamps, which in KDB have nanoseconds. */
public enum ExportTimes {
    /** As microseconds, which every reader takes. A time with finer digits fails the export. */
    MICROS,
    /** As nanoseconds, which Spark refuses by default. */
    NANOS,
    /** As microseconds, with finer digits dropped towards the past. */
    TRUNCATE
}
