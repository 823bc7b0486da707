package io.kdb.sql.file;

import io.kdb.sql.constraint.TableConstraints;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.file.Contents.Parsed;
import io.kdb.sql.file.cell.BadCellException;
import io.kdb.sql.file.cell.CellReader;
import io.kdb.sql.file.cell.Cells;
import io.kdb.sql.file.cell.ColumnSurvey;
import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.Vector;
import io.kdb.store.schema.TableLimits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Makes a batch of a table's rows from a chunk of a file. It owns the buffers of both. */
final class ChunkParser {
    static final String MISSING_TIME = "is no time, but the table's time column needs one in every row";
    static final String MISSING_VALUE = "is NULL, which the column cannot be";

    /** The first bad cell of some rows, and the table's column that it was for. */
    private record Failure(BadCellException cell, int target) {}

    private final Chunk chunk = new Chunk();
    private final Survey survey;
    private final Mapping mapping;
    private final boolean skipsBadRows;
    private final boolean backwards;
    private final Splitter splitter;
    private final List<Function<Cells, Vector>> readers = new ArrayList<>();
    private final List<Failure> failures = new ArrayList<>();

    /** If {@code backwards}, the rows come in the opposite of the file's order. */
    ChunkParser(
            Mapping mapping,
            Splitter splitter,
            IntFunction<SymbolTable> symbols,
            TableLimits limits,
            boolean skipsBadRows,
            boolean backwards) {
        this.survey = mapping.survey();
        this.mapping = mapping;
        this.skipsBadRows = skipsBadRows;
        this.backwards = backwards;
        this.splitter = splitter;
        for (Mapping.Feed feed : mapping.feeds()) {
            int target = readers.size();
            readers.add(
                    switch (feed) {
                        case Mapping.Constant(Vector value) -> _ -> value;
                        case Mapping.FromFile(int column, var _) ->
                            checked(mapping.reader(target, () -> symbols.apply(target)), target, column, limits);
                    });
        }
    }

    static String tooLong(TableLimits limits) {
        return "is longer than " + limits.textLimit() + ", the limit of a text value";
    }

    Chunk chunk() {
        return chunk;
    }

    /** Of several bad cells, the first is reported. */
    Parsed parse() {
        Omissions omissions = new Omissions(skipsBadRows);
        Cells cells = splitter.split(chunk, omissions);
        Cells kept = backwards ? inOrder(cells, IntStream.range(0, cells.rows())) : cells;
        Batch rows = read(kept);
        if (!failures.isEmpty()) {
            kept = inOrder(cells, IntStream.of(sift(cells, omissions)));
            rows = read(kept);
        }
        return new Parsed(rows, kept.lines(), omissions);
    }

    private Cells inOrder(Cells cells, IntStream rows) {
        int[] kept = rows.toArray();
        return cells.pick(
                backwards
                        ? IntStream.range(0, kept.length)
                                .map(i -> kept[kept.length - 1 - i])
                                .toArray()
                        : kept);
    }

    /** The batch is of no use if this leaves {@link #failures}. */
    private Batch read(Cells cells) {
        failures.clear();
        Vector[] columns = new Vector[readers.size()];
        for (int target = 0; target < columns.length; target++) {
            try {
                columns[target] = readers.get(target).apply(cells);
            } catch (BadCellException bad) {
                failures.add(new Failure(bad, target));
            }
        }
        return new Batch(cells.rows(), columns);
    }

    /** Reads the columns that have failed row by row, rejects the bad rows, and returns the others. */
    private int[] sift(Cells cells, Omissions omissions) {
        return IntStream.range(0, cells.rows())
                .filter(row -> {
                    Cells one = cells.pick(row);
                    for (Failure failure : failures) {
                        try {
                            Vector _ = readers.get(failure.target()).apply(one);
                        } catch (BadCellException bad) {
                            omissions.reject(one.lines()[0], splitter.textOf(row), explain(one, failure.target(), bad));
                            return false;
                        }
                    }
                    return true;
                })
                .toArray();
    }

    private Function<Cells, Vector> checked(CellReader reader, int target, int column, TableLimits limits) {
        Function<Cells, Vector> read =
                mapping.schema().columns().get(target).type().isText()
                        ? cells -> reader.read(requireShort(cells, column, limits), column)
                        : cells -> reader.read(cells, column);
        if (target == mapping.schema().timeColumn()) {
            return cells -> requireValues(read.apply(cells), cells.rows(), column, MISSING_TIME);
        }
        return TableConstraints.of(mapping.schema()).isNotNull(target)
                ? cells -> requireValues(read.apply(cells), cells.rows(), column, MISSING_VALUE)
                : read;
    }

    private static Cells requireShort(Cells cells, int column, TableLimits limits) {
        for (int row = 0; row < cells.rows(); row++) {
            if (cells.end(row, column) - cells.start(row, column) > limits.textBytes()) {
                throw new BadCellException(row, column, tooLong(limits));
            }
        }
        return cells;
    }

    private static Vector requireValues(Vector values, int rows, int column, String complaint) {
        for (int row = values.isFreeOfNulls() ? rows : 0; row < rows; row++) {
            if (values.isNull(row)) {
                throw new BadCellException(row, column, complaint);
            }
        }
        return values;
    }

    /** The fault of a row's cell. It is thrown if the row is not to be skipped, or the guess is to be made again. */
    private SqlException explain(Cells row, int target, BadCellException bad) {
        String name = survey.names().get(bad.column());
        String value = row.text(0, bad.column());
        DataType guess = mapping.guesses().get(target);
        boolean typeIsGuessed = guess != null && !guess.isText();
        String remedy =
                typeIsGuessed && !bad.isAmbiguous() ? " (--type " + name + "=STRING loads the column as text)" : "";
        String place = "line " + row.lines()[0] + ", column " + (bad.column() + 1) + " (" + name + ")";
        SqlException fault = Faults.inCell(place, value, bad.getMessage() + remedy);
        boolean mayFitAnotherGuess = typeIsGuessed
                || value.indexOf(0xFFFD) >= 0
                || new ColumnSurvey(null).look(value).isValue();
        if (!survey.complete() && mayFitAnotherGuess) {
            throw new WrongGuessException(fault);
        }
        if (bad.isAmbiguous()) {
            throw fault;
        }
        return fault;
    }
}
