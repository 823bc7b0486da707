package io.kdb.sql.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.sql.function.ValueText;
import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import io.kdb.store.column.FlatVector;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes the rows of batches: as a JSON array, or as a CSV record without its line end. For one thread. */
public final class RowText {
    private static final byte[] NULL = "null".getBytes(UTF_8);
    private static final byte[] TRUE = "true".getBytes(UTF_8);
    private static final byte[] FALSE = "false".getBytes(UTF_8);
    private static final int REMEMBERED_SYMBOLS = 1 << 10;

    private final Notation notation;
    private final boolean json;
    private final DataType[] types;
    private final FlatVector[] columns;

    /** Symbols that were written lately, by their hash, and their encoded forms. */
    private final @Nullable String[] symbols = new String[REMEMBERED_SYMBOLS];

    private final byte[][] encodedSymbols = new byte[REMEMBERED_SYMBOLS][];

    /** The types are those of a batch's first columns; any further ones are left out. */
    public RowText(List<DataType> types, Notation notation) {
        this.notation = notation;
        this.types = types.toArray(DataType[]::new);
        json = notation == Notation.JSON;
        columns = new FlatVector[types.size()];
    }

    /** Turns to the batch whose rows {@link #write} is asked for next. */
    public void load(Batch batch) {
        for (int i = 0; i < columns.length; i++) {
            columns[i] = batch.column(i).flat(batch.size());
        }
    }

    public void write(int row, TextOutput out) {
        putIfJson('[', out);
        for (int column = 0; column < columns.length; column++) {
            if (column > 0) {
                out.put(',');
            }
            if (!columns[column].isNull(row)) {
                value(columns[column], types[column], row, out);
            } else if (json) {
                out.put(NULL);
            }
        }
        putIfJson(']', out);
    }

    private void value(FlatVector vector, DataType type, int row, TextOutput out) {
        switch (type.kind()) {
            case BOOLEAN -> out.put(vector.getLong(row) != 0 ? TRUE : FALSE);
            case INT, LONG -> out.putLong(vector.getLong(row));
            case DOUBLE -> number(vector.getDouble(row), out);
            case DECIMAL -> out.put(ValueText.format(vector.get(row), type));
            case TIMESTAMP -> {
                putIfJson('"', out);
                out.putTimestamp(vector.getLong(row));
                putIfJson('"', out);
            }
            case SYMBOL -> out.put(symbol((String) Objects.requireNonNull(vector.get(row))));
            default -> out.put(notation.encode(ValueText.format(vector.get(row), type)));
        }
    }

    /** JSON has no number for NaN or an infinity, so those are strings. */
    private void number(double value, TextOutput out) {
        if (Double.isFinite(value)) {
            out.putDouble(value);
        } else {
            out.put(notation.encode(ValueText.format(value)));
        }
    }

    private byte[] symbol(String text) {
        int slot = text.hashCode() & (REMEMBERED_SYMBOLS - 1);
        if (!text.equals(symbols[slot])) {
            symbols[slot] = text;
            encodedSymbols[slot] = notation.encode(text);
        }
        return encodedSymbols[slot];
    }

    private void putIfJson(char character, TextOutput out) {
        if (json) {
            out.put(character);
        }
    }
}
