package io.kdb.sql.file.cell;

import io.kdb.store.column.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the numbers of a column show of their notation, and of the type that holds them. */
final class NumberSurvey {
    private final NumberScanner withPoint = new NumberScanner(false);
    private final NumberScanner withComma = new NumberScanner(true);
    private final Map<String, Long> units = new LinkedHashMap<>();
    private NumberScanner last = withPoint;
    private boolean lastWasDressed;

    long count;

    /** Numbers with a fraction or an exponent, whichever the decimal mark is. */
    long fractions;

    /** Digits that a LONG would not give back: they have leading zeros or an E, or are too many. */
    long codes;

    /** Numbers such as 3M, which may as well be a tenor or a name. */
    long wholeWithSuffix;

    private long forPoint;
    private long forComma;
    private long ambiguousPoints;
    private long ambiguousCommas;
    private long dressed;
    private long scaled;
    private boolean hasGroups;
    private boolean hasHugeInteger;

    /** Counts a cell, which is not empty, if it is a number. */
    boolean add(byte[] bytes, int start, int end) {
        DressedNumber number = null;
        if (withPoint.scan(bytes, start, end)) {
            last = withPoint;
        } else if (withComma.scan(bytes, start, end)) {
            last = withComma;
        } else {
            number = Amounts.dressed(bytes, start, end);
            last = number != null && number.scanWith(withPoint) ? withPoint : withComma;
            if (number == null || !number.scanWith(last)) {
                return false;
            }
            addDress(number);
        }
        lastWasDressed = number != null;
        count++;
        addMarks();
        addSize(number == null ? 0 : number.shift());
        return true;
    }

    /** The number that was added last, unless it was dressed. */
    @Nullable
    NumberScanner lastPlain() {
        return lastWasDressed ? null : last;
    }

    /** The mark that most of the numbers prove, if any does. */
    DecimalMark provenMark() {
        if (forPoint + forComma == 0) {
            return DecimalMark.UNKNOWN;
        }
        return forPoint >= forComma ? DecimalMark.POINT : DecimalMark.COMMA;
    }

    /** How many numbers are like 1,234 or 1.234. */
    long ambiguous() {
        return ambiguousPoints + ambiguousCommas;
    }

    /** Whether the proof is so thin that it could be a slip of the pen. */
    boolean isMostlyAmbiguous() {
        return ambiguous() > Math.max(forPoint, forComma);
    }

    boolean hasFractions(DecimalMark mark) {
        return fractions + (mark == DecimalMark.COMMA ? ambiguousCommas : ambiguousPoints) > 0;
    }

    /** About how many have what a code has not: a fraction, a separator, a currency. */
    long marked() {
        return Math.max(Math.max(fractions, forPoint + forComma) + ambiguous(), dressed - wholeWithSuffix);
    }

    /** A percent sign on only a few numbers would make them a hundred times the others. */
    Notation.Numbers notation(DecimalMark mark) {
        String unit = units.isEmpty()
                ? ""
                : Collections.max(units.entrySet(), Map.Entry.comparingByValue())
                        .getKey();
        boolean stray = unit.equals(DressedNumber.PERCENT) && 2 * units.getOrDefault(unit, 0L) < count;
        return new Notation.Numbers(mark, stray ? "" : unit, scaled > 0);
    }

    List<String> remarks(DecimalMark mark, boolean asDoubles) {
        List<String> remarks = new ArrayList<>();
        if (mark == DecimalMark.COMMA && forComma + ambiguous() > 0) {
            remarks.add("read with a decimal comma, so 1.234,5 is 1234.5");
        } else if (hasGroups || ambiguousCommas > 0) {
            remarks.add("commas are read as thousands separators" + (forPoint == 0 ? " (see --decimal-comma)" : ""));
        }
        String unit = notation(mark).unit();
        if (!unit.isEmpty()) {
            remarks.add("the " + unit + " is dropped" + (unit.equals(DressedNumber.PERCENT) ? ", so 1.5% is 1.5" : ""));
        }
        if (scaled > 0) {
            remarks.add("K, M, B and T are read as thousands, millions, billions and trillions");
        }
        if (asDoubles && hasHugeInteger) {
            remarks.add("integers of more than 15 digits are rounded, as the type is DOUBLE");
        }
        return remarks;
    }

    private void addDress(DressedNumber number) {
        dressed++;
        if (!number.unit().isEmpty()) {
            units.merge(number.unit(), 1L, Long::sum);
        }
        if (number.shift() > 0) {
            scaled++;
            wholeWithSuffix += last.isInteger() && number.unit().isEmpty() ? 1 : 0;
        }
    }

    private void addMarks() {
        if (last.isAmbiguous()) {
            ambiguousCommas += last.hasGroups() ? 1 : 0;
            ambiguousPoints += last.hasGroups() ? 0 : 1;
        } else if (last.hasFraction() || last.hasGroups()) {
            hasGroups |= last.hasGroups();
            forPoint += last.equals(withPoint) ? 1 : 0;
            forComma += last.equals(withComma) ? 1 : 0;
        }
    }

    private void addSize(int shift) {
        if (shift > 0) {
            fractions += last.toDecimal().scaleByPowerOfTen(shift).scale() > 0 ? 1 : 0;
        } else if (!last.isInteger() && last.mayBeCode()) {
            codes++;
        } else if (!last.isInteger()) {
            fractions += last.isAmbiguous() ? 0 : 1;
        } else {
            try {
                long value = last.toLong();
                hasHugeInteger |= value > Values.EXACT_IN_DOUBLE || value < -Values.EXACT_IN_DOUBLE;
                codes += last.mayBeCode() ? 1 : 0;
            } catch (ArithmeticException _) {
                hasHugeInteger = true;
                codes++;
            }
        }
    }
}
