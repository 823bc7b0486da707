package io.kdb.sql.time;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A format of {@code to_char} and {@code to_timestamp}. It is PostgreSQL's, unless it has something that makes sense only
 * in QuestDB's, like {@code HH:mm}, which PostgreSQL would take for an hour and a month.
 */
public final class TimeFormat {
    private static final Pattern QUESTDB_ONLY = Pattern.compile("HH:?mm|hh:?mm|MMM");

    private final String format;
    private final DateTimeFormatter writer;
    private final DateTimeFormatter reader;

    public TimeFormat(String format) {
        this.format = format;
        boolean questDb = QUESTDB_ONLY.matcher(format).find();
        writer = questDb ? fromQuestDb(format) : TimeTemplate.compile(format, false);
        reader = questDb ? writer : TimeTemplate.compile(format, true);
    }

    public String format(ZonedDateTime time) {
        // Java has no name for a bare offset of zero but "Z".
        return writer.format(Zones.isUtc(time.getZone()) ? time.withZoneSameInstant(ZoneId.of("UTC")) : time);
    }

    /** A time as a text has it, with its zone if it names one. */
    public record Reading(LocalDateTime local, @Nullable ZoneId zone) {}

    /** As the constructor, but also takes the codes of C's {@code strftime}, such as {@code %d/%m/%Y}. */
    public static TimeFormat ofAnySyntax(String format) {
        return new TimeFormat(format.contains("%") ? TimeTemplate.fromStrftime(format) : format);
    }

    /** The time that a text names, in its own zone or else in {@code zone}. */
    public ZonedDateTime parse(String text, ZoneId zone) {
        Reading time = read(text);
        ZoneId own = Objects.requireNonNullElse(time.zone(), zone);
        return Zones.resolve(time.local(), own).atZone(own);
    }

    /** Fields that the format lacks are their least. */
    public Reading read(String text) {
        String stripped = text.strip();
        ParsePosition position = new ParsePosition(0);
        try {
            TemporalAccessor fields = reader.parseUnresolved(stripped, position);
            if (fields == null || position.getIndex() < stripped.length()) {
                throw mismatch(text, "at character " + (Math.max(position.getErrorIndex(), position.getIndex()) + 1));
            }
            return new Reading(date(fields).atTime(time(fields)), fields.query(TemporalQueries.zone()));
        } catch (DateTimeException e) {
            throw mismatch(text, "(" + e.getMessage() + ")").causedBy(e);
        }
    }

    private static LocalDate date(TemporalAccessor fields) {
        if (fields.isSupported(IsoFields.WEEK_BASED_YEAR) || fields.isSupported(IsoFields.WEEK_OF_WEEK_BASED_YEAR)) {
            throw new DateTimeException("ISO weeks cannot be read");
        }
        int year = get(fields, ChronoField.YEAR, 1);
        return fields.isSupported(ChronoField.DAY_OF_YEAR)
                ? LocalDate.ofYearDay(year, get(fields, ChronoField.DAY_OF_YEAR, 1))
                : LocalDate.of(
                        year, get(fields, ChronoField.MONTH_OF_YEAR, 1), get(fields, ChronoField.DAY_OF_MONTH, 1));
    }

    private static LocalTime time(TemporalAccessor fields) {
        int byHalfDay =
                get(fields, ChronoField.CLOCK_HOUR_OF_AMPM, 12) % 12 + 12 * get(fields, ChronoField.AMPM_OF_DAY, 0);
        return LocalTime.of(
                        get(fields, ChronoField.HOUR_OF_DAY, byHalfDay),
                        get(fields, ChronoField.MINUTE_OF_HOUR, 0),
                        get(fields, ChronoField.SECOND_OF_MINUTE, 0),
                        get(fields, ChronoField.NANO_OF_SECOND, 0))
                .plusSeconds(get(fields, ChronoField.SECOND_OF_DAY, 0));
    }

    private static int get(TemporalAccessor fields, ChronoField field, int absent) {
        return fields.isSupported(field) ? field.checkValidIntValue(fields.getLong(field)) : absent;
    }

    /** QuestDB's letters are Java's, but that T and Z stand for themselves, and U and N continue the fraction. */
    private static DateTimeFormatter fromQuestDb(String format) {
        String pattern =
                format.replaceAll("'?([TZ])'?", "'$1'").replaceAll("[UN]", "S").replace('y', 'u');
        try {
            return DateTimeFormatter.ofPattern(pattern, Locale.US);
        } catch (IllegalArgumentException e) {
            throw new SqlException(
                            SqlState.INVALID_PARAMETER_VALUE, "invalid time format '" + format + "': " + e.getMessage())
                    .causedBy(e);
        }
    }

    private SqlException mismatch(String text, String detail) {
        return new SqlException(
                SqlState.INVALID_DATETIME_FORMAT, "'" + text + "' does not fit the format '" + format + "' " + detail);
    }
}
