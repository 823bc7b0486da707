package io.kdb.sql.file.cell;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/**
 * Reads times that start with the year, and remembers the last one:
 *
 * <pre>2026-09-10[(T| )09:30[:15[.123456789]][ ][Z|UTC|+05|+0545|+05:45]]</pre>
 *
 * The date may have slashes or points, and the hour one digit.
 */
final class TimeScanner {
    static final int SECONDS_PER_DAY = 86_400;

    private static final int DATE_LENGTH = 10;
    private static final int MAX_FRACTION_DIGITS = 9;
    private static final int MAX_OFFSET_HOURS = 18;
    private static final int[] POWERS_OF_TEN = {
        1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000, 1_000_000_000
    };
    private static final Spellings UTC = new Spellings("z", "utc", "gmt");

    private byte[] bytes = {};
    private int at;
    private int end;

    /** The last valid date as yyyymmdd, which the next row most likely shares. */
    private int knownDate = -1;

    private long epochDay;
    private int secondOfDay;
    private int nanos;
    private int offsetSeconds;
    private boolean hasClock;
    private boolean hasOffset;

    boolean scan(byte[] cell, int from, int to) {
        bytes = cell;
        end = to;
        secondOfDay = 0;
        nanos = 0;
        offsetSeconds = 0;
        hasOffset = false;
        hasClock = to - from > DATE_LENGTH;
        if (to - from < DATE_LENGTH || !readDate(from)) {
            return false;
        }
        at = from + DATE_LENGTH;
        return !hasClock || ((skip('T') || skip(' ')) && readClock() && (at == end || readOffset()));
    }

    /** Seconds since 1970: in UTC if the time has an offset, and else on its own clock. */
    long seconds() {
        return epochDay * SECONDS_PER_DAY + secondOfDay - offsetSeconds;
    }

    int nanos() {
        return nanos;
    }

    boolean hasClock() {
        return hasClock;
    }

    boolean hasOffset() {
        return hasOffset;
    }

    private boolean readDate(int from) {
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
            if (month < 1 || month > 12 || day < 1 || day > Month.of(month).length(Year.isLeap(year))) {
                return false;
            }
            epochDay = LocalDate.of(year, month, day).toEpochDay();
            knownDate = date;
        }
        return true;
    }

    private boolean readClock() {
        int hour = nextTwoDigits();
        if (hour < 0 && at < end && NumberScanner.isDigit(bytes[at])) {
            hour = bytes[at++] - '0';
        }
        int minute = skip(':') ? nextTwoDigits() : -1;
        boolean hasSeconds = skip(':');
        int second = hasSeconds ? nextTwoDigits() : 0;
        if ((hour | minute | second) < 0 || hour > 23 || minute > 59 || second > 59) {
            return false;
        }
        secondOfDay = (hour * 60 + minute) * 60 + second;
        return !(hasSeconds && (skip('.') || skip(','))) || readFraction();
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

    private boolean readOffset() {
        hasOffset = true;
        skip(' ');
        boolean behind = skip('-');
        if (!behind && !skip('+')) {
            return UTC.contains(bytes, at, end);
        }
        int hours = nextTwoDigits();
        int minutes = skip(':') || at < end ? nextTwoDigits() : 0;
        offsetSeconds = (hours * 60 + minutes) * (behind ? -60 : 60);
        return at == end && (hours | minutes) >= 0 && hours <= MAX_OFFSET_HOURS && minutes <= 59;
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
