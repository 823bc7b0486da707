package io.kdb.sql.time;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import java.time.DayOfWeek;
import java.time.Month;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.TextStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalField;
import java.time.temporal.WeekFields;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Translates PostgreSQL's formats, such as {@code YYYY-MM-DD HH24:MI}, into Java's formatters. */
final class TimeTemplate {
    private static final Pattern TOKEN = Pattern.compile(
            "\"(?<quoted>[^\"]*)\"?|(?<compact>FM)?(?<field>YYYY|IYYY|YY|MONTH|MON|MM|MI|MS|DAY|DY|DDD|DD|D|HH24|HH12|HH"
                    + "|SSSSS?|SS|US|NS|FF[1-9]|AM|PM|IW|ID|Q|TZH:TZM|TZH|TZ|OF)|.",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    private static final Pattern STRFTIME_TOKEN = Pattern.compile("%-?.?|[^%]+");
    private static final int LONGEST_NAME = 9;
    private static final int SHORT_NAME = 3;
    private static final int FIRST_TWO_DIGIT_YEAR = 1970;

    private final DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder();
    private final boolean forReading;

    private TimeTemplate(boolean forReading) {
        this.forReading = forReading;
        builder.parseCaseInsensitive().parseLenient();
    }

    /** A formatter for reading does not ask for the spaces with which names are filled when they are written. */
    static DateTimeFormatter compile(String format, boolean forReading) {
        TimeTemplate template = new TimeTemplate(forReading);
        for (Matcher token = TOKEN.matcher(format); token.find(); ) {
            if (token.group("field") != null) {
                template.add(token.group("field"), token.group("compact") != null);
            } else {
                template.builder.appendLiteral(Objects.requireNonNullElse(token.group("quoted"), token.group()));
            }
        }
        return template.builder.toFormatter(Locale.US);
    }

    /** The template for a format of C's {@code strftime}. */
    static String fromStrftime(String format) {
        return STRFTIME_TOKEN.matcher(format).replaceAll(token -> {
            String text = token.group();
            return Matcher.quoteReplacement(text.startsWith("%") ? fieldOf(text) : '"' + text + '"');
        });
    }

    private static String fieldOf(String code) {
        return switch (code.replace("-", "")) {
            case "%Y" -> "YYYY";
            case "%y" -> "YY";
            case "%m" -> "MM";
            case "%b" -> "Mon";
            case "%B" -> "Month";
            case "%d", "%e" -> "DD";
            case "%j" -> "DDD";
            case "%a" -> "Dy";
            case "%A" -> "Day";
            case "%H" -> "HH24";
            case "%I" -> "HH12";
            case "%p" -> "AM";
            case "%M" -> "MI";
            case "%S" -> "SS";
            case "%f" -> "US";
            case "%z" -> "OF";
            case "%Z" -> "TZ";
            case "%F" -> "YYYY-MM-DD";
            case "%T" -> "HH24:MI:SS";
            default -> throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "no time format has the code " + code);
        };
    }

    private void add(String written, boolean compact) {
        String field = written.toUpperCase(Locale.ROOT);
        int nameWidth = compact || forReading ? 0 : LONGEST_NAME;
        switch (field) {
            case "YYYY" -> number(ChronoField.YEAR, 4, compact);
            case "IYYY" -> number(IsoFields.WEEK_BASED_YEAR, 4, compact);
            case "YY" -> builder.appendValueReduced(ChronoField.YEAR, 2, 2, FIRST_TWO_DIGIT_YEAR);
            case "Q" -> number(IsoFields.QUARTER_OF_YEAR, 1, compact);
            case "MM" -> number(ChronoField.MONTH_OF_YEAR, 2, compact);
            case "MONTH" -> names(ChronoField.MONTH_OF_YEAR, written, n -> fill(Month.of(n), nameWidth));
            case "MON" -> names(ChronoField.MONTH_OF_YEAR, written, n -> brief(Month.of(n)));
            case "IW" -> number(IsoFields.WEEK_OF_WEEK_BASED_YEAR, 2, compact);
            case "DDD" -> number(ChronoField.DAY_OF_YEAR, 3, compact);
            case "DD" -> number(ChronoField.DAY_OF_MONTH, 2, compact);
            case "D" -> number(WeekFields.SUNDAY_START.dayOfWeek(), 1, compact);
            case "ID" -> number(ChronoField.DAY_OF_WEEK, 1, compact);
            case "DAY" -> names(ChronoField.DAY_OF_WEEK, written, n -> fill(DayOfWeek.of(n), nameWidth));
            case "DY" -> names(ChronoField.DAY_OF_WEEK, written, n -> brief(DayOfWeek.of(n)));
            case "HH24" -> number(ChronoField.HOUR_OF_DAY, 2, compact);
            case "HH12", "HH" -> number(ChronoField.CLOCK_HOUR_OF_AMPM, 2, compact);
            case "AM", "PM" -> names(ChronoField.AMPM_OF_DAY, written, n -> n == 0 ? "AM" : "PM");
            case "MI" -> number(ChronoField.MINUTE_OF_HOUR, 2, compact);
            case "SS" -> number(ChronoField.SECOND_OF_MINUTE, 2, compact);
            case "SSSS", "SSSSS" -> builder.appendValue(ChronoField.SECOND_OF_DAY);
            case "MS" -> fraction(3);
            case "US" -> fraction(6);
            case "NS" -> fraction(9);
            case "TZ" -> builder.appendZoneText(TextStyle.SHORT);
            case "TZH" -> builder.appendOffset("+HH", "+00");
            case "TZH:TZM" -> builder.appendOffset("+HH:MM", "+00:00");
            case "OF" -> builder.appendOffset(forReading ? "+HH" : "+HH:mm", forReading ? "Z" : "+00");
            default -> fraction(Integer.parseInt(field.substring("FF".length())));
        }
    }

    private void number(TemporalField field, int width, boolean compact) {
        if (compact) {
            builder.appendValue(field);
        } else {
            builder.appendValue(field, width);
        }
    }

    private void fraction(int digits) {
        builder.appendFraction(ChronoField.NANO_OF_SECOND, digits, digits, false);
    }

    /** Names take their case from the field as it was written: MON, Mon or mon. */
    private void names(ChronoField field, String written, IntFunction<String> upperCase) {
        int capitals = Character.isLowerCase(written.charAt(0))
                ? 0
                : Character.isLowerCase(written.charAt(1)) ? 1 : LONGEST_NAME;
        Map<Long, String> names = new HashMap<>();
        for (long value = field.range().getMinimum(); value <= field.range().getMaximum(); value++) {
            String name = upperCase.apply((int) value);
            int split = Math.min(capitals, name.length());
            names.put(value, name.substring(0, split) + name.substring(split).toLowerCase(Locale.ROOT));
        }
        builder.appendText(field, names);
    }

    private static String fill(Enum<?> value, int width) {
        return value.name() + " ".repeat(Math.max(0, width - value.name().length()));
    }

    private static String brief(Enum<?> value) {
        return value.name().substring(0, SHORT_NAME);
    }
}
