package io.kdb.store.format;

import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.SymbolVector;
import io.kdb.store.column.Vector;
import io.kdb.store.table.RowLayout;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Rows in a log record: their count, then each column of the {@link RowLayout}, as plain as it is in memory.
 *
 * <pre>
 * longs, doubles    8 bytes a row, then a byte 0, or a byte 1 and a byte a row that is 1 for NULL
 * SYMBOL            an int code a row
 * STRING, DECIMAL   a text a row
 * </pre>
 */
public final class BatchCodec {
    private BatchCodec() {}

    public static void write(Encoder out, Batch rows) {
        int size = rows.size();
        out.putInt(size).room((size * (long) Long.BYTES + 1) * rows.columns().length);
        for (Vector column : rows.columns()) {
            switch (column.flat(size)) {
                case LongVector longs -> {
                    take(out, size * Long.BYTES).asLongBuffer().put(longs.values(), 0, size);
                    writeNulls(out, longs.nulls(), size);
                }
                case DoubleVector doubles -> {
                    take(out, size * Double.BYTES).asDoubleBuffer().put(doubles.values(), 0, size);
                    writeNulls(out, doubles.nulls(), size);
                }
                case SymbolVector symbols ->
                    take(out, size * Integer.BYTES).asIntBuffer().put(symbols.codes(), 0, size);
                case ObjectVector objects -> {
                    for (int row = 0; row < size; row++) {
                        out.putText(Objects.toString(objects.get(row), null));
                    }
                }
            }
        }
    }

    public static Batch read(Decoder in, RowLayout layout) {
        int size = in.count(in.getInt());
        List<DataType> types = layout.types();
        Vector[] columns = new Vector[types.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = switch (types.get(i).form()) {
                case LONG -> readLongs(in, size);
                case DOUBLE -> readDoubles(in, size);
                case TEXT ->
                    layout.isSymbol(i)
                            ? readSymbols(in, size, layout.symbols().apply(i))
                            : readObjects(in, size, text -> text);
                case OBJECT -> readObjects(in, size, BigDecimal::new);
            };
        }
        return new Batch(size, columns);
    }

    /** Fails if rows that were read have a code that its dictionary lacks. */
    public static void checkSymbols(Batch rows) {
        for (Vector column : rows.columns()) {
            if (column instanceof SymbolVector(int[] codes, SymbolTable symbols)) {
                int size = symbols.size();
                for (int code : codes) {
                    Objects.checkIndex(code, size);
                }
            }
        }
    }

    private static ByteBuffer take(Encoder out, int size) {
        ByteBuffer bytes = out.room(size);
        bytes.position(bytes.position() + size);
        return bytes.slice(bytes.position() - size, size).order(bytes.order());
    }

    private static void writeNulls(Encoder out, boolean @Nullable [] nulls, int size) {
        out.putByte(nulls == null ? 0 : 1);
        for (int row = 0; nulls != null && row < size; row++) {
            out.putByte(nulls[row] ? 1 : 0);
        }
    }

    private static boolean @Nullable [] readNulls(Decoder in, int size) {
        if (in.getByte() == 0) {
            return null;
        }
        boolean[] nulls = new boolean[size];
        for (int row = 0; row < size; row++) {
            nulls[row] = in.getByte() != 0;
        }
        return nulls;
    }

    private static Vector readLongs(Decoder in, int size) {
        long[] values = new long[size];
        in.take(size * Long.BYTES).asLongBuffer().get(values);
        return new LongVector(values, readNulls(in, size));
    }

    private static Vector readDoubles(Decoder in, int size) {
        double[] values = new double[size];
        in.take(size * Double.BYTES).asDoubleBuffer().get(values);
        return new DoubleVector(values, readNulls(in, size));
    }

    private static Vector readSymbols(Decoder in, int size, SymbolTable symbols) {
        int[] codes = new int[size];
        in.take(size * Integer.BYTES).asIntBuffer().get(codes);
        return new SymbolVector(codes, symbols);
    }

    private static Vector readObjects(Decoder in, int size, Function<String, Object> parse) {
        @Nullable Object[] values = new Object[size];
        for (int row = 0; row < size; row++) {
            String text = in.getTextOrNull();
            values[row] = text == null ? null : parse.apply(text);
        }
        return new ObjectVector(values);
    }
}
