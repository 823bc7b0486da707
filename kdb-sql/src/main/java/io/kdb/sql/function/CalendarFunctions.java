package io.kdb.sql.function;

import static io.kdb.sql.function.Signature.ANY;
import static io.kdb.sql.function.Signature.takes;
import static io.kdb.sql.function.SqlFunction.function;
import static io.kdb.store.column.DataType.Kind.DATE;
import static io.kdb.store.column.DataType.Kind.DECIMAL;
import static io.kdb.store.column.DataType.Kind.DOUBLE;
import static io.kdb.store.column.DataType.Kind.INTERVAL;
import static io.kdb.store.column.DataType.Kind.LONG;
import static io.kdb.store.column.DataType.Kind.STRING;
import static io.kdb.store.column.DataType.Kind.TIMESTAMP;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.time.Interval;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.time.TimeFormat;
import io.kdb.sql.time.Timestamps;
import io.kdb.sql.time.Zones;
import io.kdb.store.column.DataType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Taking times apart, putting them together, and moving them between zones. */
final class CalendarFunctions {
    private static final int LONGEST_TEMPLATE = 1_000;

    static final List<SqlFunction> ALL = List.of(
            function(
                    "extract, date_part",
                    "A field of a time in the session's zone, or of an interval: year, month, day, dow, hour, epoch, ...",
                    takes(STRING, TIMESTAMP)
                            .shapedByText(ANY, site -> field(site).ofTime(site)),
                    takes(STRING, INTERVAL)
                            .shapedByText(ANY, site -> field(site).ofInterval(site))),
            part("year", "The year.", TimeField.YEAR),
            part("quarter", "The quarter, from 1 to 4.", TimeField.QUARTER),
            part("month", "The month, from 1 to 12.", TimeField.MONTH),
            part("week_of_year", "The ISO week, from 1 to 53.", TimeField.WEEK),
            part("day", "The day of the month.", TimeField.DAY),
            part("day_of_week", "The day of the week, from 1 for Monday to 7.", TimeField.ISODOW),
            part(
                    "days_in_month",
                    "The number of days in the time's month.",
                    Nanos.DAY,
                    (date, _) -> date.lengthOfMonth()),
            part("hour", "The hour, from 0 to 23.", TimeField.HOUR),
            part("minute", "The minute of the hour.", TimeField.MINUTE),
            part("second", "The whole seconds of the minute.", TimeField.SECOND),
            function(
                    "epoch_ns",
                    "The nanoseconds since 1970, or in an interval.",
                    takes(TIMESTAMP).kernel(LONG, () -> (arguments, _) -> arguments[0]),
                    takes(INTERVAL).rows(LONG, row -> row.interval(0).fixedNanos())),
            epoch("epoch_us", "microseconds", Nanos.MICROSECOND),
            epoch("epoch_ms", "milliseconds", Nanos.MILLISECOND),
            function(
                    "make_date",
                    "The date with a year, month and day.",
                    takes(LONG, LONG, LONG).rows(DATE, row -> date(row).toEpochDay())),
            function(
                    "make_timestamp, make_timestamptz",
                    "The time with a year, month, day, hour, minute and second, in the session's zone or a given one.",
                    takes(LONG, LONG, LONG, LONG, LONG, DOUBLE)
                            .rows(TIMESTAMP, row -> Nanos.of(reading(row), row.zone())),
                    takes(LONG, LONG, LONG, LONG, LONG, DOUBLE, STRING)
                            .rows(TIMESTAMP, row -> Nanos.of(reading(row), zone(row, 6)))),
            function(
                    "make_timestamp_ns",
                    "The time so many nanoseconds after 1970.",
                    takes(LONG).kernel(TIMESTAMP, () -> (arguments, _) -> arguments[0])),
            function(
                    "dateadd",
                    "A time moved by so many of a unit, such as 'd' or 'month'.",
                    takes(STRING, LONG, TIMESTAMP).shapedByText(TIMESTAMP, CalendarFunctions::add)),
            function(
                    "datediff",
                    "How many whole units lie between two times, whichever is earlier.",
                    takes(STRING, TIMESTAMP, TIMESTAMP).shapedByText(LONG, CalendarFunctions::difference)),
            function(
                    "age",
                    "The first time less the second, in years, months, days and time.",
                    takes(TIMESTAMP, TIMESTAMP).rows(INTERVAL, row -> age(row.localTime(1), row.localTime(0)))),
            function(
                    "timezone",
                    "AT TIME ZONE: the time that reads in the session's zone as the given one reads in the named zone.",
                    takes(STRING, TIMESTAMP)
                            .binds(
                                    TIMESTAMP,
                                    site -> site.zonedKernel(
                                            DataType.TIMESTAMP, () -> ZoneShift.fromNamed(1, site.zone())))),
            function(
                    "to_timezone",
                    "What a zone's clocks show at a time, as a time in UTC.",
                    takes(TIMESTAMP, STRING).kernel(TIMESTAMP, () -> ZoneShift.fromNamed(0, ZoneOffset.UTC))),
            function(
                    "to_utc",
                    "The time at which a zone's clocks show what a given time reads in UTC.",
                    takes(TIMESTAMP, STRING).kernel(TIMESTAMP, () -> ZoneShift.toNamed(ZoneOffset.UTC))),
            function(
                    "to_timestamp",
                    "The time so many seconds after 1970, or the one that a text names, in a format as for to_char.",
                    takes(LONG).rows(TIMESTAMP, row -> Math.multiplyExact(row.integer(0), Nanos.SECOND)),
                    takes(DOUBLE).rows(TIMESTAMP, row -> secondsToNanos(row.number(0))),
                    takes(STRING).rows(TIMESTAMP, row -> Timestamps.parse(row.text(0), row.zone())),
                    takes(STRING, STRING)
                            .rows(
                                    TIMESTAMP,
                                    row -> Nanos.of(format(row)
                                            .parse(row.text(0), row.zone())
                                            .toInstant()))),
            function(
                    "to_char, to_str",
                    "A time in a format like 'YYYY-MM-DD HH24:MI:SS.MS', or a number in one like 'FM999,990.00'.",
                    takes(TIMESTAMP, STRING)
                            .rows(
                                    STRING,
                                    row -> format(row)
                                            .format(Nanos.toInstant(row.integer(0))
                                                    .atZone(row.zone()))),
                    takes(DECIMAL, STRING)
                            .rows(
                                    STRING,
                                    row -> row.prepared(template(row), NumberPicture::new)
                                            .format(row.decimal(0))),
                    takes(DOUBLE, STRING)
                            .rows(
                                    STRING,
                                    row -> row.prepared(template(row), NumberPicture::new)
                                            .format(row.number(0))),
                    takes(LONG, STRING)
                            .rows(
                                    STRING,
                                    row -> row.prepared(template(row), NumberPicture::new)
                                            .format(BigDecimal.valueOf(row.integer(0))))));

    private CalendarFunctions() {}

    /** The format in a row's second argument. */
    static TimeFormat format(Row row) {
        return row.prepared(template(row), TimeFormat::new);
    }

    private static String template(Row row) {
        String template = row.text(1);
        if (template.length() > LONGEST_TEMPLATE) {
            throw Failures.invalidArgument("a format can have at most " + LONGEST_TEMPLATE + " characters");
        }
        return template;
    }

    private static TimeField field(CallSite site) {
        return TimeField.named(site.text(0, "day"));
    }

    private static SqlFunction part(String name, String help, TimeField field) {
        return part(name, help, field.unitNanos(), field::of);
    }

    private static SqlFunction part(String name, String help, long unitNanos, CalendarKernel.Reader reader) {
        return function(
                name,
                help,
                takes(TIMESTAMP)
                        .binds(
                                LONG,
                                site -> site.zonedKernel(
                                        DataType.LONG, () -> new CalendarKernel(site.zone(), unitNanos, reader))));
    }

    private static SqlFunction epoch(String name, String units, long unitNanos) {
        return function(
                name,
                "The whole " + units + " since 1970 or in an interval; or the time so many after 1970.",
                takes(TIMESTAMP).rows(LONG, row -> Math.floorDiv(row.integer(0), unitNanos)),
                takes(INTERVAL).rows(LONG, row -> row.interval(0).fixedNanos() / unitNanos),
                takes(LONG).rows(TIMESTAMP, row -> Math.multiplyExact(row.integer(0), unitNanos)));
    }

    private static ZoneId zone(Row row, int argument) {
        return row.prepared(row.text(argument), Zones::parse);
    }

    private static LocalDate date(Row row) {
        return LocalDate.of(small(row, 0), small(row, 1), small(row, 2));
    }

    private static LocalDateTime reading(Row row) {
        long nanos = secondsToNanos(row.number(5));
        return date(row).atTime(small(row, 3), small(row, 4), Math.toIntExact(nanos / Nanos.SECOND), (int)
                (nanos % Nanos.SECOND));
    }

    private static int small(Row row, int argument) {
        return Math.toIntExact(row.integer(argument));
    }

    private static long secondsToNanos(double seconds) {
        if (!Double.isFinite(seconds)) {
            throw Failures.outOfRange(seconds, DataType.TIMESTAMP);
        }
        return BigDecimal.valueOf(seconds)
                .movePointRight(9)
                .setScale(0, RoundingMode.HALF_UP)
                .longValueExact();
    }

    private static Expr add(CallSite site) {
        Literal unit = new Literal(Interval.ofUnit(site.text(0, "day")), DataType.INTERVAL);
        return site.call("+", site.argument(2), site.call("*", unit, site.argument(1)));
    }

    private static Expr difference(CallSite site) {
        Interval unit = Interval.ofUnit(site.text(0, "day"));
        return site.rows(DataType.LONG, row -> {
            if (unit.isFixed(row.zone())) {
                long distance = Math.max(row.integer(1), row.integer(2)) - Math.min(row.integer(1), row.integer(2));
                return checkedUnsigned(Long.divideUnsigned(distance, unit.fixedNanos()));
            }
            ChronoUnit counted = unit.months() == 0 ? ChronoUnit.DAYS : ChronoUnit.MONTHS;
            return Math.abs(counted.between(row.localTime(1), row.localTime(2))) / (unit.months() + unit.days());
        });
    }

    private static long checkedUnsigned(long count) {
        if (count < 0) {
            throw Failures.outOfRange(DataType.LONG);
        }
        return count;
    }

    /** Field by field; days that are lacking are borrowed from the earlier time's month, as PostgreSQL does. */
    private static Interval age(LocalDateTime from, LocalDateTime to) {
        if (to.isBefore(from)) {
            return age(to, from).times(-1);
        }
        long nanos = to.toLocalTime().toNanoOfDay() - from.toLocalTime().toNanoOfDay();
        int days = to.getDayOfMonth() - from.getDayOfMonth() - (nanos < 0 ? 1 : 0);
        int months = (to.getYear() - from.getYear()) * 12 + to.getMonthValue() - from.getMonthValue();
        return new Interval(
                days < 0 ? months - 1 : months,
                days < 0 ? days + from.toLocalDate().lengthOfMonth() : days,
                Math.floorMod(nanos, Nanos.DAY));
    }
}
