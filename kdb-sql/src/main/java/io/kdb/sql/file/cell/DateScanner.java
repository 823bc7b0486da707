package io.kdb.sql.file.cell;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the date at the start of a cell, in the forms other than ISO's, and remembers the last one. Neighbouring rows
 * mostly share their date, so the patterns seldom run.
 */
final class DateScanner {
    static final int NO_DATE = -1;

    private static final int SHORTEST = 6;
    private static final int LONGEST = 40;
    private static final int FIRST_TWO_DIGIT_YEAR = 1970;
    private static final String MONTHS = "janfebmaraprmayjunjulaugsepoctnovdec";
    private static final String NAME = "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
            + "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
    private static final String DAY = "(?<day>\\d\\d?)(?:st|nd|rd|th)?";
    private static final String YEAR = "(?<year>\\d{4}|\\d\\d)(?!\\d)";

    private static final String ANY_CLOCK = "(?:,?[T ]+\\d\\d?:\\d\\d\\S*(?: [A-Za-z+-]\\S*){0,2})?";

    /** How a date is written. In {@link #NUMBERS} the groups are named as if the day came first. */
    private enum Form {
        // With points and a short year, 1.2.10 would be a version.
        NUMBERS("(?!\\d\\.\\d\\d?\\.\\d\\d(?!\\d)|\\d\\d\\.\\d\\.\\d\\d(?!\\d))"
                + "(?<day>\\d\\d?)(?<cut>[-/.])(?<month>\\d\\d?)\\k<cut>" + YEAR),
        YEAR_FIRST("(?<year>\\d{4})(?<cut>[-/.])(?<month>\\d\\d?|" + NAME + ")\\k<cut>(?<day>\\d\\d?)(?!\\d)"),
        COMPACT("(?<year>(?:19|20)\\d\\d)(?<month>\\d\\d)(?<day>\\d\\d)"),
        DAY_AND_NAME(DAY + "[-/. ]{0,2}(?<month>" + NAME + ")[-/., ]{0,2}" + YEAR),
        NAME_AND_DAY("(?<month>" + NAME + ")[-/. ]{1,2}" + DAY + "(?:, ?|[-/ ])" + YEAR + "(?!:)");

        @SuppressWarnings("ImmutableEnumChecker") // A pattern is immutable.
        private final Pattern pattern;

        Form(String regex) {
            pattern = Pattern.compile(
                    "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? +)?" + regex, Pattern.CASE_INSENSITIVE);
        }
    }

    private static final Form[] FORMS = Form.values();

    private final DateOrder order;
    private byte[] known = {};
    private Form form = Form.YEAR_FIRST;
    private boolean hasShortYear;
    private long epochDay;

    DateScanner(DateOrder order) {
        this.order = order;
    }

    /** Whether a text has the shape of a date, be it a possible one or not. */
    static boolean resemblesDate(String text) {
        for (Form form : FORMS) {
            Matcher date = form.pattern.matcher(text);
            if (date.lookingAt()) {
                String clock = form == Form.COMPACT ? "[T ]\\d\\d:?\\d\\d.*" : ANY_CLOCK;
                return (form != Form.NUMBERS || date.group("year").length() > 2 || text.contains("/"))
                        && text.substring(date.end()).matches(clock);
            }
        }
        return false;
    }

    /** Returns where the date ends, or {@link #NO_DATE}. */
    int scan(byte[] bytes, int from, int to) {
        int end = from + known.length;
        if (end > from
                && end <= to
                && Arrays.equals(bytes, from, end, known, 0, known.length)
                && (end == to || form == Form.COMPACT || !NumberScanner.isDigit(bytes[end]))) {
            return end;
        }
        known = new byte[0];
        if (to - from < SHORTEST) {
            return NO_DATE;
        }
        String text = new String(bytes, from, Math.min(to - from, LONGEST), ISO_8859_1);
        for (Form each : FORMS) {
            Matcher date = each.pattern.matcher(text);
            if (date.lookingAt()) {
                form = each;
                known = read(date) ? Arrays.copyOfRange(bytes, from, from + date.end()) : known;
                break;
            }
        }
        return known.length == 0 ? NO_DATE : from + known.length;
    }

    long epochDay() {
        return epochDay;
    }

    boolean isCompact() {
        return form == Form.COMPACT;
    }

    /** Whether the date was read by the order of day and month that this scanner was given. */
    boolean followsOrder() {
        return form == Form.NUMBERS;
    }

    boolean hasShortYear() {
        return hasShortYear;
    }

    private boolean read(Matcher date) {
        int year = Integer.parseInt(date.group("year"));
        int month = month(date.group("month"));
        int day = Integer.parseInt(date.group("day"));
        hasShortYear = date.group("year").length() == 2;
        if (hasShortYear) {
            year = FIRST_TWO_DIGIT_YEAR + Math.floorMod(year - FIRST_TWO_DIGIT_YEAR, 100);
        }
        if (form != Form.NUMBERS) {
            return set(year, month, day);
        }
        return switch (order) {
            case DAY_FIRST -> set(year, month, day);
            case MONTH_FIRST -> set(year, /* month= */ day, /* day= */ month);
            case UNKNOWN -> day == month && !hasShortYear && set(year, month, day);
        };
    }

    private boolean set(int year, int month, int day) {
        boolean exists = exists(year, month, day);
        epochDay = exists ? LocalDate.of(year, month, day).toEpochDay() : 0;
        return exists;
    }

    static boolean exists(int year, int month, int day) {
        return month >= 1 && month <= 12 && day >= 1 && day <= Month.of(month).length(Year.isLeap(year));
    }

    private static int month(String text) {
        return text.length() <= 2
                ? Integer.parseInt(text)
                : MONTHS.indexOf(text.substring(0, 3).toLowerCase(Locale.ROOT)) / 3 + 1;
    }
}
