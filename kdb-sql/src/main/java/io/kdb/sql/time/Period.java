package io.kdb.sql.time;

import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;

/** The times from one to another, both included. It is empty where {@code from > to}. */
public record Period(long from, long to) {
    private static final Period EMPTY = new Period(Long.MAX_VALUE, Long.MIN_VALUE);

    /**
     * The whole year, month, day, hour, minute or second that a text names, or with {@code ;90m} after it, that long
     * from its start. What lies outside the range of timestamps is left out.
     */
    public static Period parse(String text, ZoneId sessionZone) {
        int semicolon = text.indexOf(';');
        TimeText time = Timestamps.read(semicolon < 0 ? text : text.substring(0, semicolon), "period");
        ZoneId zone = time.zoneOr(sessionZone);
        Instant start = Zones.firstReaching(time.local(), zone);
        Instant end = semicolon < 0
                ? endOf(time, start, zone)
                : Interval.parse(text.substring(semicolon + 1)).addTo(start, zone);
        return end.isBefore(start) ? between(end, start) : between(start, end);
    }

    /** A minute that the clocks repeat is its first occurrence, since a period has no holes. */
    private static Instant endOf(TimeText time, Instant start, ZoneId zone) {
        Instant end = Zones.firstReaching(time.local().plus(1, time.precision()), zone);
        Instant elapsed = start.plus(time.precision().getDuration());
        return time.precision().compareTo(ChronoUnit.HOURS) < 0 && elapsed.isBefore(end) ? elapsed : end;
    }

    private static Period between(Instant start, Instant end) {
        Instant last = end.minusNanos(1);
        long from = Nanos.saturated(start);
        long to = Nanos.saturated(last);
        boolean outside = from == to && !Nanos.fits(start) && !Nanos.fits(last);
        return outside || from > to ? EMPTY : new Period(from, to);
    }
}
