package io.kdb.sql.time;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;

/** Times as nanoseconds since 1970: the lengths of units, arithmetic at the ends of the range, and calendar forms. */
public final class Nanos {
    public static final long MICROSECOND = 1_000;
    public static final long MILLISECOND = 1_000_000;
    public static final long SECOND = 1_000_000_000;
    public static final long MINUTE = 60 * SECOND;
    public static final long HOUR = 60 * MINUTE;
    public static final long DAY = 24 * HOUR;
    public static final long WEEK = 7 * DAY;

    private static final Instant FIRST = toInstant(Long.MIN_VALUE);
    private static final Instant LAST = toInstant(Long.MAX_VALUE);

    private Nanos() {}

    /** The sum, or the end of the range that it passes. */
    public static long saturatedAdd(long time, long span) {
        long sum = time + span;
        boolean overflow = ((time ^ sum) & (span ^ sum)) < 0;
        return overflow ? (time < 0 ? Long.MIN_VALUE : Long.MAX_VALUE) : sum;
    }

    public static Instant toInstant(long time) {
        return Instant.ofEpochSecond(0, time);
    }

    /** What the clocks of a zone show at a time. */
    public static LocalDateTime toLocal(long time, ZoneId zone) {
        return LocalDateTime.ofInstant(toInstant(time), zone);
    }

    public static boolean fits(Instant instant) {
        return !instant.isBefore(FIRST) && !instant.isAfter(LAST);
    }

    /** An instant as a time, or the end of the range that it lies beyond. */
    public static long saturated(Instant instant) {
        if (!fits(instant)) {
            return instant.isBefore(FIRST) ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
        // In the range's first second the product wraps, and the sum wraps back.
        return instant.getEpochSecond() * SECOND + instant.getNano();
    }

    /** An instant as a time; an error if it is out of range. */
    public static long of(Instant instant) {
        if (!fits(instant)) {
            throw outOfRange(instant.toString());
        }
        return saturated(instant);
    }

    /** The time at which a zone's clocks show {@code local}, as {@link Zones#resolve} finds it. */
    public static long of(LocalDateTime local, ZoneId zone) {
        return of(Zones.resolve(local, zone));
    }

    public static SqlException outOfRange(String what) {
        return new SqlException(
                SqlState.DATETIME_FIELD_OVERFLOW,
                "timestamp out of range: " + what + " is not between 1677-09-21 and 2262-04-11");
    }
}
