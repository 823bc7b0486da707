package io.kdb.sql.time;

import java.time.ZoneId;

/**
 * Buckets shorter than a day on a zone's clock. One starts whenever the clocks show a start, so a repeated hour is two
 * buckets, and whenever they are set into another bucket.
 *
 * @param local the buckets of the clocks' readings
 */
record ZonedHours(Buckets local, ZoneId zone) implements Buckets {
    @Override
    public long floor(long time) {
        long start = instantOf(local.floor(reading(time)), time);
        long changed = Zones.steadyAround(time, zone).from();
        if (start > changed || changed == Long.MIN_VALUE) {
            return start;
        }
        return startsBucket(changed) ? changed : floor(changed - 1);
    }

    @Override
    public long next(long time) {
        long end = instantOf(local.next(reading(time)), time);
        long lastSteady = Zones.steadyAround(time, zone).to();
        if (end <= lastSteady) {
            return end;
        }
        long changed = lastSteady + 1;
        return startsBucket(changed) ? changed : next(changed);
    }

    @Override
    public long typicalNanos() {
        return local.typicalNanos();
    }

    @Override
    public boolean isUtc() {
        return false;
    }

    private boolean startsBucket(long changed) {
        long start = local.floor(reading(changed));
        return start == reading(changed) || start != local.floor(reading(changed - 1));
    }

    private long reading(long time) {
        return Nanos.saturatedAdd(time, Zones.offsetNanos(time, zone));
    }

    /** When the clocks would show a reading if they kept the offset that they have at {@code time}. */
    private long instantOf(long reading, long time) {
        boolean atEnd = reading == Long.MIN_VALUE || reading == Long.MAX_VALUE;
        return atEnd ? reading : Nanos.saturatedAdd(reading, -Zones.offsetNanos(time, zone));
    }

    @Override
    public String toString() {
        return local + " in " + zone;
    }
}
