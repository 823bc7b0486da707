package io.kdb.sql.file.cell;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The guesses for all columns of a file, which learn from one another, and then those for its constants. */
public final class Guesses {
    private final List<ColumnGuess> columns = new ArrayList<>();
    private final Map<Integer, ClockColumn> clocks = new HashMap<>();

    /**
     * Draws the conclusions from surveys.
     *
     * @param names of the file's columns, and then of the constants
     * @param width how many are the file's
     * @param time the one that is known to be the table's time column, or -1
     */
    public Guesses(
            List<String> names, List<ColumnSurvey> surveys, int width, int time, Conventions given, DecimalMark usual) {
        List<ColumnSurvey> ofFile = surveys.subList(0, width);
        ColumnGuess.Context context = new ColumnGuess.Context(
                given,
                usual,
                provenMark(ofFile),
                agreed(ofFile, survey -> survey.dates.provenOrder(), DateOrder.UNKNOWN));
        ColumnGuess.Context typed = new ColumnGuess.Context(
                new Conventions(given.zone(), null, given.dayFirst(), null),
                DecimalMark.LIKELY_POINT,
                DecimalMark.UNKNOWN,
                DateOrder.UNKNOWN);
        for (int i = 0; i < names.size(); i++) {
            columns.add(new ColumnGuess(names.get(i), surveys.get(i), i < width ? context : typed, i == 0));
        }
        if (given.timeForm() != null) {
            apply(given.timeForm(), time);
        }
        for (int i = 0; i < width; i++) {
            if (columns.get(i).isDays() && findClock(i, width) instanceof ClockColumn clock) {
                clocks.put(i, clock);
            }
        }
    }

    public ColumnGuess get(int column) {
        return columns.get(column);
    }

    /** The column that seems to have the times of day for a column of dates. */
    public @Nullable ClockColumn clockOf(int column) {
        return clocks.get(column);
    }

    public boolean isAmbiguous() {
        return columns.stream().anyMatch(ColumnGuess::isAmbiguous);
    }

    /** The user's form is for the time column, and for others that it fits and that need it. */
    private void apply(TimeForm form, int time) {
        int main = time >= 0
                ? time
                : IntStream.range(0, columns.size())
                        .filter(i -> columns.get(i).fits(form))
                        .findFirst()
                        .orElseThrow(() -> new SqlException(
                                SqlState.INVALID_PARAMETER_VALUE,
                                "--time-format fits no column; --time-column names the one that it is for"));
        for (int i = 0; i < columns.size(); i++) {
            ColumnGuess column = columns.get(i);
            if (i == main || (column.fits(form) && column.isNamedAsTime() && !column.isEpochs())) {
                column.use(form);
            }
        }
    }

    /** The next column or the one before, or else one further away if the names of both speak of time. */
    private @Nullable ClockColumn findClock(int date, int width) {
        IntStream named = IntStream.range(0, columns.get(date).isNamedAsTime() ? width : 0)
                .filter(i -> columns.get(i).isNamedAsTime() && !followsDays(i));
        for (int i : IntStream.concat(IntStream.of(date + 1, date - 1), named).toArray()) {
            boolean free = i >= 0 && i < width && clocks.values().stream().noneMatch(taken -> taken.column() == i);
            if (free && columns.get(i).asClock(i) instanceof ClockColumn clock) {
                return clock;
            }
        }
        return null;
    }

    private boolean followsDays(int column) {
        return column > 0 && columns.get(column - 1).isDays();
    }

    /** A column whose proof may be a slip has a say only if no other has one. */
    private static DecimalMark provenMark(List<ColumnSurvey> surveys) {
        List<NumberSurvey> numeric = surveys.stream()
                .filter(survey -> survey.isMost(survey.numbers.count))
                .map(survey -> survey.numbers)
                .filter(numbers -> numbers.provenMark() != DecimalMark.UNKNOWN)
                .toList();
        List<NumberSurvey> sure =
                numeric.stream().filter(numbers -> !numbers.isMostlyAmbiguous()).toList();
        return agreed(sure.isEmpty() ? numeric : sure, NumberSurvey::provenMark, DecimalMark.UNKNOWN);
    }

    private static <S, T> T agreed(List<S> surveys, Function<S, T> proof, T none) {
        List<T> proven = surveys.stream()
                .map(proof)
                .filter(each -> !each.equals(none))
                .distinct()
                .toList();
        return proven.size() == 1 ? proven.getFirst() : none;
    }
}
