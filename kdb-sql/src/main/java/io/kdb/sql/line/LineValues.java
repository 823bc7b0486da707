package io.kdb.sql.line;

import static io.kdb.sql.line.LineErrors.malformed;
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.file.cell.ByteCodes;
import io.kdb.sql.file.cell.NumberScanner;
import io.kdb.sql.time.Nanos;
import java.util.List;

/** Reads the values that have no quotes. Each is given as a long: a float as its bits, a time in nanoseconds. */
final class LineValues {
    static final ByteCodes BOOLEANS = booleans();

    private final NumberScanner number = new NumberScanner(false);

    /** The field that was read last. */
    long value;

    private static ByteCodes booleans() {
        ByteCodes codes = new ByteCodes();
        for (String word : List.of("t", "T", "true", "True", "TRUE", "f", "F", "false", "False", "FALSE")) {
            codes.put(word.getBytes(US_ASCII), 0, word.length(), Character.toLowerCase(word.charAt(0)) == 't' ? 1 : 0);
        }
        return codes;
    }

    /** Reads a field into {@link #value}. */
    ValueKind field(byte[] bytes, int from, int to) {
        byte suffix = bytes[to - 1];
        if (bytes[from] > '9') {
            value = BOOLEANS.get(bytes, from, to);
            if (value == ByteCodes.ABSENT) {
                throw unreadable(bytes, from, to);
            }
            return ValueKind.BOOLEAN;
        }
        if (suffix == 'i' || (suffix == 'u' && bytes[from] != '-')) {
            value = integer(bytes, from, to, true);
            return ValueKind.INTEGER;
        }
        if (unitOf(suffix) != 0) {
            value = time(bytes, from, to, 0);
            return ValueKind.TIME;
        }
        if (!number.scan(bytes, from, to)) {
            throw unreadable(bytes, from, to);
        }
        double read = number.toDouble();
        if (Double.isInfinite(read)) {
            throw malformed(LineText.excerpt(bytes, from, to) + " is out of range for DOUBLE");
        }
        value = Double.doubleToRawLongBits(read);
        return ValueKind.FLOAT;
    }

    /** A time, in the unit of its suffix if it has one. */
    long time(byte[] bytes, int from, int to, long unitNanos) {
        long ownUnit = unitOf(bytes[to - 1]);
        long count = integer(bytes, from, to, ownUnit != 0);
        try {
            return Math.multiplyExact(count, ownUnit == 0 ? unitNanos : ownUnit);
        } catch (ArithmeticException e) {
            throw malformed(LineText.excerpt(bytes, from, to)
                            + " is not between the years 1677 and 2262; is the precision right?")
                    .causedBy(e);
        }
    }

    /** The nanoseconds of a time's suffix, or 0 if it is none. */
    static long unitOf(byte suffix) {
        return switch (suffix) {
            case 'n' -> 1;
            case 't' -> Nanos.MICROSECOND;
            case 'm' -> Nanos.MILLISECOND;
            default -> 0;
        };
    }

    private long integer(byte[] bytes, int from, int to, boolean hasSuffix) {
        int end = hasSuffix ? to - 1 : to;
        if (from == end || !number.scan(bytes, from, end) || !number.isInteger()) {
            throw malformed(LineText.excerpt(bytes, from, to) + " is not an integer");
        }
        try {
            return number.toLong();
        } catch (ArithmeticException e) {
            throw malformed(LineText.excerpt(bytes, from, to) + " is out of range for LONG")
                    .causedBy(e);
        }
    }

    private static SqlException unreadable(byte[] bytes, int from, int to) {
        return malformed(
                LineText.excerpt(bytes, from, to) + " is not a number, a boolean or a string in double quotes");
    }
}
