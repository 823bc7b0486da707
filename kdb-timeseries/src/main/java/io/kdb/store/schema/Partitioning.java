package io.kdb.store.schema;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/**
 * How a table's clock is cut into partitions: in UTC, with weeks from Monday. Bounds that a long cannot hold saturate,
 * so the first partition starts at {@link Long#MIN_VALUE}, and the last also holds {@link Long#MAX_VALUE} itself.
 */
public enum Partitioning {
    HOUR,
    DAY,
    WEEK,
    MONTH,
    YEAR,
    /** For plain tables, whose clock is the arrival number. It is cut every 2^20. */
    NONE;

    private static final long HOUR_NANOS = TimeUnit.HOURS.toNanos(1);
    private static final long DAY_NANOS = TimeUnit.DAYS.toNanos(1);
    private static final long PLAIN_ROWS = 1 << 20;
    private static final int WEEK_DAYS = 7;
    /** Day 0 was a Thursday. */
    private static final int FIRST_MONDAY = 4;

    /** The start of the partition that holds a time. */
    public long floor(long time) {
        return start(time, 0);
    }

    /** The start of the partition after the one that holds a time. */
    public long next(long time) {
        return start(time, 1);
    }

    /** What a user calls the partition with a start: {@code 2026-08-01T10}, {@code 2026-W31} and the like. */
    public String nameOf(long start) {
        LocalDateTime time = LocalDateTime.ofInstant(Instant.EPOCH.plusNanos(start), ZoneOffset.UTC);
        return switch (this) {
            case HOUR -> time.format(DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH", Locale.ROOT));
            case DAY, NONE -> time.toLocalDate().toString();
            case WEEK -> time.format(DateTimeFormatter.ISO_WEEK_DATE).substring(0, "2026-W01".length());
            case MONTH -> time.format(DateTimeFormatter.ofPattern("uuuu-MM", Locale.ROOT));
            case YEAR -> Integer.toString(time.getYear());
        };
    }

    private long start(long time, int later) {
        long day = Math.floorDiv(time, DAY_NANOS);
        return switch (this) {
            case HOUR -> times(Math.floorDiv(time, HOUR_NANOS) + later, HOUR_NANOS);
            case DAY -> times(day + later, DAY_NANOS);
            case WEEK ->
                times(day - Math.floorMod(day - FIRST_MONDAY, WEEK_DAYS) + (long) later * WEEK_DAYS, DAY_NANOS);
            case MONTH -> midnight(LocalDate.ofEpochDay(day).withDayOfMonth(1).plusMonths(later));
            case YEAR -> midnight(LocalDate.ofEpochDay(day).withDayOfYear(1).plusYears(later));
            case NONE -> times(Math.floorDiv(time, PLAIN_ROWS) + later, PLAIN_ROWS);
        };
    }

    private static long midnight(LocalDate date) {
        return times(date.toEpochDay(), DAY_NANOS);
    }

    private static long times(long count, long unit) {
        if (count > Long.MAX_VALUE / unit) {
            return Long.MAX_VALUE;
        }
        return count < Long.MIN_VALUE / unit ? Long.MIN_VALUE : count * unit;
    }
}
