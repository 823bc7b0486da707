package io.kdb.sql.time;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.syntax.Span.Unit;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The text forms of intervals. */
final class IntervalText {
    private static final String NUMBER = "(?:\\d{1,20}(?:\\.\\d{0,20})?|\\.\\d{1,20})";
    private static final Pattern PART = Pattern.compile("\\s*(?<sign>[+-]?)\\s*(?:"
            + "(?<hours>\\d{1,20}):(?<minutes>[0-5]?\\d)(?::(?<seconds>[0-5]?\\d(?:\\.\\d{1,20})?))?(?![\\d.])"
            + "|(?<count>" + NUMBER + ")\\s*(?:(?<unit>[a-zA-Z]+),?|$))");
    private static final Map<String, Interval> UNITS = units();

    private IntervalText() {}

    /** A unit by its name in any case, or by its letter in SAMPLE BY, where {@code m} and {@code M} differ. */
    static @Nullable Interval unit(String name) {
        Interval exact = UNITS.get(name);
        return exact != null ? exact : UNITS.get(name.toLowerCase(Locale.ROOT));
    }

    static Interval parse(String text) {
        String parts = text.strip();
        boolean ago = parts.toLowerCase(Locale.ROOT).endsWith(" ago");
        parts = ago ? parts.substring(0, parts.length() - " ago".length()) : parts;
        Matcher part = PART.matcher(parts.startsWith("P") ? fromIso(parts) : parts);
        Interval sum = Interval.ZERO;
        do {
            Interval value = part.lookingAt() ? valueOf(part) : null;
            if (value == null) {
                throw new SqlException(
                        SqlState.INVALID_DATETIME_FORMAT,
                        "'" + text + "' is not a valid interval (write it like '5 minutes' or '1 day 02:30:00')");
            }
            sum = sum.plus(value.times(part.group("sign").equals("-") ? -1 : 1));
            part.region(part.end(), part.regionEnd());
        } while (part.regionStart() < part.regionEnd());
        return sum.times(ago ? -1 : 1);
    }

    static String format(Interval interval) {
        List<String> parts = new ArrayList<>();
        addCount(parts, interval.months() / 12, "year");
        addCount(parts, interval.months() % 12, "mon");
        addCount(parts, interval.days(), "day");
        if (interval.nanos() != 0 || parts.isEmpty()) {
            parts.add(clock(interval.nanos()));
        }
        return String.join(" ", parts);
    }

    /** In ISO 8601, an M before the T is months and one after it is minutes. */
    private static String fromIso(String text) {
        int time = text.indexOf('T');
        return time < 0
                ? text.substring(1)
                : text.substring(1, time) + text.substring(time + 1).toLowerCase(Locale.ROOT);
    }

    private static @Nullable Interval valueOf(Matcher part) {
        if (part.group("hours") != null) {
            return scaled(Interval.of(Unit.HOUR), part.group("hours"))
                    .plus(scaled(Interval.of(Unit.MINUTE), part.group("minutes")))
                    .plus(scaled(Interval.of(Unit.SECOND), Objects.requireNonNullElse(part.group("seconds"), "0")));
        }
        Interval unit = unit(Objects.requireNonNullElse(part.group("unit"), "second"));
        return unit == null ? null : scaled(unit, part.group("count"));
    }

    private static Interval scaled(Interval unit, String count) {
        return unit.times(new BigDecimal(count), BigDecimal.ONE);
    }

    private static void addCount(List<String> parts, int count, String unit) {
        if (count != 0) {
            parts.add(count + " " + unit + (count == 1 ? "" : "s"));
        }
    }

    private static String clock(long nanos) {
        long seconds = Math.abs(nanos / Nanos.SECOND);
        BigDecimal fraction = BigDecimal.valueOf(Math.abs(nanos % Nanos.SECOND), 9);
        return String.format(
                Locale.ROOT,
                "%s%02d:%02d:%02d%s",
                nanos < 0 ? "-" : "",
                seconds / 3600,
                seconds / 60 % 60,
                seconds % 60,
                fraction.stripTrailingZeros().toPlainString().substring(1));
    }

    private static Map<String, Interval> units() {
        Map<String, Interval> units = new HashMap<>();
        for (Unit unit : Unit.values()) {
            String name = unit.name().toLowerCase(Locale.ROOT);
            name(units, Interval.of(unit), name, name + "s", String.valueOf(unit.letter()));
        }
        name(units, Interval.of(Unit.NANOSECOND), "ns", "nanos");
        name(units, Interval.of(Unit.MICROSECOND), "u", "us", "usec", "usecs", "micros");
        name(units, Interval.of(Unit.MILLISECOND), "ms", "msec", "msecs", "millis");
        name(units, Interval.of(Unit.SECOND), "sec", "secs");
        name(units, Interval.of(Unit.MINUTE), "min", "mins");
        name(units, Interval.of(Unit.HOUR), "hr", "hrs");
        name(units, Interval.of(Unit.MONTH), "mon", "mons");
        name(units, Interval.of(Unit.YEAR), "yr", "yrs");
        name(units, new Interval(3, 0, 0), "quarter", "quarters");
        name(units, new Interval(120, 0, 0), "decade", "decades");
        name(units, new Interval(1_200, 0, 0), "century", "centuries");
        name(units, new Interval(12_000, 0, 0), "millennium", "millennia");
        return Map.copyOf(units);
    }

    private static void name(Map<String, Interval> units, Interval unit, String... names) {
        for (String name : names) {
            units.put(name, unit);
        }
    }
}
