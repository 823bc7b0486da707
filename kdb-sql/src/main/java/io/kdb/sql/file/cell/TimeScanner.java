package io.kdb.sql.file.cell;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.kdb.sql.time.Nanos;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads written times, and remembers the last one:
 *
 * <pre>2026-09-10[(T| )09:30[:15[.123456789]][ PM][ ][Z|UTC|EST|[GMT]+05|+0545|+05:45]]</pre>
 *
 * The date may also be one that {@link DateScanner} reads. The hour may have one digit, and the clock no colons.
 */
final class TimeScanner {
    private static final int SECONDS_PER_DAY = 86_400;
    private static final int SECONDS_PER_HOUR = 3_600;
    private static final int DATE_LENGTH = 10;
    private static final int MAX_FRACTION_DIGITS = 9;
    private static final int MAX_OFFSET_HOURS = 18;
    private static final int[] POWERS_OF_TEN = {
        1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000, 1_000_000_000
    };
    private static final Spellings UTC = new Spellings("z", "utc", "gmt");
    private static final Spellings AM = new Spellings("am");
    private static final Spellings PM = new Spellings("pm");

    /** Hours from UTC. CST, IST and BST each stand for several zones. */
    private static final Map<String, Integer> ZONE_NAMES = Map.of(
            "EST", -5, "EDT", -4, "CDT", -5, "PST", -8, "PDT", -7, "CET", 1, "CEST", 2, "HKT", 8, "JST", 9, "KST", 9);

    /** The name that Go, Java or JavaScript writes after an offset. */
    private static final Pattern NAME_OF_OFFSET = Pattern.compile(" [A-Z]{3,4}|\\[[\\w/+-]+]| \\([\\w ]+\\)");

    private final DateScanner otherDates;
    private boolean isIso;

    private byte[] bytes = {};
    private int at;
    private int end;

    /** The last valid date as yyyymmdd, which the next row most likely shares. */
    private int knownDate = -1;

    private long knownEpochDay;
    private long epochDay;
    private int secondOfDay;
    private int nanos;
    private int offsetSeconds;
    private boolean hasClock;
    private boolean hasOffset;

    TimeScanner(DateOrder order) {
        otherDates = new DateScanner(order);
    }

    boolean scan(String text) {
        byte[] cell = text.getBytes(ISO_8859_1);
        return scan(cell, 0, cell.length);
    }

    boolean scan(byte[] cell, int from, int to) {
        start(cell, from + DATE_LENGTH, to);
        offsetSeconds = 0;
        hasOffset = false;
        isIso = at <= to && readIsoDate(from);
        if (!isIso && !readOtherDate(from)) {
            return false;
        }
        hasClock = at < end;
        return !hasClock || ((skip('T') || skipOtherSeparator()) && readClock() && (at == end || readSuffix()));
    }

    /** Reads a time of day for the last date. If {@code digits} is 4 or 6, a number is hhmm or hhmmss. */
    boolean scanClock(byte[] cell, int from, int to, int digits) {
        start(cell, from, to);
        hasClock = true;
        int number = 0;
        for (; at < end && at - from < digits && NumberScanner.isDigit(bytes[at]); at++) {
            number = number * 10 + (bytes[at] - '0');
        }
        if (at == end && at > from) {
            int hhmmss = digits == 4 ? number * 100 : number;
            return setClock(hhmmss / 10_000, hhmmss / 100 % 100, hhmmss % 100);
        }
        at = from;
        boolean hasColon = to - from > 3 && (cell[from + 1] == ':' || cell[from + 2] == ':');
        return hasColon && readClock() && (at == end || readSuffix());
    }

    /** Takes a time that was read in another way, and returns true. */
    boolean set(LocalDateTime local, @Nullable ZoneOffset offset) {
        epochDay = local.toLocalDate().toEpochDay();
        secondOfDay = local.toLocalTime().toSecondOfDay();
        nanos = local.get(ChronoField.NANO_OF_SECOND);
        hasClock = !isMidnight();
        hasOffset = offset != null;
        offsetSeconds = offset == null ? 0 : offset.getTotalSeconds();
        return true;
    }

    /** Seconds since 1970: in UTC if the time has an offset, and else on its own clock. */
    long seconds() {
        return epochDay * SECONDS_PER_DAY + secondOfDay - offsetSeconds;
    }

    /** Nanoseconds since 1970, less a further offset. Throws {@link ArithmeticException} if they are too many. */
    long toNanos(int zoneOffsetSeconds) {
        return Math.addExact(Math.multiplyExact(seconds() - zoneOffsetSeconds, Nanos.SECOND), nanos);
    }

    boolean hasClock() {
        return hasClock;
    }

    boolean hasOffset() {
        return hasOffset;
    }

    boolean isMidnight() {
        return secondOfDay == 0 && nanos == 0;
    }

    LocalDate date() {
        return LocalDate.ofEpochDay(epochDay);
    }

    /** Whether the date was read by the order of day and month that this scanner was given. */
    boolean followsOrder() {
        return !isIso && otherDates.followsOrder();
    }

    boolean hasShortYear() {
        return !isIso && otherDates.hasShortYear();
    }

    private void start(byte[] cell, int from, int to) {
        bytes = cell;
        at = from;
        end = to;
        secondOfDay = 0;
        nanos = 0;
    }

    private boolean readOtherDate(int from) {
        at = otherDates.scan(bytes, from, end);
        epochDay = otherDates.epochDay();
        return at != DateScanner.NO_DATE;
    }

    /** A dash, as FIX writes it, needs a clock with colons, or 20260910-0001 would be a time. */
    private boolean skipOtherSeparator() {
        if (!isIso && otherDates.isCompact() && bytes[at] != ' ') {
            return !skip('-') || (at + 2 < end && bytes[at + 2] == ':');
        }
        int first = at;
        skip(',');
        while (at < end && bytes[at] == ' ') {
            at++;
        }
        return at > first || skip('D');
    }

    private boolean readIsoDate(int from) {
        byte separator = bytes[from + 4];
        int century = twoDigits(from);
        int yearOfCentury = twoDigits(from + 2);
        int month = twoDigits(from + 5);
        int day = twoDigits(from + 8);
        boolean separated = (separator == '-' || separator == '/' || separator == '.') && bytes[from + 7] == separator;
        if (!separated || (century | yearOfCentury | month | day) < 0) {
            return false;
        }
        int year = century * 100 + yearOfCentury;
        int date = (year * 100 + month) * 100 + day;
        if (date != knownDate) {
            if (!DateScanner.exists(year, month, day)) {
                return false;
            }
            knownEpochDay = LocalDate.of(year, month, day).toEpochDay();
            knownDate = date;
        }
        epochDay = knownEpochDay;
        return true;
    }

    private boolean readClock() {
        int hour = nextTwoDigits();
        if (hour < 0 && at < end && NumberScanner.isDigit(bytes[at])) {
            hour = bytes[at++] - '0';
        }
        if (!skip(':')) {
            return readCompactClock(hour);
        }
        int minute = nextTwoDigits();
        boolean hasSeconds = skip(':');
        return setClock(hour, minute, hasSeconds ? nextTwoDigits() : 0)
                && (!(hasSeconds && (skip('.') || skip(','))) || readFraction());
    }

    /** The rest of hhmm, hhmmss, hhmmss.fff or hhmmssfff. */
    private boolean readCompactClock(int hour) {
        int minute = nextTwoDigits();
        int second = nextTwoDigits();
        if (!setClock(hour, minute, Math.max(second, 0))) {
            return false;
        }
        return second < 0 || !(skip('.') || (end - at == 3 && NumberScanner.isDigit(bytes[at]))) || readFraction();
    }

    private boolean setClock(int hour, int minute, int second) {
        secondOfDay = (hour * 60 + minute) * 60 + second;
        return (hour | minute | second) >= 0 && hour <= 23 && minute <= 59 && second <= 59;
    }

    private boolean readFraction() {
        int first = at;
        int last = Math.min(end, first + MAX_FRACTION_DIGITS);
        int fraction = 0;
        int next = first;
        for (; next < last && NumberScanner.isDigit(bytes[next]); next++) {
            fraction = fraction * 10 + (bytes[next] - '0');
        }
        nanos = fraction * POWERS_OF_TEN[MAX_FRACTION_DIGITS - (next - first)];
        at = next;
        return next > first;
    }

    private boolean readSuffix() {
        if (at + 1 == end && bytes[at] == 'Z') {
            hasOffset = true;
            return true;
        }
        skip(' ');
        int wordEnd = Math.min(end, at + 2);
        boolean afternoon = PM.contains(bytes, at, wordEnd);
        if (afternoon || AM.contains(bytes, at, wordEnd)) {
            if (secondOfDay >= 13 * SECONDS_PER_HOUR) {
                return false;
            }
            secondOfDay = secondOfDay % (SECONDS_PER_DAY / 2) + (afternoon ? SECONDS_PER_DAY / 2 : 0);
            at = wordEnd;
            skip(' ');
        }
        return at == end || readOffset();
    }

    private boolean readOffset() {
        hasOffset = true;
        offsetSeconds = 0;
        if (UTC.contains(bytes, at, end)) {
            return true;
        }
        at += end - at > 3 && UTC.contains(bytes, at, at + 3) ? 3 : 0;
        boolean behind = skip('-');
        if (!behind && !skip('+')) {
            Integer hours = ZONE_NAMES.get(rest());
            offsetSeconds = hours == null ? 0 : hours * SECONDS_PER_HOUR;
            return hours != null;
        }
        int hours = nextTwoDigits();
        int minutes = skip(':') || (at < end && NumberScanner.isDigit(bytes[at])) ? nextTwoDigits() : 0;
        offsetSeconds = (hours * 60 + minutes) * (behind ? -60 : 60);
        return (hours | minutes) >= 0
                && hours <= MAX_OFFSET_HOURS
                && minutes <= 59
                && (at == end || NAME_OF_OFFSET.matcher(rest()).matches());
    }

    private String rest() {
        return new String(bytes, at, end - at, ISO_8859_1);
    }

    private boolean skip(char expected) {
        boolean found = at < end && bytes[at] == expected;
        if (found) {
            at++;
        }
        return found;
    }

    private int nextTwoDigits() {
        int value = at + 2 <= end ? twoDigits(at) : -1;
        if (value >= 0) {
            at += 2;
        }
        return value;
    }

    /** The number at {@code from}, or -1. */
    private int twoDigits(int from) {
        int tens = bytes[from] - '0';
        int ones = bytes[from + 1] - '0';
        return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? -1 : tens * 10 + ones;
    }
}
