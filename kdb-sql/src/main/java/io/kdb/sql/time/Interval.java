package io.kdb.sql.time;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.syntax.Span.Unit;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;

/**
 * A span of months, days and nanoseconds, kept apart because the first two vary in length. Intervals compare as though
 * a month had 30 days and a day 24 hours, so two that compare as the same need not be {@code equals}.
 */
public record Interval(int months, int days, long nanos) implements Comparable<Interval> {
    public static final Interval ZERO = new Interval(0, 0, 0);

    private static final int MONTH_DAYS = 30;

    /** Reads {@code 1 day 02:30:00}, {@code 1.5 hours ago}, {@code 90m} or {@code PT5M}. */
    public static Interval parse(String text) {
        return IntervalText.parse(text);
    }

    /** One of a unit. */
    public static Interval of(Unit unit) {
        return switch (unit) {
            case NANOSECOND -> ofNanos(1);
            case MICROSECOND -> ofNanos(Nanos.MICROSECOND);
            case MILLISECOND -> ofNanos(Nanos.MILLISECOND);
            case SECOND -> ofNanos(Nanos.SECOND);
            case MINUTE -> ofNanos(Nanos.MINUTE);
            case HOUR -> ofNanos(Nanos.HOUR);
            case DAY -> new Interval(0, 1, 0);
            case WEEK -> new Interval(0, 7, 0);
            case MONTH -> new Interval(1, 0, 0);
            case YEAR -> new Interval(12, 0, 0);
        };
    }

    /** One of the unit with this name or abbreviation. */
    public static Interval ofUnit(String name) {
        Interval unit = IntervalText.unit(name);
        if (unit == null) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "unknown unit of time '" + name + "' (use nanosecond, microsecond, millisecond, second, minute,"
                            + " hour, day, week, month, quarter, year, decade, century or millennium)");
        }
        return unit;
    }

    public static Interval ofNanos(long nanos) {
        return new Interval(0, 0, nanos);
    }

    /** The time that passes from {@code start} to {@code end}, in days of 24 hours and a rest of the same sign. */
    public static Interval between(long start, long end) {
        long days = end / Nanos.DAY - start / Nanos.DAY;
        long rest = end % Nanos.DAY - start % Nanos.DAY;
        days += rest / Nanos.DAY;
        rest %= Nanos.DAY;
        int borrowed = Long.signum(days) == -Long.signum(rest) ? Long.signum(days) : 0;
        return new Interval(0, (int) (days - borrowed), rest + borrowed * Nanos.DAY);
    }

    public Interval plus(Interval other) {
        try {
            return new Interval(
                    Math.addExact(months, other.months),
                    Math.addExact(days, other.days),
                    Math.addExact(nanos, other.nanos));
        } catch (ArithmeticException e) {
            throw outOfRange(e);
        }
    }

    public Interval times(long factor) {
        try {
            return new Interval(
                    Math.toIntExact(Math.multiplyExact(factor, months)),
                    Math.toIntExact(Math.multiplyExact(factor, days)),
                    Math.multiplyExact(factor, nanos));
        } catch (ArithmeticException e) {
            throw outOfRange(e);
        }
    }

    /** This times a fraction. What is left of a month becomes days, and what is left of a day becomes time. */
    public Interval times(BigDecimal numerator, BigDecimal denominator) {
        BigDecimal[] inMonths = numerator.multiply(BigDecimal.valueOf(months)).divideAndRemainder(denominator);
        BigDecimal[] inDays = carry(inMonths[1], MONTH_DAYS, numerator, days).divideAndRemainder(denominator);
        BigDecimal inNanos = carry(inDays[1], Nanos.DAY, numerator, nanos).divide(denominator, 0, RoundingMode.HALF_UP);
        try {
            return new Interval(inMonths[0].intValueExact(), inDays[0].intValueExact(), inNanos.longValueExact());
        } catch (ArithmeticException e) {
            throw outOfRange(e);
        }
    }

    /** Whether adding this in a zone always moves a time by {@link #fixedNanos}. */
    public boolean isFixed(ZoneId zone) {
        return months == 0 && (days == 0 || zone.getRules().isFixedOffset());
    }

    /** Whether {@link #fixedNanos} is sure to have a result. */
    public boolean fitsNanos() {
        return Math.abs(wholeDays()) < Long.MAX_VALUE / Nanos.DAY;
    }

    /** The length, with months of 30 days and days of 24 hours. */
    public long fixedNanos() {
        try {
            return Math.addExact(Math.multiplyExact(wholeDays(), Nanos.DAY), Math.floorMod(nanos, Nanos.DAY));
        } catch (ArithmeticException e) {
            throw outOfRange(e);
        }
    }

    /** Moves a time by months and days on a zone's calendar, and then by nanoseconds. */
    public long addTo(long time, ZoneId zone) {
        return Nanos.of(addTo(Nanos.toInstant(time), zone));
    }

    public Instant addTo(Instant start, ZoneId zone) {
        if (months == 0 && days == 0) {
            return start.plusNanos(nanos);
        }
        LocalDateTime moved = new Interval(months, days, 0).addTo(LocalDateTime.ofInstant(start, zone));
        return Zones.resolve(moved, zone).plusNanos(nanos);
    }

    public LocalDateTime addTo(LocalDateTime start) {
        return start.plusMonths(months).plusDays(days).plusNanos(nanos);
    }

    @Override
    public int compareTo(Interval other) {
        int byDays = Long.compare(wholeDays(), other.wholeDays());
        return byDays != 0
                ? byDays
                : Long.compare(Math.floorMod(nanos, Nanos.DAY), Math.floorMod(other.nanos, Nanos.DAY));
    }

    /** Whole days, with 30 to a month, and what is left of a day. */
    public record Length(long days, long nanos) {}

    /** An object that two intervals have in common, by {@code equals}, exactly if they compare as the same. */
    public Length length() {
        return new Length(wholeDays(), Math.floorMod(nanos, Nanos.DAY));
    }

    /** PostgreSQL's form: {@code 1 year 2 mons 3 days 04:05:06.5}. */
    @Override
    public String toString() {
        return IntervalText.format(this);
    }

    private long wholeDays() {
        return (long) months * MONTH_DAYS + days + Math.floorDiv(nanos, Nanos.DAY);
    }

    private static BigDecimal carry(BigDecimal rest, long restUnit, BigDecimal factor, long field) {
        return rest.multiply(BigDecimal.valueOf(restUnit)).add(factor.multiply(BigDecimal.valueOf(field)));
    }

    private static SqlException outOfRange(ArithmeticException cause) {
        return new SqlException(SqlState.DATETIME_FIELD_OVERFLOW, "interval out of range").causedBy(cause);
    }
}
