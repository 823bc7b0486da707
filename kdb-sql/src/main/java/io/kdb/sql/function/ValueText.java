package io.kdb.sql.function;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.time.Interval;
import io.kdb.sql.time.Timestamps;
import io.kdb.store.column.DataType;
import io.kdb.store.column.DataType.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZoneId;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The one text form of each type's values. */
public final class ValueText {
    /** In characters. The time to read a number exactly grows with the square of its length. */
    public static final int LONGEST_NUMBER = 1_000;

    private static final Pattern INTEGER = Pattern.compile("[+-]?\\d+");
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d++\\.?+\\d*+|\\.\\d++)([eE][+-]?\\d{1,3})?");
    private static final double LEAST_PLAIN = 1e-7;
    private static final double GREATEST_PLAIN = 1e21;

    private ValueText() {}

    /** A boxed value as text; {@code NULL} for none. */
    public static String format(@Nullable Object value, DataType type) {
        if (value == null) {
            return "NULL";
        }
        return switch (type.kind()) {
            case BOOLEAN -> (Long) value != 0 ? "true" : "false";
            case DOUBLE -> format((Double) value);
            case DECIMAL -> ((BigDecimal) value).toPlainString();
            case TIMESTAMP -> Timestamps.format((Long) value);
            case DATE -> Timestamps.formatDate((Long) value);
            case ARRAY -> ArrayText.format((ArrayValue) value, element -> format(element, type.element()));
            case RECORD -> ArrayText.formatRecord((ArrayValue) value, type.element());
            case INT, LONG, STRING, SYMBOL, INTERVAL, OBJECT_ID, NULL -> value.toString();
        };
    }

    /** The fewest digits that read back to the same double. Only the very large and very small have an exponent. */
    public static String format(double value) {
        String text = Double.toString(value);
        if (text.indexOf('E') < 0 || Math.abs(value) < LEAST_PLAIN || Math.abs(value) >= GREATEST_PLAIN) {
            return text;
        }
        BigDecimal digits = new BigDecimal(text).stripTrailingZeros();
        return digits.setScale(Math.max(1, digits.scale())).toPlainString();
    }

    /** The boxed value that a text stands for. Space around anything but a string is ignored. */
    public static Object parse(String text, DataType type, ZoneId zone) {
        return switch (type.kind()) {
            case BOOLEAN -> parseBoolean(text);
            case INT, LONG -> parseInteger(text, type);
            case DOUBLE -> parseDouble(text);
            case DECIMAL -> Decimals.fit(parseDecimal(text), type);
            case STRING, SYMBOL -> text;
            case TIMESTAMP -> Timestamps.parse(text, zone);
            case DATE -> Timestamps.parseDate(text);
            case INTERVAL -> Interval.parse(text);
            case ARRAY -> ArrayText.parse(text, element -> parse(element, type.element(), zone));
            case RECORD, OBJECT_ID, NULL -> throw invalid(text, type.toString());
        };
    }

    public static BigDecimal parseDecimal(String text) {
        return new BigDecimal(matching(NUMBER, text, "number"));
    }

    private static long parseBoolean(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "on", "1" -> 1;
            case "false", "f", "no", "n", "off", "0" -> 0;
            default -> throw invalid(text, "BOOLEAN");
        };
    }

    private static long parseInteger(String text, DataType type) {
        BigInteger value = new BigInteger(matching(INTEGER, text, type.toString()));
        if (value.bitLength() >= (type.kind() == Kind.INT ? Integer.SIZE : Long.SIZE)) {
            throw Failures.outOfRange(value, type);
        }
        return value.longValue();
    }

    private static double parseDouble(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "nan" -> Double.NaN;
            case "infinity", "+infinity", "inf", "+inf" -> Double.POSITIVE_INFINITY;
            case "-infinity", "-inf" -> Double.NEGATIVE_INFINITY;
            default -> {
                double value = Double.parseDouble(matching(NUMBER, text, "DOUBLE"));
                if (Double.isInfinite(value)) {
                    throw Failures.outOfRange(text, DataType.DOUBLE);
                }
                yield value;
            }
        };
    }

    private static String matching(Pattern form, String text, String what) {
        String stripped = text.strip();
        if (stripped.length() > LONGEST_NUMBER || !form.matcher(stripped).matches()) {
            throw invalid(text, what);
        }
        return stripped;
    }

    private static SqlException invalid(String text, String what) {
        return new SqlException(SqlState.INVALID_TEXT_REPRESENTATION, "'" + text + "' is not a valid " + what);
    }
}
