package io.kdb.sql.view.definition;

import io.kdb.sql.time.Interval;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.window.Frame;

/**
 * How far back the windows of a view read. A row depends on nothing that is both more than {@code rows} rows of its key
 * and more than {@code nanos} before it.
 */
public record Reach(long rows, long nanos) {
    public static final Reach NONE = new Reach(0, 0);

    /** That of a frame which is not unbounded before. */
    public static Reach of(Frame frame) {
        return switch (frame) {
            case Frame.Rows rows -> new Reach(Math.max(0, -rows.start()), 0);
            case Frame.Range(Frame.Edge.Offset start, var _) ->
                new Reach(
                        0,
                        start.distance() instanceof Interval span
                                ? longest(span)
                                : ofDays(((Number) start.distance()).longValue()));
            case Frame.Range _ -> NONE;
        };
    }

    /** What covers both. */
    public Reach max(Reach other) {
        return new Reach(Math.max(rows, other.rows), Math.max(nanos, other.nanos));
    }

    Reach longerBy(long extraNanos) {
        return new Reach(rows, Nanos.saturatedAdd(nanos, extraNanos));
    }

    /** The first time that is within reach of a time, whatever the rows between. */
    public long before(long time) {
        return Nanos.saturatedAdd(time, -nanos);
    }

    /** The last time that has a time within its reach, whatever the rows between. */
    public long after(long time) {
        return Nanos.saturatedAdd(time, nanos);
    }

    /** About how much time it covers where a key has a row every {@code gapNanos}. */
    public long width(double gapNanos) {
        return (long) Math.max(nanos + gapNanos, gapNanos * (rows + 1));
    }

    /** The most that an interval can last on the UTC calendar. */
    static long longest(Interval span) {
        long days = 31L * span.months() + span.days();
        return Nanos.saturatedAdd(ofDays(days), span.nanos());
    }

    static long ofDays(long days) {
        return days > Long.MAX_VALUE / Nanos.DAY ? Long.MAX_VALUE : days * Nanos.DAY;
    }
}
