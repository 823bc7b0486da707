package io.kdb.sql.file.cell;

import io.kdb.store.column.DataType;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.Vector;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads a column of cells as values of one type. A reader serves one thread, and reuses its buffers. */
public interface CellReader {
    /**
     * The values of a column, valid until the next call.
     *
     * @throws BadCellException for the first cell that is no value of this type
     */
    Vector read(Cells cells, int column);

    /** The reader for a column of a declared type. A SYMBOL's texts are added to {@code symbols}. */
    static CellReader of(DataType type, Notation notation, Supplier<SymbolTable> symbols) {
        return switch (type.kind()) {
            case BOOLEAN -> new BooleanCells();
            case INT, LONG -> new IntegerCells(type, notation, true);
            case DOUBLE -> new DoubleCells(notation);
            case DECIMAL -> new DecimalCells(type, notation);
            case STRING -> new StringCells();
            case SYMBOL -> new SymbolCells(symbols.get());
            case TIMESTAMP ->
                notation.times().form() instanceof TimeForm.Epoch epoch
                        ? new EpochCells(epoch, notation.numbers().mark())
                        : new TimeCells(notation, null);
            case DATE, INTERVAL, ARRAY, RECORD, OBJECT_ID, NULL ->
                throw new IllegalArgumentException("no column has the type " + type);
        };
    }

    /** The reader for times of any form. Without a unit, a count since 1970 has the one that its size suggests. */
    static CellReader ofLoneTimes(Notation notation, TimeForm.@Nullable Unit unit) {
        return new LoneTimeCells(notation, unit);
    }

    /** The reader for dates that have their times of day in another column. */
    static CellReader ofDates(Notation notation, ClockColumn clock) {
        return new TimeCells(notation, clock);
    }

    /**
     * The reader for a column whose type is only a guess. It refuses what would have led to another guess: a code
     * with leading zeros among integers, and any value in a column that seemed to have none.
     */
    static CellReader ofGuess(DataType type, Notation notation, Supplier<SymbolTable> symbols) {
        return switch (type.kind()) {
            case LONG -> new IntegerCells(type, notation, false);
            case NULL -> new EmptyCells();
            default -> of(type, notation, symbols);
        };
    }
}
