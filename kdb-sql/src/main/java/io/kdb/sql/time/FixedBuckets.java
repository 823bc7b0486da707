package io.kdb.sql.time;

import io.kdb.sql.syntax.Span.Unit;

/**
 * Buckets of one width on the UTC clock.
 *
 * @param phase the first start at or after 1970
 */
record FixedBuckets(long width, long phase) implements Buckets {
    @Override
    public long floor(long time) {
        return Nanos.saturatedAdd(time, -elapsed(time));
    }

    @Override
    public long next(long time) {
        return Nanos.saturatedAdd(time, width - elapsed(time));
    }

    @Override
    public long after(long start) {
        return Nanos.saturatedAdd(start, width);
    }

    @Override
    public long typicalNanos() {
        return width;
    }

    @Override
    public boolean isUtc() {
        return true;
    }

    private long elapsed(long time) {
        long elapsed = Math.floorMod(time, width) - phase;
        return elapsed < 0 ? elapsed + width : elapsed;
    }

    @Override
    public String toString() {
        return phase == 0 ? brief(width) : brief(width) + " offset " + brief(phase);
    }

    /** A length in the largest unit that divides it. */
    private static String brief(long nanos) {
        String text = "";
        for (Unit unit : Unit.values()) {
            Interval one = Interval.of(unit);
            if (one.months() == 0 && nanos % one.fixedNanos() == 0) {
                text = Long.toString(nanos / one.fixedNanos()) + unit.letter();
            }
        }
        return text;
    }
}
