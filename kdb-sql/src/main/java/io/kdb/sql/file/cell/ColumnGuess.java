package io.kdb.sql.file.cell;

import io.kdb.store.column.DataType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The type and the notation that a column seems to have. The guess never fails: a column of prices or times keeps that
 * type in spite of a few other cells, and its reader then stops at the first of them.
 */
public final class ColumnGuess {
    /**
     * What the rest of the file has to say.
     *
     * @param usualMark the decimal mark of files of this kind
     * @param provenMark the one mark that columns prove, if there is one
     * @param provenOrder likewise
     */
    record Context(Conventions given, DecimalMark usualMark, DecimalMark provenMark, DateOrder provenOrder) {}

    private final String name;
    private final Hint hint;
    private final ColumnSurvey cells;
    private final Context context;
    private final boolean first;

    /** The form of the times, where the user has named it for this column. */
    private @Nullable TimeForm givenForm;

    ColumnGuess(String name, ColumnSurvey cells, Context context, boolean first) {
        this.name = name;
        this.hint = Hint.of(name);
        this.cells = cells;
        this.context = context;
        this.first = first;
    }

    public Notation notation() {
        return new Notation(
                cells.numbers.notation(mark()),
                new Notation.Times(context.given().zone(), form(), order()));
    }

    public boolean hasValues() {
        return cells.values() > 0;
    }

    public boolean isInstrument() {
        return hint == Hint.INSTRUMENT;
    }

    /** The narrowest type for the cells, which is NULL if all were empty. */
    public DataType type() {
        if (isInstrument()) {
            // In Tokyo, Seoul and Shanghai tickers are all digits.
            return DataType.SYMBOL;
        }
        if (!hasValues()) {
            return cells.count(Look.MISSING) == 0 ? DataType.NULL : cells.textType();
        }
        if (cells.count(Look.BOOLEAN) == cells.values()) {
            return DataType.BOOLEAN;
        }
        if (givenForm != null || cells.isMost(cells.count(Look.TIME)) || isCompactDates() || isEpochs()) {
            return DataType.TIMESTAMP;
        }
        return isNumeric() ? numberType() : cells.textType();
    }

    /** Whether its name and its numbers say that it has times, though not all are times in one known form. */
    public boolean isDoubtfulTime() {
        DigitSurvey digits = cells.digits;
        return hint == Hint.TIME
                && (digits.unit() != null
                        || cells.isMost(digits.compactDates)
                        || (name.contains("dat") && digits.maybeSerialDates()));
    }

    /** Whether it has cells that only an option, or more of the file, can give a meaning. */
    public boolean isAmbiguous() {
        boolean open = mark() != DecimalMark.POINT && mark() != DecimalMark.COMMA;
        return (open && cells.numbers.ambiguous() > 0) || (order() == DateOrder.UNKNOWN && cells.dates.needsOrder());
    }

    /** What the owner of the file may not expect, if the column is read as this type. */
    public List<String> remarks(DataType type, boolean guessed) {
        List<String> remarks = new ArrayList<>();
        if (type.isNumber()) {
            remarks.addAll(cells.numbers.remarks(mark(), type.equals(DataType.DOUBLE)));
            if (guessed && hint != Hint.MEASURE && cells.count(Look.MISSING) > 0) {
                remarks.add("words such as NA are read as NULL (see --type)");
            }
            if (guessed && isNamedAsTime() && hasValues()) {
                remarks.add("left as numbers, since they are not all times of one known kind (see --time-format)");
            }
        } else if (type.equals(DataType.TIMESTAMP) && givenForm == null) {
            remarks.addAll(cells.dates.remarks(order()));
            if (form() instanceof TimeForm.Epoch epoch) {
                remarks.add("read as " + epoch.unit().plural + " since 1970");
            } else if (cells.digits.compactDates > 0) {
                remarks.add("numbers such as 20260910 are read as dates");
            }
        } else if (guessed
                && type.isText()
                && !isInstrument()
                && cells.firstTextLine > 0
                && cells.isMost(cells.numbers.count)) {
            remarks.add("text, because the value on line " + cells.firstTextLine + " is not a plain number");
        } else if (guessed && type.isText() && hint == Hint.TIME && hasValues() && !cells.isMost(cells.dates.clocks)) {
            remarks.add("not read as times, since their form is unknown (see --time-format)");
        }
        return remarks;
    }

    /** Whether the user's form of times suits the cells. Any numbers suit a count, so there the name must too. */
    boolean fits(TimeForm form) {
        if (form instanceof TimeForm.Formatted) {
            return cells.isMost(cells.formatted);
        }
        boolean named = hint == Hint.TIME || (hint == Hint.UNNAMED && (first || cells.digits.unit() != null));
        return named && cells.isMost(cells.numbers.count) && !isCompactDates();
    }

    /** Whether it is numbers that tell by themselves which times they are. */
    boolean isEpochs() {
        TimeForm.Unit unit = cells.digits.unit();
        if (unit == null || cells.digits.likelyIn(unit) < cells.values()) {
            return false;
        }
        // Ids and amounts of ten digits are common.
        return hint == Hint.TIME
                || (hint == Hint.UNNAMED && (first || unit != TimeForm.Unit.S) && cells.digits.movesLikeTime(unit));
    }

    void use(TimeForm form) {
        givenForm = form;
    }

    boolean isNamedAsTime() {
        return hint == Hint.TIME;
    }

    /** Whether it has dates with no time of day. */
    boolean isDays() {
        if (givenForm != null) {
            return givenForm instanceof TimeForm.Formatted && cells.formattedWithClock == 0;
        }
        return (cells.isMost(cells.dates.dates) && cells.dates.withClock == 0)
                || (isCompactDates() && cells.digits.compactWithClock == 0);
    }

    /** This column as the clock of another, if it has times of day. */
    @Nullable
    ClockColumn asClock(int column) {
        if (cells.isMost(cells.dates.clocks)) {
            return new ClockColumn(column, 0);
        }
        boolean named = hint == Hint.TIME || (hint == Hint.UNNAMED && cells.numbers.codes > 0);
        int digits = named && cells.numbers.count == cells.values() ? cells.digits.clockDigits() : 0;
        return digits == 0 ? null : new ClockColumn(column, digits);
    }

    private boolean isCompactDates() {
        long dates = cells.digits.compactDates + cells.dates.dates;
        return hasValues() && dates == cells.values() && (hint == Hint.TIME || hint == Hint.UNNAMED);
    }

    private TimeForm form() {
        if (givenForm != null) {
            return givenForm;
        }
        TimeForm.Unit unit = cells.digits.unit();
        return unit == null || !cells.isMost(cells.numbers.count) || cells.isMost(cells.digits.compactDates)
                ? new TimeForm.Written()
                : new TimeForm.Epoch(unit, true);
    }

    private DateOrder order() {
        if (context.given().dayFirst() instanceof Boolean dayFirst) {
            return dayFirst ? DateOrder.DAY_FIRST : DateOrder.MONTH_FIRST;
        }
        DateOrder own = cells.dates.provenOrder();
        return own == DateOrder.UNKNOWN ? cells.dates.likelyOrder(context.provenOrder()) : own;
    }

    private DecimalMark mark() {
        if (context.given().decimalComma() instanceof Boolean comma) {
            return comma ? DecimalMark.COMMA : DecimalMark.POINT;
        }
        DecimalMark own = cells.numbers.provenMark();
        DecimalMark proven = context.provenMark();
        if (own != DecimalMark.UNKNOWN) {
            boolean unusual = own == DecimalMark.COMMA && context.usualMark() == DecimalMark.POINT;
            return (own != proven || unusual) && cells.numbers.isMostlyAmbiguous() ? DecimalMark.UNKNOWN : own;
        }
        if (proven == DecimalMark.COMMA && context.usualMark() == DecimalMark.POINT) {
            return DecimalMark.UNKNOWN;
        }
        return proven == DecimalMark.UNKNOWN ? context.usualMark() : proven;
    }

    private boolean isNumeric() {
        NumberSurvey numbers = cells.numbers;
        long odd = cells.count(Look.ODD_NUMBER);
        if (!cells.isMost(numbers.count + odd)) {
            return false;
        }
        if (hint == Hint.MEASURE) {
            return true;
        }
        if (numbers.marked() == 0 && odd == 0) {
            return numbers.count == cells.values() && numbers.codes + numbers.wholeWithSuffix == 0;
        }
        // Integers with some text are codes, of which one such as 12E5 may look like a number by chance.
        long texts = cells.count(Look.TEXT);
        return texts <= 1 || texts <= numbers.marked() + odd;
    }

    private DataType numberType() {
        boolean whole = !cells.numbers.hasFractions(mark()) && cells.numbers.codes + cells.count(Look.ODD_NUMBER) == 0;
        return whole ? DataType.LONG : DataType.DOUBLE;
    }
}
