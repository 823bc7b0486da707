package io.kdb.sql.file.cell;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Reads the numbers of one column in its notation, plain or dressed, and remembers the last one. */
final class Amounts {
    private final Notation.Numbers notation;
    private final NumberScanner scanner;
    private final boolean doubts;
    private int shift;

    Amounts(Notation.Numbers notation) {
        this.notation = notation;
        scanner = new NumberScanner(notation.mark() == DecimalMark.COMMA);
        doubts = notation.mark() == DecimalMark.LIKELY_POINT || notation.mark() == DecimalMark.UNKNOWN;
    }

    /** Whether a cell, which is not empty, is a number with one meaning. */
    boolean scan(byte[] bytes, int start, int end) {
        shift = 0;
        return (scanner.scan(bytes, start, end) || scanDressed(bytes, start, end)) && !(doubts && isInDoubt());
    }

    boolean mayBeCode() {
        return scanner.mayBeCode();
    }

    /** Throws {@link ArithmeticException} if it has a fraction or is too large. */
    long toLong() {
        return shift == 0 ? scanner.toLong() : toDecimal().longValueExact();
    }

    double toDouble() {
        return shift == 0 ? scanner.toDouble() : toDecimal().doubleValue();
    }

    BigDecimal toDecimal() {
        return scanner.toDecimal().scaleByPowerOfTen(shift);
    }

    /** Why {@link #scan} refuses a text. */
    Complaint complaint(String text) {
        DressedNumber number = DressedNumber.of(text);
        if (number == null) {
            return Complaint.of("is not a number");
        }
        if (!number.scanWith(scanner)) {
            boolean comma = notation.mark() == DecimalMark.COMMA;
            if (!number.scanWith(new NumberScanner(!comma))) {
                return Complaint.of("is not a number");
            }
            return Complaint.of("does not fit a column that is read with a decimal "
                    + (comma ? "comma; --decimal-point" : "point; --decimal-comma") + " changes that");
        }
        if (doubts && isInDoubt()) {
            return Complaint.ofAmbiguity("has either a fraction or a thousands separator, and the file does not show"
                    + " which; give --decimal-point or --decimal-comma");
        }
        return Complaint.of(
                allowsUnit(number)
                        ? "has a suffix, unlike the column's other numbers"
                        : "is in " + number.unit() + ", unlike the column's other numbers");
    }

    private boolean isInDoubt() {
        return scanner.isAmbiguous() && (scanner.hasGroups() || notation.mark() == DecimalMark.UNKNOWN);
    }

    private boolean scanDressed(byte[] bytes, int start, int end) {
        DressedNumber number = dressed(bytes, start, end);
        if (number == null || !allowsUnit(number) || (number.shift() > 0 && !notation.scaled())) {
            return false;
        }
        shift = number.shift();
        return number.scanWith(scanner);
    }

    private boolean allowsUnit(DressedNumber number) {
        return number.unit().isEmpty() || number.unit().equals(notation.unit());
    }

    static @Nullable DressedNumber dressed(byte[] bytes, int start, int end) {
        for (int at = start; at < end; at++) {
            if (NumberScanner.isDigit(bytes[at]) || bytes[at] < 0) {
                return DressedNumber.of(Cells.text(bytes, start, end));
            }
        }
        return null;
    }
}
