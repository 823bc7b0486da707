package io.kdb.sql.simulation;

import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Counts what has happened in some simulations, which shows that they reach what they are meant to. */
final class Tally {
    enum Event {
        DATABASES,
        POWER_CUTS,
        KILLS,
        CRASHES_IN_RECOVERY,
        FULL_DISKS,
        FAILED_SYNCS,
        REFUSED_WRITES,
        CLOCK_JUMPS,
        CLEAN_CLOSES,
        STEPS,
        OVERLAPPING_STEPS,
        CHECKPOINTS,
        COMPARISONS,
        UNACKNOWLEDGED_AND_KEPT,
        UNACKNOWLEDGED_AND_LOST
    }

    private final Map<Event, Long> counts = new EnumMap<>(Event.class);

    void add(Event event) {
        counts.merge(event, 1L, Long::sum);
    }

    long of(Event event) {
        return counts.getOrDefault(event, 0L);
    }

    long crashes() {
        return of(Event.POWER_CUTS) + of(Event.KILLS);
    }

    @Override
    public String toString() {
        return counts.keySet().stream()
                .map(event -> event.name().toLowerCase(Locale.ROOT).replace('_', ' ') + " " + of(event))
                .collect(Collectors.joining(", ", crashes() + " crashes: ", ""));
    }
}
