package io.kdb.store.commit;

import io.kdb.store.column.Batch;
import io.kdb.store.column.ConstantVector;
import io.kdb.store.column.DataType;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.SymbolVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.io.StoreException;
import io.kdb.store.schema.TableLimits;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.RowLayout;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Checks a caller's batch, whose vectors may have any form, and brings it into a {@link RowLayout}. */
public final class RowIntake {
    private static final int MAX_BYTES_PER_CHAR = 3;

    private final RowLayout layout;
    private final TableLimits limits;
    private final VectorBuffer[] buffers;

    public RowIntake(RowLayout layout, TableLimits limits) {
        this.limits = limits;
        this.layout = layout;
        buffers = VectorBuffer.forColumns(layout.schema().columns().size());
    }

    /** Refuses the whole batch, of the schema's columns, if any of its rows cannot be stored. */
    public void check(Batch rows) {
        TableSchema schema = layout.schema();
        if (rows.columns().length != schema.columns().size()) {
            throw new StoreException(
                    StoreException.Kind.INVALID,
                    "table '" + schema.name() + "' has " + schema.columns().size() + " columns, not "
                            + rows.columns().length);
        }
        for (int column = 0; column < rows.columns().length; column++) {
            if (column == schema.timeColumn()) {
                checkTimes(column, rows.column(column), rows.size());
            } else if (schema.columns().get(column).type().isText()) {
                checkTexts(column, rows.column(column), rows.size());
            }
        }
    }

    /** Rows of the schema's columns and their arrival numbers, in the layout. Valid until the next call. */
    public Batch convert(Batch rows, Vector arrivals) {
        Vector[] columns = new Vector[buffers.length + 1];
        for (int column = 0; column < buffers.length; column++) {
            columns[column] = convert(column, rows.column(column), rows.size());
        }
        columns[buffers.length] = arrivals.flat(rows.size());
        return new Batch(rows.size(), columns);
    }

    private FlatVector convert(int column, Vector values, int size) {
        if (layout.isSymbol(column)) {
            return layout.symbols().apply(column).encode(values, size, buffers[column]);
        }
        DataType type = layout.schema().columns().get(column).type();
        if (values instanceof ConstantVector && values.isNull(0)) {
            // A bare NULL has no form of its own.
            return new ConstantVector(type, null).flat(size);
        }
        FlatVector flat = values.flat(size);
        if (flat instanceof SymbolVector coded) {
            @Nullable Object[] texts = buffers[column].objects(size);
            for (int row = 0; row < size; row++) {
                texts[row] = coded.get(row);
            }
            return new ObjectVector(texts);
        }
        return flat;
    }

    private void checkTimes(int column, Vector times, int size) {
        for (int row = times.isFreeOfNulls() ? size : 0; row < size; row++) {
            if (times.isNull(row)) {
                throw invalid(column, "is the table's time and cannot be NULL");
            }
        }
    }

    private void checkTexts(int column, Vector values, int size) {
        FlatVector texts = values.flat(size);
        if (texts instanceof SymbolVector coded
                && coded.symbols().longest() <= limits.textBytes() / MAX_BYTES_PER_CHAR) {
            return;
        }
        for (int row = 0; row < size; row++) {
            if (texts.get(row) instanceof String text
                    && text.length() > limits.textBytes() / MAX_BYTES_PER_CHAR
                    && text.getBytes(StandardCharsets.UTF_8).length > limits.textBytes()) {
                throw invalid(column, "cannot hold a text of more than " + limits.textLimit());
            }
        }
    }

    private StoreException invalid(int column, String rule) {
        TableSchema schema = layout.schema();
        return new StoreException(
                StoreException.Kind.INVALID,
                "column '" + schema.columns().get(column).name() + "' of table '" + schema.name() + "' " + rule);
    }
}
