package io.kdb.sql.function;

import static io.kdb.sql.function.Signature.takes;
import static io.kdb.sql.function.SqlFunction.function;
import static io.kdb.store.column.DataType.Kind.DATE;
import static io.kdb.store.column.DataType.Kind.INTERVAL;
import static io.kdb.store.column.DataType.Kind.STRING;
import static io.kdb.store.column.DataType.Kind.TIMESTAMP;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.syntax.Span.Unit;
import io.kdb.sql.time.Calendars;
import io.kdb.sql.time.Interval;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.time.Timestamps;
import io.kdb.sql.time.Zones;
import io.kdb.store.column.DataType;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/** The present, and the functions that find the bucket of a time. Each of those becomes an {@link Expr.Bucket}. */
final class TimeFunctions {
    /** A Monday, as in TimescaleDB and DuckDB; widths in months count from the first of its month. */
    private static final LocalDateTime BUCKET_ORIGIN = LocalDate.of(2000, 1, 3).atStartOfDay();

    static final List<SqlFunction> ALL = List.of(
            function(
                    "now, current_timestamp, statement_timestamp, systimestamp, sysdate",
                    "The time at which the statement began, to the microsecond.",
                    takes().binds(TIMESTAMP, TimeFunctions::now)),
            function(
                    "current_date",
                    "Today in the session's zone.",
                    takes().binds(DATE, site -> Casts.explicit(now(site), DataType.DATE, site.context()))),
            function(
                    "date_trunc",
                    "The start of the second, minute, hour, day, week, month, quarter or year that holds a time.",
                    takes(STRING, TIMESTAMP).shapedByText(TIMESTAMP, site -> truncate(site, site.zone())),
                    takes(STRING, TIMESTAMP, STRING).shapedByText(TIMESTAMP, site -> truncate(site, zone(site, 2)))),
            function(
                    "to_date",
                    "The start of the day that holds a time, or the date that a text names.",
                    takes(TIMESTAMP)
                            .binds(
                                    TIMESTAMP,
                                    site -> bucket(
                                            site.argument(0), Interval.of(Unit.DAY), BUCKET_ORIGIN, site.zone())),
                    takes(STRING).rows(DATE, row -> Timestamps.parseDate(row.text(0))),
                    takes(STRING, STRING)
                            .rows(
                                    DATE,
                                    row -> CalendarFunctions.format(row)
                                            .parse(row.text(0), row.zone())
                                            .toLocalDate()
                                            .toEpochDay())),
            function(
                    "time_bucket",
                    "The start of a time's bucket, counted from 2000-01-03; or in a zone, from an origin or with an offset.",
                    takes(INTERVAL, TIMESTAMP).binds(TIMESTAMP, site -> timeBucket(site, Interval.ZERO, site.zone())),
                    takes(INTERVAL, TIMESTAMP, STRING).shapedByText(TIMESTAMP, TimeFunctions::timeBucketByText),
                    takes(INTERVAL, TIMESTAMP, TIMESTAMP).binds(TIMESTAMP, site -> fromOrigin(site, site.zone())),
                    takes(INTERVAL, TIMESTAMP, INTERVAL)
                            .binds(TIMESTAMP, site -> timeBucket(site, site.constant(2, Interval.class), site.zone()))),
            function(
                    "date_bin",
                    "The start of a time's bucket, where all are equally long and one starts at the origin.",
                    takes(INTERVAL, TIMESTAMP, TIMESTAMP).binds(TIMESTAMP, site -> fromOrigin(site, ZoneOffset.UTC))),
            function(
                    "timestamp_floor",
                    "The start of a time's bucket as SAMPLE BY finds it, for a width like '5m'.",
                    takes(STRING, TIMESTAMP).shapedByText(TIMESTAMP, TimeFunctions::floor)));

    private TimeFunctions() {}

    private static Expr now(CallSite site) {
        if (site.context().nowNanos() == FunctionContext.NO_CLOCK) {
            throw new SqlException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "a view that follows its tables cannot read the clock, as now() does: its rows would change without a commit; give it a schedule with REFRESH EVERY, AFTER or MANUAL");
        }
        return new Literal(site.context().nowNanos(), DataType.TIMESTAMP);
    }

    private static ZoneId zone(CallSite site, int argument) {
        return Zones.parse(site.text(argument, "UTC"));
    }

    /** 2001 began on a Monday and began a century and a millennium, but decades begin with the years that end in 0. */
    private static Expr truncate(CallSite site, ZoneId zone) {
        Interval unit = Interval.ofUnit(site.text(0, "day"));
        int year = unit.equals(Interval.ofUnit("decade")) ? 2000 : 2001;
        return bucket(site.argument(1), unit, LocalDate.of(year, 1, 1).atStartOfDay(), zone);
    }

    private static Expr timeBucket(CallSite site, Interval offset, ZoneId zone) {
        Interval width = site.constant(0, Interval.class);
        LocalDateTime origin = width.months() == 0 ? BUCKET_ORIGIN : BUCKET_ORIGIN.withDayOfMonth(1);
        return bucket(site.argument(1), width, offset.addTo(origin), zone);
    }

    /** A third argument in quotes is an origin if it starts with a year, and otherwise a zone. */
    private static Expr timeBucketByText(CallSite site) {
        if (site.text(2, "UTC").matches("\\d{4}.*")) {
            Expr origin = Casts.explicit(site.argument(2), DataType.TIMESTAMP, site.context());
            return fromOrigin(site.with(site.argument(0), site.argument(1), origin), site.zone());
        }
        return timeBucket(site, Interval.ZERO, zone(site, 2));
    }

    private static Expr fromOrigin(CallSite site, ZoneId zone) {
        LocalDateTime origin = Nanos.toLocal(site.constant(2, Long.class), zone);
        return bucket(site.argument(1), site.constant(0, Interval.class), origin, zone);
    }

    private static Expr floor(CallSite site) {
        String text = site.text(0, "day");
        Interval width = text.chars().allMatch(Character::isLetter) ? Interval.ofUnit(text) : Interval.parse(text);
        LocalDate origin = text.endsWith("w") ? LocalDate.of(1970, 1, 5) : LocalDate.EPOCH;
        return bucket(site.argument(1), width, origin.atStartOfDay(), site.zone());
    }

    private static Expr bucket(Expr time, Interval width, LocalDateTime origin, ZoneId zone) {
        return Functions.fold(new Expr.Bucket(time, Calendars.of(width, origin, zone)));
    }
}
