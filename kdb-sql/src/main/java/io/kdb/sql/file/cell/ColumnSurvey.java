package io.kdb.sql.file.cell;

import io.kdb.store.column.DataType;
import io.kdb.store.column.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Counts what a column's cells look like, to guess its type. The guess never fails: a column of prices or times keeps
 * that type in spite of a few other cells, and its reader then stops at the first of them.
 */
public final class ColumnSurvey {
    /** Short text with this few values is a SYMBOL even if none repeats. */
    private static final int FEW_VALUES = 64;

    private static final int LONGEST_LABEL = 16;
    private static final int MOST_SYMBOLS = 1 << 14;
    private static final int ROWS_PER_SYMBOL = 5;

    private enum Look {
        EMPTY,
        /** A word such as NA: no value among numbers, but a value among texts. */
        MISSING,
        BOOLEAN,
        INTEGER,
        /** Digits that a LONG would not give back: they have leading zeros or are too many. */
        CODE,
        FRACTION,
        OTHER_NUMBER,
        TIME,
        TEXT
    }

    private final NumberScanner numbers;
    private final TimeScanner times = new TimeScanner();
    private final long[] counts = new long[Look.values().length];
    private final Set<String> distinct = new HashSet<>();
    private long rows;
    private long earliestSecond = Long.MAX_VALUE;
    private long latestSecond = Long.MIN_VALUE;
    private int longest;
    private boolean hasThousandsCommas;
    private boolean hasHugeInteger;
    private long firstTextLine;

    public ColumnSurvey(Notation notation) {
        numbers = new NumberScanner(notation);
    }

    /** Whether a text is a number, a time or a boolean, as the name of a column hardly is. */
    public static boolean isValue(String text, Notation notation) {
        Look look = new ColumnSurvey(notation).look(Cells.of(text), 0, 0);
        return look != Look.EMPTY && look != Look.MISSING && look != Look.TEXT;
    }

    /** Whether a text is neither such a value nor a spelling of NULL. */
    public static boolean isWord(String text, Notation notation) {
        return new ColumnSurvey(notation).look(Cells.of(text), 0, 0) == Look.TEXT;
    }

    public void add(Cells cells, int column) {
        for (int row = 0; row < cells.rows(); row++) {
            Look look = look(cells, row, column);
            counts[look.ordinal()]++;
            if (look != Look.EMPTY && look != Look.TIME && look != Look.FRACTION && distinct.size() <= MOST_SYMBOLS) {
                int length = cells.end(row, column) - cells.start(row, column);
                longest = Math.max(longest, length);
                distinct.add(cells.text(row, column));
            }
            if (firstTextLine == 0 && (look == Look.TEXT || look == Look.CODE)) {
                firstTextLine = cells.lines()[row];
            }
        }
        rows += cells.rows();
    }

    /** Whether any cell holds more than a spelling of NULL. */
    public boolean hasValues() {
        return rows > count(Look.EMPTY) + count(Look.MISSING);
    }

    /** The narrowest type for the cells so far, which is NULL if all were empty. */
    public DataType type() {
        long values = rows - count(Look.EMPTY) - count(Look.MISSING);
        long numeric = count(Look.INTEGER) + count(Look.CODE) + count(Look.FRACTION) + count(Look.OTHER_NUMBER);
        if (values == 0) {
            return count(Look.MISSING) == 0 ? DataType.NULL : textType();
        }
        if (count(Look.BOOLEAN) == values) {
            return DataType.BOOLEAN;
        }
        if (count(Look.INTEGER) == values) {
            return DataType.LONG;
        }
        if (2 * count(Look.TIME) >= values) {
            return DataType.TIMESTAMP;
        }
        boolean measured = count(Look.FRACTION) + count(Look.OTHER_NUMBER) > 0 || hasThousandsCommas;
        // Integers with some text are codes, of which one such as 12E5 may look like a number by chance.
        long texts = count(Look.TEXT);
        boolean codes = texts > 1 && texts > count(Look.FRACTION) + count(Look.OTHER_NUMBER) && !hasThousandsCommas;
        return measured && !codes && 2 * numeric >= values ? DataType.DOUBLE : textType();
    }

    /** What the owner of the file may not expect of {@link #type}. */
    public List<String> remarks() {
        List<String> remarks = new ArrayList<>();
        DataType type = type();
        if (type.isText() && firstTextLine > 0 && 2 * count(Look.INTEGER) >= rows - count(Look.EMPTY)) {
            remarks.add("is text, because its value on line " + firstTextLine + " is not a plain integer");
        }
        if (type.isNumber() && hasThousandsCommas) {
            remarks.add("has commas, which are read as thousands separators");
        }
        if (type.equals(DataType.DOUBLE) && hasHugeInteger) {
            remarks.add("has fractions, so its integers of more than 15 digits are rounded");
        }
        return remarks;
    }

    /** How densely the times lie, which is infinite if they are all the same. */
    public double timesPerDay() {
        long seconds = latestSecond > earliestSecond ? latestSecond - earliestSecond : 0;
        return (double) Math.max(1, count(Look.TIME)) * TimeScanner.SECONDS_PER_DAY / seconds;
    }

    private DataType textType() {
        boolean labels = distinct.size() <= FEW_VALUES && longest <= LONGEST_LABEL;
        long texts = rows - count(Look.EMPTY) - count(Look.TIME) - count(Look.FRACTION);
        boolean repeats = distinct.size() <= Math.min(MOST_SYMBOLS, texts / ROWS_PER_SYMBOL);
        return labels || repeats ? DataType.SYMBOL : DataType.STRING;
    }

    private long count(Look look) {
        return counts[look.ordinal()];
    }

    private Look look(Cells cells, int row, int column) {
        byte[] bytes = cells.bytes();
        if (StringCells.isNull(bytes, cells.start(row, column), cells.end(row, column))) {
            return Look.EMPTY;
        }
        int start = Cells.trimStart(bytes, cells.start(row, column), cells.end(row, column));
        int end = Cells.trimEnd(bytes, start, cells.end(row, column));
        if (start < end && numbers.scan(bytes, start, end)) {
            hasThousandsCommas |= numbers.hasThousandsCommas();
            return numbers.isInteger() ? integerLook() : Look.FRACTION;
        }
        if (times.scan(bytes, start, end)) {
            earliestSecond = Math.min(earliestSecond, times.seconds());
            latestSecond = Math.max(latestSecond, times.seconds());
            return Look.TIME;
        }
        if (Spellings.MISSING.contains(bytes, start, end)) {
            return Look.MISSING;
        }
        if (BooleanCells.UNMISTAKABLE.contains(bytes, start, end)) {
            return Look.BOOLEAN;
        }
        if (DoubleCells.isInfinity(bytes, start, end)) {
            return Look.FRACTION;
        }
        String text = cells.text(row, column).strip();
        if (OtherForms.isTime(text)) {
            return Look.TIME;
        }
        return OtherForms.isNumber(text) ? Look.OTHER_NUMBER : Look.TEXT;
    }

    private Look integerLook() {
        try {
            long value = numbers.toLong();
            hasHugeInteger |= value > Values.EXACT_IN_DOUBLE || value < -Values.EXACT_IN_DOUBLE;
            return numbers.hasLeadingZero() ? Look.CODE : Look.INTEGER;
        } catch (ArithmeticException _) {
            hasHugeInteger = true;
            return Look.CODE;
        }
    }
}
