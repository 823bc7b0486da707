package io.kdb.sql.file;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.file.cell.Look;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tells apart the first rows of delimited text:
 *
 * <pre>
 * Prices of 2026        titles
 * Price,Close,High      the header
 * Ticker,ACME,ACME      further header rows, such as units
 * Date,,                one that renames the first column
 * 2026-09-10,1.5,1.6    data
 * </pre>
 *
 * It goes by the <i>value columns</i>, those that hold numbers, times or booleans: a header has words there.
 */
final class Head {
    private static final int NONE = -1;
    private static final int USUAL_HEADER_ROWS = 4;

    private final List<Row> rows;
    private final LoadOptions options;
    private final List<List<Look>> looks;
    private final int width;
    private final Set<Integer> valueColumns;

    /** How many columns the data has, less empty ones at the end. */
    private final int reach;

    private final int header;
    private final int body;

    /** The rows start below any lines that the user has said to skip. */
    Head(List<Row> rows, LoadOptions options) {
        this.rows = rows;
        this.options = options;
        looks = rows.stream()
                .map(row -> row.looks(options.conventions().timeForm()))
                .toList();
        width = Delimiters.usualWidth(rows);
        List<Integer> valued = IntStream.range(0, rows.size())
                .filter(row -> rows.get(row).size() >= width && hasValue(row))
                .boxed()
                .toList();
        valueColumns = IntStream.range(0, width)
                .filter(column -> holdsValues(valued, column))
                .boxed()
                .collect(Collectors.toSet());
        List<Row> data =
                valued.isEmpty() ? rows : valued.stream().map(rows::get).toList();
        reach = data.stream().mapToInt(Row::reach).sorted().toArray()[data.size() / 2];
        int top = findTop();
        header = isHeader(top) ? top : NONE;
        body = header == NONE ? top : skipFurtherHeaders(header + 1);
        refuseShortHeader(top);
    }

    @Nullable
    Row header() {
        return header == NONE ? null : rows.get(header);
    }

    /** The rows above the header or the data. */
    List<Row> titles() {
        return rows.subList(0, header == NONE ? body : header);
    }

    List<Row> furtherHeaders() {
        return rows.subList(header == NONE ? body : header + 1, body);
    }

    List<Row> data() {
        return rows.subList(body, rows.size());
    }

    /** The line from which on all is data. */
    long firstLine() {
        return body == 0 ? rows.getFirst().line() : rows.get(body - 1).nextLine();
    }

    /** One for each column, empty where the file gives no name. */
    List<String> headings() {
        if (header == NONE) {
            return Collections.nCopies(headerlessWidth(), "");
        }
        Row row = rows.get(header);
        List<String> headings =
                new ArrayList<>(row.cells().subList(0, Math.max(row.reach(), Math.min(row.size(), reach))));
        furtherHeaders().stream()
                .filter(further -> further.reach() == 1)
                .forEach(further -> headings.set(0, further.cells().getFirst()));
        return headings;
    }

    /** A delimiter at the end of every row makes no column. */
    private int headerlessWidth() {
        boolean trailing = data().stream().allMatch(row -> row.reach() < width);
        return trailing && width > 1 ? width - 1 : width;
    }

    /** Whether a row that starts with a word cannot be data. */
    boolean startsWithValues() {
        return valueColumns.contains(0);
    }

    /** Rows with no value at all may be headers, so a few of their words do not count. */
    private boolean holdsValues(List<Integer> valued, int column) {
        long values = valued.stream().filter(row -> look(row, column).isValue()).count();
        long words =
                valued.stream().filter(row -> look(row, column) == Look.TEXT).count();
        long allWords = IntStream.range(0, rows.size())
                .filter(row -> rows.get(row).size() >= width && look(row, column) == Look.TEXT)
                .count();
        return values > 0 && values >= words && (holdsTimes(column) || values + USUAL_HEADER_ROWS >= allWords);
    }

    private boolean holdsTimes(int column) {
        return IntStream.range(0, rows.size()).anyMatch(row -> look(row, column) == Look.TIME);
    }

    /** The first row that is no title: the fullest above the data that could be a header, if there is one. */
    private int findTop() {
        if (options.form().skipLines() != null) {
            return 0;
        }
        int best = NONE;
        for (int row = 0; row < rows.size() && !valueColumns.isEmpty() && !isData(row); row++) {
            if (couldBeHeader(row) && (best == NONE || beats(row, best))) {
                best = row;
            }
        }
        return best != NONE
                ? best
                : IntStream.range(0, rows.size())
                        .filter(row -> !isTitle(row))
                        .findFirst()
                        .orElse(0);
    }

    /** Of two alike the first is the header, unless a blank line sets it off as a title. */
    private boolean beats(int row, int earlier) {
        boolean apart = rows.get(row).line() > rows.get(row - 1).nextLine();
        return names(row) > names(earlier) || (names(row) == names(earlier) && apart);
    }

    /** The first column may lack a name, as the index of a data frame does. */
    private int names(int row) {
        Row cells = rows.get(row);
        return Math.min(reach, cells.filled() + (cells.cells().getFirst().isEmpty() ? 1 : 0));
    }

    private boolean couldBeHeader(int row) {
        return 2 * names(row) > reach && words(row) > 0 && (!hasValue(row) || hasWordForTime(row));
    }

    private boolean isData(int row) {
        int values = count(row, Look::isValue);
        return rows.get(row).size() >= reach
                && 2 * rows.get(row).filled() > reach
                && 2 * values > valueColumns.size()
                && !hasWordForTime(row);
    }

    private boolean isTitle(int row) {
        Row cells = rows.get(row);
        boolean narrow = cells.size() < reach || (cells.filled() == 1 && reach > 2);
        return narrow
                && 2 * cells.filled() <= reach
                && (!hasValue(row) || cells.text().startsWith("#"));
    }

    /** A row of words alone is a header. Where the user names the columns, it takes more to drop that row. */
    private boolean isHeader(int row) {
        if (options.form().header() instanceof Boolean stated) {
            return stated;
        }
        if (hasValue(row)) {
            return (hasWordForTime(row) && !looks.get(row).contains(Look.TIME)) || isNumbered(rows.get(row));
        }
        return words(row) > 0
                || ColumnNames.of(rows.get(row).cells()).equals(ColumnNames.of(options.columns()))
                || (valueColumns.isEmpty() && options.columns().isEmpty());
    }

    /** Whether the columns after the first are named by years in a row, or by their positions as in a data frame. */
    private static boolean isNumbered(Row row) {
        List<String> cells = row.cells();
        if (row.reach() < 3 || !(cells.get(0) + "," + cells.get(1)).matches(",0|\\D*,(?:19|20)\\d\\d")) {
            return false;
        }
        int first = Integer.parseInt(cells.get(1));
        return IntStream.range(1, row.reach()).allMatch(i -> cells.get(i).equals(Integer.toString(first + i - 1)));
    }

    private int skipFurtherHeaders(int from) {
        int row = from;
        while (row < rows.size() - 1 && isFurtherHeader(row, row > from)) {
            row++;
        }
        return row;
    }

    /** A first row of data that has a bad cell, or no values, must not pass for one. */
    private boolean isFurtherHeader(int row, boolean followsAnother) {
        Row cells = rows.get(row);
        if (startsWithValues() && cells.cells().getFirst().matches("\\D+:")) {
            return true;
        }
        if (hasValue(row) || valueColumns.isEmpty()) {
            return false;
        }
        if (cells.text().matches("[-=+|:,;\\s]*[-=]{3}[-=+|:,;\\s]*")) {
            return true;
        }
        if (cells.reach() == 1) {
            boolean unnamed = rows.get(header).cells().getFirst().isEmpty();
            return look(row, 0) == Look.TEXT && width > 1 && cells.size() >= reach && (followsAnother || unnamed);
        }
        if (look(row, 0) != Look.EMPTY || startsWithValues()) {
            boolean isNoData =
                    look(row, 0) == Look.EMPTY || valueColumns.stream().anyMatch(this::holdsTimes);
            return isNoData && words(row) > (look(row, 0) == Look.TEXT ? 1 : 0);
        }
        // Units stand under the values alone.
        return IntStream.range(0, cells.size())
                        .allMatch(column -> valueColumns.contains(column) || look(row, column) == Look.EMPTY)
                && (words(row) > 0 || cells.text().contains("-"));
    }

    private void refuseShortHeader(int top) {
        // One name above rows of two cells is as likely a column of numbers with decimal commas.
        boolean lone = header == NONE
                && top > 0
                && reach == 2
                && options.form().header() == null
                && !rows.get(top - 1).text().matches("#.*|.*\\s.*|(?i)sep=.");
        Row names = lone ? rows.get(top - 1) : header();
        if (names != null && names.size() < reach && options.columns().isEmpty()) {
            throw new SqlException(
                    SqlState.BAD_COPY_FILE_FORMAT,
                    "line " + names.line() + ": the header names " + names.size() + " of the " + reach
                            + " columns below it; quote values that hold the delimiter, or give --delimiter,"
                            + " --skip-lines or --columns");
        }
    }

    private boolean hasValue(int row) {
        return looks.get(row).stream().anyMatch(Look::isValue);
    }

    /** Whether the row has a word where the last rows have times, as Date,1,2,5 has above bond yields. */
    private boolean hasWordForTime(int row) {
        return valueColumns.stream()
                .anyMatch(column -> look(row, column) == Look.TEXT
                        && rows.get(row).cells().get(column).chars().noneMatch(Character::isDigit)
                        && IntStream.range(row + 1, Math.min(rows.size(), row + 4))
                                .anyMatch(below -> look(below, column) == Look.TIME));
    }

    private int words(int row) {
        return count(row, look -> look == Look.TEXT);
    }

    private int count(int row, Predicate<Look> wanted) {
        return (int) valueColumns.stream()
                .filter(column -> wanted.test(look(row, column)))
                .count();
    }

    private Look look(int row, int column) {
        return column < looks.get(row).size() ? looks.get(row).get(column) : Look.EMPTY;
    }
}
