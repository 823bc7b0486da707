package io.kdb.sql.file.cell;

import com.fasterxml.jackson.core.io.NumberInput;
import java.math.BigDecimal;

/** Reads numbers such as {@code -12}, {@code 1,234.5} and {@code 2e-3}, and remembers the last one. */
public final class NumberScanner {
    /** Any 18 digits fit in a long. */
    private static final int SAFE_DIGITS = 18;

    /** Integers up to here, and the powers of ten below, are exact doubles, so one division rounds correctly. */
    private static final long EXACT_INTEGERS = 1L << 53;

    private static final double[] POWERS_OF_TEN = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18
    };

    private static final int MAX_EXPONENT_DIGITS = 3;
    private static final int MAX_LENGTH = 400;

    private final byte point;
    private final byte separator;
    private final char[] plain = new char[MAX_LENGTH];

    private byte[] bytes = {};
    private int start;
    private int end;
    private boolean negative;
    private long digits;
    private int digitCount;
    private int fractionDigits;
    private int groups;
    private boolean hasPoint;
    private boolean hasExponent;
    private boolean hasLeadingZero;

    /** With a {@code decimalComma}, point and comma change places. */
    public NumberScanner(boolean decimalComma) {
        point = (byte) (decimalComma ? ',' : '.');
        separator = (byte) (decimalComma ? '.' : ',');
    }

    /** Whether a cell, which is not empty, is a number. */
    public boolean scan(byte[] cell, int from, int to) {
        bytes = cell;
        start = from;
        end = to;
        negative = cell[from] == '-';
        groups = 0;
        int first = negative || cell[from] == '+' ? from + 1 : from;
        return (first < to && to - first <= Long.BYTES && scanShort(first)) || scanAny(first);
    }

    /** The usual case with no loop: up to eight characters, all digits but for one point. */
    private boolean scanShort(int first) {
        int length = end - first;
        // The shift drops what follows the cell, and pads the number with leading zeros.
        long word = (Words.read(bytes, first) ^ (Words.ONES * '0')) << (Byte.SIZE * (Long.BYTES - length));
        long others = Words.aboveNine(word);
        hasPoint = others != 0;
        fractionDigits = 0;
        if (hasPoint) {
            fractionDigits = Long.numberOfLeadingZeros(others) / Byte.SIZE;
            if (Long.bitCount(others) > 1 || bytes[end - 1 - fractionDigits] != point || length == 1) {
                return false;
            }
            long whole = word & ((others >>> 7) - 1);
            word = (word & -(others << 1)) | (whole << Byte.SIZE);
        }
        digits = Words.toNumber(word);
        digitCount = hasPoint ? length - 1 : length;
        hasLeadingZero = bytes[first] == '0' && digitCount - fractionDigits > 1;
        hasExponent = false;
        return true;
    }

    private boolean scanAny(int first) {
        digits = 0;
        digitCount = 0;
        int at = readDigits(first);
        hasLeadingZero = digitCount > 1 && bytes[first] == '0';
        if (at < end && bytes[at] == separator) {
            at = readGroups(first, at);
        }
        int wholeDigits = digitCount;
        hasPoint = at < end && bytes[at] == point;
        if (hasPoint) {
            at = readDigits(at + 1);
        }
        fractionDigits = digitCount - wholeDigits;
        hasExponent = at < end;
        return digitCount > 0 && (at == end || (groups == 0 && isExponent(at))) && end - start <= MAX_LENGTH;
    }

    /** Whether the number was written with neither a point nor an exponent. */
    public boolean isInteger() {
        return !hasPoint && !hasExponent;
    }

    /** Whether it may as well be a ticker or a CUSIP, as 005930 and 5E2 are. Programs write 5e2, 5E+2 or 5.0E2. */
    boolean mayBeCode() {
        if (hasPoint || !hasExponent) {
            return !hasPoint && hasLeadingZero;
        }
        int mark = start + digitCount;
        return bytes[mark] == 'E' && isDigit(bytes[mark + 1]);
    }

    boolean hasFraction() {
        return hasPoint;
    }

    boolean hasGroups() {
        return groups > 0;
    }

    /** Whether it is another number with the other decimal mark, as 1,234 and 1.234 are. */
    boolean isAmbiguous() {
        if (groups > 0) {
            return groups == 1 && !hasPoint;
        }
        int whole = digitCount - fractionDigits;
        return fractionDigits == 3 && whole >= 1 && whole <= 3 && !hasExponent && bytes[end - digitCount - 1] != '0';
    }

    /**
     * The number as a long.
     *
     * @throws ArithmeticException if it has a fraction or is too large
     */
    public long toLong() {
        // One more digit stays below 2^64, so its overflow would show as a negative number.
        if (isInteger() && digitCount <= SAFE_DIGITS + 1 && digits >= 0) {
            return negative ? -digits : digits;
        }
        return toDecimal().longValueExact();
    }

    public double toDouble() {
        if (!hasExponent && digitCount <= SAFE_DIGITS && digits <= EXACT_INTEGERS) {
            double size = (double) digits / POWERS_OF_TEN[fractionDigits];
            return negative ? -size : size;
        }
        return NumberInput.parseDouble(plain, 0, copyPlain(), true);
    }

    BigDecimal toDecimal() {
        return new BigDecimal(plain, 0, copyPlain());
    }

    private int readDigits(int from) {
        byte[] cell = bytes;
        long value = digits;
        int at = from;
        for (; at + Long.BYTES <= end; at += Long.BYTES) {
            long eight = Words.read(cell, at) ^ (Words.ONES * '0');
            if (Words.aboveNine(eight) != 0) {
                break;
            }
            value = value * 100_000_000 + Words.toNumber(eight);
        }
        for (; at < end && isDigit(cell[at]); at++) {
            value = value * 10 + (cell[at] - '0');
        }
        digits = value;
        digitCount += at - from;
        return at;
    }

    /** Reads groups of three digits, or of two before the last as in 12,34,567. Stays at the comma if they are not. */
    private int readGroups(int first, int comma) {
        if (digitCount < 1 || digitCount > 3 || bytes[first] == '0') {
            return comma;
        }
        int at = comma;
        int group = 0;
        while (at < end && bytes[at] == separator) {
            int next = readDigits(at + 1);
            group = next - at - 1;
            if (group != 3 && (group != 2 || separator != ',')) {
                return comma;
            }
            groups++;
            at = next;
        }
        return group == 3 ? at : comma;
    }

    private boolean isExponent(int from) {
        if (bytes[from] != 'e' && bytes[from] != 'E') {
            return false;
        }
        boolean signed = from + 1 < end && (bytes[from + 1] == '-' || bytes[from + 1] == '+');
        int first = from + (signed ? 2 : 1);
        int at = first;
        while (at < end && isDigit(bytes[at])) {
            at++;
        }
        return at == end && at > first && at - first <= MAX_EXPONENT_DIGITS;
    }

    private int copyPlain() {
        int length = 0;
        for (int at = start; at < end; at++) {
            if (bytes[at] != separator) {
                plain[length++] = bytes[at] == point ? '.' : (char) bytes[at];
            }
        }
        return length;
    }

    static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }
}
