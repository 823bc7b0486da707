package io.kdb.sql.function;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.time.Interval;
import io.kdb.sql.time.Nanos;
import io.kdb.store.column.DataType;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code extract} can take from a time or an interval. Seconds and their parts have a fraction, as in PostgreSQL. */
enum TimeField {
    MILLENNIUM,
    CENTURY,
    DECADE,
    YEAR,
    ISOYEAR,
    QUARTER,
    MONTH,
    WEEK,
    DAY,
    DOY,
    DOW,
    ISODOW,
    HOUR,
    MINUTE,
    SECOND,
    MILLISECOND,
    MICROSECOND,
    NANOSECOND,
    EPOCH;

    /** A field by its name, which may be in the plural. */
    static TimeField named(String name) {
        for (TimeField field : values()) {
            if (name.equalsIgnoreCase(field.name()) || name.equalsIgnoreCase(field.name() + "s")) {
                return field;
            }
        }
        throw Failures.invalidArgument("unknown field '" + name + "' (the fields are "
                + Stream.of(values()).map(TimeField::lowerCase).collect(Collectors.joining(", ")) + ")");
    }

    /** The field that the first argument of a bound {@code extract} names. */
    static TimeField namedBy(Expr name) {
        return named(String.valueOf(((Literal) name).value()));
    }

    Expr ofTime(CallSite site) {
        return switch (this) {
            case EPOCH -> site.kernel(DataType.DOUBLE, EpochSeconds::kernel);
            case SECOND, MILLISECOND, MICROSECOND ->
                site.rows(DataType.DOUBLE, row -> ofMinute(Math.floorMod(row.integer(1), Nanos.MINUTE)));
            default -> site.zonedKernel(DataType.LONG, () -> new CalendarKernel(site.zone(), unitNanos(), this::of));
        };
    }

    Expr ofInterval(CallSite site) {
        return switch (this) {
            case EPOCH -> site.rows(DataType.DOUBLE, row -> seconds(row.interval(1)));
            case SECOND, MILLISECOND, MICROSECOND ->
                site.rows(DataType.DOUBLE, row -> ofMinute(row.interval(1).nanos() % Nanos.MINUTE));
            default -> site.rows(DataType.LONG, row -> of(row.interval(1)));
        };
    }

    /** The field of a reading of the clock, without any fraction. */
    long of(LocalDate date, long nanosOfDay) {
        return switch (this) {
            case MILLENNIUM -> Math.ceilDiv(date.getYear(), 1000);
            case CENTURY -> Math.ceilDiv(date.getYear(), 100);
            case DECADE -> date.getYear() / 10;
            case YEAR -> date.getYear();
            case ISOYEAR -> date.get(IsoFields.WEEK_BASED_YEAR);
            case QUARTER -> Math.ceilDiv(date.getMonthValue(), 3);
            case MONTH -> date.getMonthValue();
            case WEEK -> date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
            case DAY -> date.getDayOfMonth();
            case DOY -> date.getDayOfYear();
            case DOW -> date.getDayOfWeek().getValue() % 7;
            case ISODOW -> date.getDayOfWeek().getValue();
            default -> ofClock(nanosOfDay);
        };
    }

    /** The parts of a date within which the field, without its fraction, has one value. */
    long unitNanos() {
        return switch (this) {
            case HOUR -> Nanos.HOUR;
            case MINUTE -> Nanos.MINUTE;
            case SECOND -> Nanos.SECOND;
            case MILLISECOND, MICROSECOND, NANOSECOND, EPOCH -> 1;
            default -> Nanos.DAY;
        };
    }

    private long of(Interval interval) {
        return switch (this) {
            case MILLENNIUM -> interval.months() / 12_000;
            case CENTURY -> interval.months() / 1_200;
            case DECADE -> interval.months() / 120;
            case YEAR -> interval.months() / 12;
            case MONTH -> interval.months() % 12;
            case DAY -> interval.days();
            default -> ofClock(interval.nanos());
        };
    }

    private long ofClock(long nanos) {
        return switch (this) {
            case HOUR -> nanos / Nanos.HOUR;
            case MINUTE -> nanos / Nanos.MINUTE % 60;
            case SECOND -> nanos / Nanos.SECOND % 60;
            case NANOSECOND -> nanos % Nanos.MINUTE;
            default -> throw Failures.invalidArgument("an interval has no field '" + lowerCase() + "'");
        };
    }

    private double ofMinute(long nanos) {
        return (double) nanos
                / (double)
                        (this == SECOND ? Nanos.SECOND : this == MILLISECOND ? Nanos.MILLISECOND : Nanos.MICROSECOND);
    }

    private static double seconds(Interval interval) {
        int years = interval.months() / 12;
        double days = years * 365.25 + interval.months() % 12 * 30.0 + interval.days();
        return days * 86_400 + EpochSeconds.of(interval.nanos());
    }

    private String lowerCase() {
        return name().toLowerCase(Locale.ROOT);
    }
}
