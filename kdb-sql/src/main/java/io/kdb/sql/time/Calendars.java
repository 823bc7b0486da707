package io.kdb.sql.time;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.syntax.Span.Unit;
import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** Makes {@link Buckets}. */
public final class Calendars {
    /** Each time in a bucket of its own. */
    public static final Buckets INSTANTS = utc(1, Unit.NANOSECOND);

    private Calendars() {}

    /** Buckets on the UTC clock, with weeks from Monday. */
    public static Buckets utc(long count, Unit unit) {
        return of(count, unit, DayOfWeek.MONDAY, ZoneOffset.UTC, 0);
    }

    /** Buckets counted from the start of 1970 (weeks: from its first {@code weekStart}), moved by an offset. */
    public static Buckets of(long count, Unit unit, DayOfWeek weekStart, ZoneId zone, long offsetNanos) {
        int days = unit == Unit.WEEK ? Math.floorMod(weekStart.getValue() - DayOfWeek.THURSDAY.getValue(), 7) : 0;
        return of(
                Interval.of(unit).times(count),
                MonthBuckets.EPOCH.plusDays(days).plusNanos(offsetNanos),
                zone);
    }

    /** Buckets of which one starts at the time {@code origin}. */
    public static Buckets from(long origin, long count, Unit unit, ZoneId zone) {
        return of(Interval.of(unit).times(count), Nanos.toLocal(origin, zone), zone);
    }

    /** Buckets of which one starts when the zone's clocks show {@code origin}. */
    public static Buckets of(Interval width, LocalDateTime origin, ZoneId zone) {
        Buckets local = onUtcClock(width, origin);
        if (Zones.isUtc(zone)) {
            return local;
        }
        return local.typicalNanos() < Nanos.DAY ? new ZonedHours(local, zone) : new ZonedDays(local, zone);
    }

    /** Whether every bucket of one division is whole buckets of another. False where only their edges can tell. */
    public static boolean alwaysNest(Buckets fine, Buckets coarse) {
        return fine.equals(coarse)
                || (fine instanceof FixedBuckets(long width, long phase)
                        && (width == 1
                                || (coarse instanceof FixedBuckets(long wider, long start)
                                        && wider % width == 0
                                        && start % width == phase)));
    }

    /** The text of WITH OFFSET, {@code [-]hh:mm}, in nanoseconds. */
    public static long parseOffset(String text) {
        if (!text.matches("[+-]?([01]?\\d|2[0-3]):[0-5]\\d")) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE, "'" + text + "' is not a valid offset (write it like '09:30')");
        }
        return Interval.parse(text).nanos();
    }

    private static Buckets onUtcClock(Interval width, LocalDateTime origin) {
        if (width.compareTo(Interval.ZERO) <= 0) {
            throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "a bucket's width must be more than zero");
        }
        if (width.months() == 0) {
            long nanos = width.fixedNanos();
            return new FixedBuckets(nanos, Math.floorMod(Nanos.of(origin, ZoneOffset.UTC), nanos));
        }
        if (width.days() != 0 || width.nanos() != 0) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE, "a bucket's width cannot mix months with days or time: " + width);
        }
        return new MonthBuckets(width.months(), nearEpoch(origin, width.months()));
    }

    /** One origin for all that give the same buckets. A day that some months lack has to stay where it is. */
    private static LocalDateTime nearEpoch(LocalDateTime origin, int months) {
        long apart = (origin.getYear() - 1970L) * 12 + origin.getMonthValue() - 1;
        return origin.getDayOfMonth() > 28 ? origin : origin.minusMonths(apart - Math.floorMod(apart, months));
    }
}
