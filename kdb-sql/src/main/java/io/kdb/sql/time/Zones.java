package io.kdb.sql.time;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRulesProvider;
import java.util.Locale;
import java.util.Set;

/** Time zones: their names, and the step from a clock's reading to an instant. */
public final class Zones {
    private Zones() {}

    /** A zone by its name in any case, or an offset east of Greenwich. Every name of UTC gives {@link ZoneOffset#UTC}. */
    public static ZoneId parse(String name) {
        Set<String> names = ZoneRulesProvider.getAvailableZoneIds();
        String known = names.contains(name)
                ? name
                : names.stream().filter(name::equalsIgnoreCase).findAny().orElse(name.toUpperCase(Locale.ROOT));
        try {
            return ZoneId.of(known, ZoneId.SHORT_IDS).normalized();
        } catch (DateTimeException e) {
            throw new SqlException(
                            SqlState.INVALID_PARAMETER_VALUE,
                            "unknown time zone '" + name + "' (use a name like 'America/New_York', or '+05:45')")
                    .causedBy(e);
        }
    }

    public static boolean isUtc(ZoneId zone) {
        return zone.normalized().equals(ZoneOffset.UTC);
    }

    /** As in PostgreSQL, a reading that the clocks skip moves forward, and one that they repeat is the later one. */
    public static Instant resolve(LocalDateTime local, ZoneId zone) {
        return local.atZone(zone).withLaterOffsetAtOverlap().toInstant();
    }

    /** The first instant at which a zone's clocks show {@code local} or later. */
    public static Instant firstReaching(LocalDateTime local, ZoneId zone) {
        ZoneOffsetTransition change = zone.getRules().getTransition(local);
        return change != null && change.isGap()
                ? change.getInstant()
                : local.atZone(zone).toInstant();
    }

    /** The times around a given one during which a zone's clocks are not changed. */
    public static Period steadyAround(long time, ZoneId zone) {
        Instant instant = Nanos.toInstant(time);
        ZoneOffsetTransition before = zone.getRules().previousTransition(instant.plusNanos(1));
        ZoneOffsetTransition after = zone.getRules().nextTransition(instant);
        return new Period(
                before == null ? Long.MIN_VALUE : Nanos.saturated(before.getInstant()),
                after == null
                        ? Long.MAX_VALUE
                        : Nanos.saturated(after.getInstant().minusNanos(1)));
    }

    /** How far a zone's clocks are ahead of UTC at a time. */
    public static long offsetNanos(long time, ZoneId zone) {
        return zone.getRules().getOffset(Nanos.toInstant(time)).getTotalSeconds() * Nanos.SECOND;
    }
}
