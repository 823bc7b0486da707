package io.kdb.sql.file;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.file.cell.BadCellException;
import io.kdb.sql.file.cell.CellReader;
import io.kdb.sql.file.cell.Cells;
import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.Vector;
import io.kdb.store.schema.TableLimits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Makes a batch of a table's rows from a chunk of a file. It owns the buffers of both. */
final class ChunkParser {
    static final String MISSING_TIME = "is no time, but the table's time column needs one in every row";

    /** A cell that does not fit a type which was only guessed. */
    static final class WrongGuessException extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final SqlException fault;
        private final int column;

        WrongGuessException(SqlException fault, int column) {
            super(fault);
            this.fault = fault;
            this.column = column;
        }

        SqlException fault() {
            return fault;
        }

        int column() {
            return column;
        }
    }

    private final Chunk chunk = new Chunk();
    private final Layout layout;
    private final Mapping mapping;
    private final Map<Integer, DataType> guesses;
    private final TableLimits limits;
    private final Tokenizer tokenizer;
    private final List<Function<Cells, Vector>> readers = new ArrayList<>();

    ChunkParser(
            Layout layout,
            Mapping mapping,
            Map<Integer, DataType> guesses,
            IntFunction<SymbolTable> symbols,
            TableLimits limits) {
        this.limits = limits;
        this.layout = layout;
        this.mapping = mapping;
        this.guesses = guesses;
        this.tokenizer = new Tokenizer(layout.delimiter());
        for (Mapping.Feed feed : mapping.feeds()) {
            int target = readers.size();
            readers.add(
                    switch (feed) {
                        case Mapping.Constant(Vector value) -> _ -> value;
                        case Mapping.FromFile(int column) -> reader(target, column, () -> symbols.apply(target));
                    });
        }
    }

    Chunk chunk() {
        return chunk;
    }

    /** The rows of {@link #chunk}, valid until it is filled again. Of several bad cells, the first is reported. */
    Batch parse() {
        Cells cells = tokenizer.split(chunk, layout);
        Vector[] columns = new Vector[readers.size()];
        BadCellException first = null;
        int firstTarget = 0;
        for (int target = 0; target < columns.length; target++) {
            try {
                columns[target] = readers.get(target).apply(cells);
            } catch (BadCellException bad) {
                if (first == null || bad.row() < first.row()) {
                    first = bad;
                    firstTarget = target;
                }
            }
        }
        if (first != null) {
            throw explain(cells, firstTarget, first);
        }
        return new Batch(cells.rows(), columns);
    }

    private Function<Cells, Vector> reader(int target, int column, Supplier<SymbolTable> symbols) {
        DataType guess = guesses.get(target);
        CellReader reader = guess == null
                ? CellReader.of(mapping.schema().columns().get(target).type(), layout.notation(), symbols)
                : CellReader.ofGuess(guess, layout.notation(), symbols);
        if (target == mapping.schema().timeColumn()) {
            return cells -> requireTimes(reader.read(cells, column), cells.rows());
        }
        if (mapping.schema().columns().get(target).type().isText()) {
            return cells -> reader.read(requireShort(cells, column), column);
        }
        return cells -> reader.read(cells, column);
    }

    private Cells requireShort(Cells cells, int column) {
        for (int row = 0; row < cells.rows(); row++) {
            if (cells.end(row, column) - cells.start(row, column) > limits.textBytes()) {
                throw new BadCellException(row, "is longer than " + limits.textLimit() + ", the limit of a text value");
            }
        }
        return cells;
    }

    private static Vector requireTimes(Vector times, int rows) {
        boolean[] nulls = times.longs(rows).nulls();
        for (int row = 0; nulls != null && row < rows; row++) {
            if (nulls[row]) {
                throw new BadCellException(row, MISSING_TIME);
            }
        }
        return times;
    }

    private RuntimeException explain(Cells cells, int target, BadCellException bad) {
        int column = ((Mapping.FromFile) mapping.feeds().get(target)).column();
        SqlException fault = Faults.inCell(
                cells.lines()[bad.row()],
                (column + 1) + " (" + layout.names().get(column) + ")",
                cells.text(bad.row(), column),
                String.valueOf(bad.getMessage()));
        DataType guess = guesses.get(target);
        return guess == null || guess.isText() ? fault : new WrongGuessException(fault, target);
    }
}
