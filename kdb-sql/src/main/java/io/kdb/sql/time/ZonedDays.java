package io.kdb.sql.time;

import java.time.ZoneId;
import java.time.ZoneOffset;

/**
 * Buckets of a day or more on a zone's calendar. Each starts when the clocks first reach its start, so a day may have 23
 * or 25 hours but never comes twice.
 *
 * @param local the buckets of the clocks' readings
 */
record ZonedDays(Buckets local, ZoneId zone) implements Buckets {
    @Override
    public long floor(long time) {
        return instantOf(local.floor(highestReading(time)));
    }

    @Override
    public long next(long time) {
        return instantOf(local.next(highestReading(time)));
    }

    @Override
    public long typicalNanos() {
        return local.typicalNanos();
    }

    @Override
    public boolean isUtc() {
        return false;
    }

    /** A reading in the latest bucket that the clocks have reached, even if they were set back out of it since. */
    private long highestReading(long time) {
        long reading = Nanos.saturatedAdd(time, Zones.offsetNanos(time, zone));
        long next = local.next(reading);
        long reached = instantOf(next);
        return reached <= time && reached != Long.MAX_VALUE ? next : reading;
    }

    private long instantOf(long reading) {
        if (reading == Long.MIN_VALUE || reading == Long.MAX_VALUE) {
            return reading;
        }
        return Nanos.saturated(Zones.firstReaching(Nanos.toLocal(reading, ZoneOffset.UTC), zone));
    }

    @Override
    public String toString() {
        return local + " in " + zone;
    }
}
