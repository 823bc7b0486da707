package io.kdb.sql.file.cell;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.time.TimeFormat;
import io.kdb.store.column.DataType;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Counts what a column's cells look like. {@link ColumnGuess} draws the conclusions. */
public final class ColumnSurvey {
    /** Short text with this few values is a SYMBOL even if none repeats. */
    private static final int FEW_VALUES = 64;

    private static final int LONGEST_LABEL = 16;
    private static final int MOST_SYMBOLS = 1 << 14;
    private static final int ROWS_PER_SYMBOL = 5;

    /** No shorter or longer cell is tried as a date. */
    private static final int SHORTEST_DATE = 6;

    private static final int LONGEST_VALUE = 80;

    /** A format that this many cells have failed, and none has fitted, is for another column. */
    private static final int FORMAT_TRIES = 20;

    private static final Pattern ODD_NUMBER =
            Pattern.compile("[-+]?\\p{Sc}?\\d[\\d,]*\\.\\d+\\h?\\p{L}{1,4}|#(?:DIV/0!|VALUE!|REF!|NAME\\?|NUM!|NULL!)");

    final NumberSurvey numbers = new NumberSurvey();
    final DigitSurvey digits = new DigitSurvey();
    final DateSurvey dates = new DateSurvey();

    private final @Nullable TimeFormat format;
    private final long[] counts = new long[Look.values().length];
    private final Set<String> distinct = new HashSet<>();
    private long rows;
    private long labels;
    private int longest;

    /** How many cells fit the user's format, and how many of those have a time of day. */
    long formatted;

    long formattedWithClock;

    /** Where the first cell is that keeps a column of integers from being one. */
    long firstTextLine;

    public ColumnSurvey(@Nullable TimeForm given) {
        format = given instanceof TimeForm.Formatted(TimeFormat own) ? own : null;
    }

    public void add(Cells cells, int column) {
        for (int row = 0; row < cells.rows(); row++) {
            long fractions = numbers.fractions;
            Look look = add(cells, row, column);
            if (look != Look.EMPTY && look != Look.TIME && numbers.fractions == fractions) {
                addLabel(cells, row, column);
            }
            if (firstTextLine == 0 && (look == Look.TEXT || numbers.codes > 0)) {
                firstTextLine = cells.lines()[row];
            }
        }
    }

    /** Adds one cell that does not come from a file. */
    public void add(String text) {
        add(Cells.of(text), 0);
    }

    /** What a text seems to be. It is counted too, so a survey that serves for this serves for nothing else. */
    public Look look(String text) {
        return add(Cells.of(text), 0, 0);
    }

    long count(Look look) {
        return counts[look.ordinal()];
    }

    /** How many cells hold more than a spelling of NULL. */
    long values() {
        return rows - count(Look.EMPTY) - count(Look.MISSING);
    }

    /** Whether a count of cells is at least half of those that have a value. */
    boolean isMost(long count) {
        return count > 0 && 2 * count >= values();
    }

    /** SYMBOL or STRING. Times and fractions have no say. */
    public DataType textType() {
        boolean few = distinct.size() <= FEW_VALUES && longest <= LONGEST_LABEL;
        boolean repeats = distinct.size() <= Math.min(MOST_SYMBOLS, labels / ROWS_PER_SYMBOL);
        return few || repeats ? DataType.SYMBOL : DataType.STRING;
    }

    private void addLabel(Cells cells, int row, int column) {
        labels++;
        if (distinct.size() <= MOST_SYMBOLS) {
            longest = Math.max(longest, cells.end(row, column) - cells.start(row, column));
            distinct.add(cells.text(row, column));
        }
    }

    private Look add(Cells cells, int row, int column) {
        byte[] bytes = cells.bytes();
        int start = Cells.trimStart(bytes, cells.start(row, column), cells.end(row, column));
        int end = Cells.trimEnd(bytes, start, cells.end(row, column));
        Look look = StringCells.isNull(bytes, cells.start(row, column), cells.end(row, column))
                ? Look.EMPTY
                : look(bytes, start, end);
        counts[look.ordinal()]++;
        rows++;
        return look;
    }

    private Look look(byte[] bytes, int start, int end) {
        if (Spellings.MISSING.contains(bytes, start, end)) {
            return Look.MISSING;
        }
        boolean fitsFormat = format != null && addFormatted(format, Cells.text(bytes, start, end));
        boolean hasDigits = end - start <= LONGEST_VALUE && hasDigits(bytes, start, end);
        // No date passes for a number, and one with a clock is spared the patterns of dressed numbers.
        boolean startsIso = end - start > SHORTEST_DATE && bytes[start + 4] == '-';
        if (startsIso && hasDigits && dates.addDate(bytes, start, end)) {
            return Look.TIME;
        }
        if (numbers.add(bytes, start, end)) {
            if (numbers.lastPlain() instanceof NumberScanner plain) {
                digits.add(plain, bytes, start, end);
            }
            return Look.NUMBER;
        }
        if ((hasDigits && end - start >= SHORTEST_DATE && dates.addDate(bytes, start, end)) || fitsFormat) {
            return Look.TIME;
        }
        if (hasDigits && dates.addClock(bytes, start, end)) {
            return Look.CLOCK;
        }
        if (BooleanCells.UNMISTAKABLE.contains(bytes, start, end)) {
            return Look.BOOLEAN;
        }
        boolean odd = (hasDigits || bytes[start] == '#')
                && ODD_NUMBER.matcher(Cells.text(bytes, start, end)).matches();
        return odd || DoubleCells.isInfinity(bytes, start, end) ? Look.ODD_NUMBER : Look.TEXT;
    }

    private boolean addFormatted(TimeFormat given, String text) {
        if (formatted == 0 && values() >= FORMAT_TRIES) {
            return false;
        }
        try {
            formattedWithClock += given.read(text).local().toLocalTime().toNanoOfDay() == 0 ? 0 : 1;
            formatted++;
            return true;
        } catch (SqlException _) {
            return false;
        }
    }

    private static boolean hasDigits(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end && !NumberScanner.isDigit(bytes[at])) {
            at++;
        }
        return at < end;
    }
}
