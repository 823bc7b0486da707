package io.kdb.sql.view.schedule;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.syntax.Schedule;
import io.kdb.sql.syntax.Span;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.time.Calendars;
import io.kdb.sql.time.Interval;
import io.kdb.sql.time.Nanos;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The times that a schedule names, in nanoseconds since 1970. */
public final class Timetable {
    static final long NEVER = Long.MAX_VALUE;

    private static final long LONGEST_INTERVAL = 100 * 366 * Nanos.DAY;

    private final Schedule.Timing timing;
    private final long intervalNanos;
    private final long spreadNanos;

    /** Refuses a schedule whose spans do not fit together. */
    public Timetable(Schedule schedule) {
        timing = schedule.timing();
        intervalNanos = switch (timing) {
            case Schedule.Every every -> interval(every.interval());
            case Schedule.After after -> interval(after.interval());
            case Schedule.Manual _ -> 0;
        };
        if (timing instanceof Schedule.Every(Span _, Span offset) && nanos(offset) >= intervalNanos) {
            throw invalid(offset, "OFFSET must be shorter than the interval");
        }
        spreadNanos = nanos(schedule.spread());
        if (schedule.spread() instanceof Span spread && spreadNanos > intervalNanos) {
            throw invalid(spread, "RANDOMIZE FOR cannot be longer than the interval");
        }
    }

    /** When a refresh is due after one that ran from {@code start} to {@code finish}, or {@link #NEVER}. */
    long next(long start, long finish) {
        return switch (timing) {
            case Schedule.Every every -> periods(every).next(start);
            case Schedule.After after ->
                Nanos.saturated(length(after.interval()).addTo(Nanos.toInstant(finish), ZoneOffset.UTC));
            case Schedule.Manual _ -> NEVER;
        };
    }

    boolean hasTimesOf(Timetable other) {
        return intervalNanos == other.intervalNanos
                && spreadNanos == other.spreadNanos
                && next(1, 1) == other.next(1, 1)
                && timing.getClass() == other.timing.getClass();
    }

    /** About how far apart its refreshes are. */
    long intervalNanos() {
        return intervalNanos;
    }

    long randomDelayNanos() {
        return spreadNanos == 0 ? 0 : ThreadLocalRandom.current().nextLong(spreadNanos);
    }

    private static Buckets periods(Schedule.Every every) {
        Buckets plain = Calendars.utc(every.interval().count(), every.interval().unit());
        if (every.offset() == null) {
            return plain;
        }
        LocalDateTime origin = length(every.offset()).addTo(Nanos.toLocal(plain.floor(0), ZoneOffset.UTC));
        return Calendars.of(length(every.interval()), origin, ZoneOffset.UTC);
    }

    private static long interval(Span span) {
        long nanos = nanos(span);
        if (nanos < Nanos.SECOND || nanos > LONGEST_INTERVAL) {
            throw invalid(span, "the interval of a schedule must be between 1 second and 100 years");
        }
        return nanos;
    }

    /** Months count with their mean length. */
    private static long nanos(@Nullable Span span) {
        return span == null
                ? 0
                : (long) (span.count() * (double) Calendars.utc(1, span.unit()).typicalNanos());
    }

    private static Interval length(Span span) {
        return Interval.of(span.unit()).times(span.count());
    }

    private static SqlException invalid(Span span, String rule) {
        return new SqlException(SqlState.INVALID_PARAMETER_VALUE, span.at(), rule + ", but is " + span.inWords());
    }
}
