package io.kdb.sql.function;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.time.Interval;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.time.Zones;
import io.kdb.store.column.DataType;
import io.kdb.store.column.Values;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The values that a call's argument may have, if its result is to lie in a range. It may hold more than those: a calendar
 * does not quite keep the order of times, as clocks are set back and months differ in length. Both ends are included, and
 * the least and the greatest long leave an end open.
 */
public record Preimage(Expr argument, long low, long high) {
    /** Every time lies within so many days of 1970, and a bound beyond them is as good as any other. */
    private static final long FARTHEST_DAY = 110_000;

    private static final int FARTHEST_YEAR = 3000;

    /** Null unless the expression is a function of a date or a time that roughly keeps their order. */
    public static @Nullable Preimage of(Expr expr, long low, long high) {
        if (!(expr instanceof Expr.Call call && call.operation() instanceof Builtin builtin)) {
            return null;
        }
        ZoneId zone = builtin.zone();
        Expr first =
                call.arguments().isEmpty() ? Literal.NULL : call.arguments().getFirst();
        Expr last = call.arguments().isEmpty() ? Literal.NULL : call.arguments().getLast();
        boolean ofTime = last.type().equals(DataType.TIMESTAMP);
        Preimage result = new Preimage(last, low, high);
        return switch (builtin.name()) {
            case Casts.NAME -> result.ofCast(call.type(), zone);
            case "year" -> result.ofYears(zone);
            case "extract" -> ofTime ? result.ofField(TimeField.namedBy(first), zone) : null;
            case "timezone" ->
                first instanceof Literal(String name, var _) ? result.ofClocks(Zones.parse(name), zone) : null;
            case "+", "-" ->
                last instanceof Literal(Interval span, var _) && call.type().equals(DataType.TIMESTAMP)
                        ? new Preimage(first, low, high)
                                .ofMove(span, builtin.name().equals("+") ? 1 : -1, zone)
                        : null;
            default -> null;
        };
    }

    private @Nullable Preimage ofCast(DataType to, ZoneId zone) {
        if (argument.type().isInteger() && to.isInteger()) {
            return this;
        }
        if (argument.type().equals(DataType.TIMESTAMP) && to.equals(DataType.DATE)) {
            return ofPeriods(LocalDate::ofEpochDay, FARTHEST_DAY, zone);
        }
        if (argument.type().equals(DataType.DATE) && to.equals(DataType.TIMESTAMP)) {
            long firstDay = Nanos.toLocal(low, zone).toLocalDate().toEpochDay();
            long lastDay = Nanos.toLocal(high, zone).toLocalDate().toEpochDay();
            boolean startsEarlier = Conversions.startOfDay(firstDay, zone).isBefore(Nanos.toInstant(low));
            boolean nextHasBegun = !Conversions.startOfDay(lastDay + 1, zone).isAfter(Nanos.toInstant(high));
            return between(startsEarlier ? firstDay + 1 : firstDay, nextHasBegun ? lastDay + 1 : lastDay);
        }
        return null;
    }

    private @Nullable Preimage ofField(TimeField field, ZoneId zone) {
        return switch (field) {
            case YEAR -> ofYears(zone);
            case EPOCH -> ofEpoch();
            default -> null;
        };
    }

    /** Many times round to one double, so the ends are searched for. */
    private Preimage ofEpoch() {
        long first = firstTime(time -> Values.orderedBits(EpochSeconds.of(time)) >= low);
        long beyond = firstTime(time -> Values.orderedBits(EpochSeconds.of(time)) > high);
        return between(first, beyond == Long.MAX_VALUE ? beyond : Nanos.saturatedAdd(beyond, -1));
    }

    private Preimage ofYears(ZoneId zone) {
        return ofPeriods(year -> LocalDate.of((int) year, 1, 1), FARTHEST_YEAR, zone);
    }

    /** The result is the number of a period on a zone's calendar. */
    private Preimage ofPeriods(LongFunction<LocalDate> startOf, long farthest, ZoneId zone) {
        LocalDateTime start =
                startOf.apply(Math.clamp(low, -farthest, farthest)).atStartOfDay();
        LocalDateTime end =
                startOf.apply(Math.clamp(high, -farthest, farthest) + 1).atStartOfDay();
        return reading(start, end.minusNanos(1), zone);
    }

    /** The result reads in the session's zone as the argument does in another. */
    private Preimage ofClocks(ZoneId named, ZoneId session) {
        long slack = slack(session);
        return reading(
                Nanos.toLocal(low, session).minusNanos(slack),
                Nanos.toLocal(high, session).plusNanos(slack),
                named);
    }

    /** A month moves a time by 28 to 31 days. */
    private Preimage ofMove(Interval span, int sign, ZoneId zone) {
        long months = (long) sign * span.months();
        long days = (long) sign * span.days();
        long fewest = days + Math.min(28 * months, 31 * months);
        long most = days + Math.max(28 * months, 31 * months);
        long slack = slack(zone);
        return between(
                Nanos.saturated(back(low, most, span.nanos(), sign).minusNanos(slack)),
                Nanos.saturated(back(high, fewest, span.nanos(), sign).plusNanos(slack)));
    }

    private static Instant back(long time, long days, long nanos, int sign) {
        Instant moved = Nanos.toInstant(time).minus(days, ChronoUnit.DAYS);
        return sign > 0 ? moved.minusNanos(nanos) : moved.plusNanos(nanos);
    }

    /** The times at which a zone's clocks show anything from one reading to another. */
    private Preimage reading(LocalDateTime first, LocalDateTime last, ZoneId zone) {
        return between(Nanos.saturated(Zones.firstReaching(first, zone)), Nanos.saturated(Zones.resolve(last, zone)));
    }

    /** The new ends, where this range has any. */
    private Preimage between(long first, long last) {
        return new Preimage(argument, low == Long.MIN_VALUE ? low : first, high == Long.MAX_VALUE ? high : last);
    }

    /** How far a zone's clocks can be changed. Some have crossed the date line. */
    private static long slack(ZoneId zone) {
        return zone.getRules().isFixedOffset() ? 0 : Nanos.DAY + 2 * Nanos.HOUR;
    }

    /** The first time that passes a test which all later ones pass too, or the last of all times. */
    private static long firstTime(LongPredicate passes) {
        long first = Long.MIN_VALUE;
        long last = Long.MAX_VALUE;
        while (first < last) {
            long middle = first + ((last - first) >>> 1);
            if (passes.test(middle)) {
                last = middle;
            } else {
                first = middle + 1;
            }
        }
        return first;
    }
}
