package io.kdb.store.segment;

import io.kdb.store.column.DataType;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What the segments of one scan share: the table's schema and dictionaries, and the buffers behind the batches. It
 * serves one cursor at a time.
 */
public final class SegmentScan {
    private final TableSchema schema;
    private final IntFunction<SymbolTable> symbols;
    private final VectorBuffer selection = new VectorBuffer();
    private int[] columns = {};
    private ColumnDecoder[] decoders = {};

    /** A context for a table, with the dictionary of the SYMBOL column at each index. */
    public SegmentScan(TableSchema schema, IntFunction<SymbolTable> symbols) {
        this.schema = schema;
        this.symbols = symbols;
    }

    int idOf(int column) {
        return SegmentFile.idOf(schema, column);
    }

    /** The value of a column in a segment that lacks it. */
    @Nullable
    Object initial(int column) {
        return column == ScanSpec.ARRIVAL ? null : schema.columns().get(column).initial();
    }

    int keyId() {
        return idOf(schema.keyColumn());
    }

    /** Room for row numbers. */
    int[] selection(int size) {
        return selection.codes(size);
    }

    /** What a file holds of each of some columns. */
    @Nullable
    StoredColumn[] storedIn(SegmentFile file, int[] wanted) {
        @Nullable StoredColumn[] stored = new StoredColumn[wanted.length];
        for (int i = 0; i < wanted.length; i++) {
            StoredColumn column = file.column(idOf(wanted[i]));
            if (column != null) {
                column.require(typeOf(wanted[i]), dictionaryOf(wanted[i]));
            }
            stored[i] = column;
        }
        return stored;
    }

    ColumnDecoder[] decoders(int[] wanted) {
        if (!Arrays.equals(wanted, columns)) {
            columns = wanted.clone();
            decoders = new ColumnDecoder[wanted.length];
            Arrays.setAll(decoders, i -> decoderOf(wanted[i]));
        }
        return decoders;
    }

    private ColumnDecoder decoderOf(int column) {
        return new ColumnDecoder(typeOf(column), dictionaryOf(column), initial(column));
    }

    private DataType typeOf(int column) {
        return column == ScanSpec.ARRIVAL
                ? DataType.LONG
                : schema.columns().get(column).type();
    }

    private @Nullable SymbolTable dictionaryOf(int column) {
        return typeOf(column).kind() == DataType.Kind.SYMBOL ? symbols.apply(column) : null;
    }
}
