package io.kdb.sql.columnar;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.time.Timestamps;
import java.util.Locale;

/** How a file holds KDB's times, which have nanoseconds. */
public enum Times {
    /** As microseconds. A time with finer digits is an error. */
    MICROS,
    NANOS,
    /** As microseconds, rounded towards the past. */
    TRUNCATE;

    public static Times named(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "micros" -> MICROS;
            case "nanos" -> NANOS;
            case "truncate" -> TRUNCATE;
            default ->
                throw new SqlException(
                        SqlState.INVALID_PARAMETER_VALUE, "times is micros, nanos or truncate, not '" + name + "'");
        };
    }

    /** A time of the named column, in the file's unit. */
    public long convert(long nanos, String column) {
        if (this == NANOS) {
            return nanos;
        }
        long micros = Math.floorDiv(nanos, Nanos.MICROSECOND);
        if (this == MICROS && micros * Nanos.MICROSECOND != nanos) {
            throw new SqlException(
                    SqlState.DATETIME_FIELD_OVERFLOW,
                    "column '" + column + "' has the time " + Timestamps.format(nanos) + ", which is finer than a"
                            + " microsecond; set the option 'times' to nanos to keep every digit (Spark refuses such"
                            + " a file by default), or to truncate to drop the last three");
        }
        return micros;
    }

    /** A date of the named column, in the 32 bits that both formats have for it. */
    public static int convertDate(long days, String column) {
        if ((int) days != days) {
            throw new SqlException(
                    SqlState.DATETIME_FIELD_OVERFLOW,
                    "column '" + column + "' has the date " + Timestamps.formatDate(days)
                            + ", which is out of the format's range; cast the column to STRING");
        }
        return (int) days;
    }
}
