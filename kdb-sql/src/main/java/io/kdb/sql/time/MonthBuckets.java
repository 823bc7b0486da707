package io.kdb.sql.time;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;

/** Buckets that start a whole number of times {@code months} before or after an origin, on the UTC calendar. */
record MonthBuckets(int months, LocalDateTime origin) implements Buckets {
    static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();

    private static final long MEAN_MONTH_NANOS = ChronoUnit.MONTHS.getDuration().toNanos();

    @Override
    public long floor(long time) {
        return start(index(time));
    }

    @Override
    public long next(long time) {
        return start(index(time) + 1);
    }

    @Override
    public long typicalNanos() {
        return months > Long.MAX_VALUE / MEAN_MONTH_NANOS ? Long.MAX_VALUE : months * MEAN_MONTH_NANOS;
    }

    @Override
    public boolean isUtc() {
        return true;
    }

    private long index(long time) {
        LocalDateTime local = Nanos.toLocal(time, ZoneOffset.UTC);
        long apart = local.getLong(ChronoField.PROLEPTIC_MONTH) - origin.getLong(ChronoField.PROLEPTIC_MONTH);
        long index = Math.floorDiv(apart, months);
        return origin.plusMonths(index * months).isAfter(local) ? index - 1 : index;
    }

    private long start(long index) {
        return Nanos.saturated(origin.plusMonths(index * months).toInstant(ZoneOffset.UTC));
    }

    @Override
    public String toString() {
        String width = months % 12 == 0 ? months / 12 + "y" : months + "M";
        return origin.equals(EPOCH) ? width : width + " from " + origin;
    }
}
