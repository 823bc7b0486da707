package io.kdb.store.table;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.SymbolVector;
import io.kdb.store.column.Values;
import io.kdb.store.column.Vector;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.segment.SegmentScan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/**
 * Rows as the store holds them in memory: flat, with the schema's columns and then the arrival number.
 *
 * @param symbols the dictionary whose codes a SYMBOL column is in, by the column's index
 */
public record RowLayout(TableSchema schema, IntFunction<SymbolTable> symbols) {
    /** About how much of the heap the values of some flat rows take. */
    public static long heapBytes(Batch rows) {
        long bytes = (long) Long.BYTES * rows.size() * rows.columns().length;
        for (Vector column : rows.columns()) {
            if (column instanceof ObjectVector objects) {
                for (int row = 0; row < rows.size(); row++) {
                    bytes += Values.heapBytes(objects.get(row));
                }
            }
        }
        return bytes;
    }

    /** The layout of the identities of this table's rows: the clock value and the key, then the arrival number. */
    public RowLayout identities() {
        DataType keyType = isKeyed() ? schema.columns().get(schema.keyColumn()).type() : DataType.LONG;
        List<ColumnSchema> columns =
                List.of(new ColumnSchema(0, "time", DataType.TIMESTAMP), new ColumnSchema(1, "key", keyType));
        return new RowLayout(
                new TableSchema(schema.name(), columns, 0, 1, schema.partitioning(), Map.of()),
                _ -> symbols.apply(schema.keyColumn()));
    }

    public boolean isSymbol(int column) {
        return schema.columns().get(column).type().equals(DataType.SYMBOL);
    }

    public boolean isKeyed() {
        return schema.keyColumn() != TableSchema.NO_COLUMN;
    }

    public List<DataType> types() {
        List<DataType> types = new ArrayList<>(schema.types());
        types.add(DataType.LONG);
        return types;
    }

    /** A context for reading segments of these rows. */
    public SegmentScan newScan() {
        return new SegmentScan(schema, symbols);
    }

    /** Hands over the live rows of a segment, in this layout and in the segment's order. */
    public void read(SegmentPart part, Consumer<Batch> batches) {
        int[] columns = new int[schema.columns().size() + 1];
        Arrays.setAll(columns, i -> i < columns.length - 1 ? i : ScanSpec.ARRIVAL);
        try (BatchCursor cursor = part.segment().scan(newScan(), ScanSpec.all(columns), part.deleted())) {
            for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                Vector[] flat = new Vector[columns.length];
                for (int i = 0; i < flat.length; i++) {
                    flat[i] = batch.column(i).flat(batch.size());
                }
                batches.accept(new Batch(batch.size(), flat));
            }
        }
    }

    /** The rows of several batches as one. */
    public Batch concat(List<Batch> batches) {
        if (batches.size() == 1) {
            return batches.getFirst();
        }
        BatchBuilder all = new BatchBuilder(types());
        batches.forEach(all::append);
        return all.build();
    }

    /** A column by its index in the schema, or {@link ScanSpec#ARRIVAL}. */
    public FlatVector column(Batch rows, int column) {
        return rows.column(column == ScanSpec.ARRIVAL ? schema.columns().size() : column)
                .flat(rows.size());
    }

    public long[] clocks(Batch rows) {
        return ((LongVector) column(rows, schema.clockColumn())).values();
    }

    public long[] arrivals(Batch rows) {
        return ((LongVector) column(rows, ScanSpec.ARRIVAL)).values();
    }

    /** A row's key as a segment's directory has it. */
    public long key(Batch rows, int row) {
        if (!isKeyed()) {
            return 0;
        }
        Vector keys = rows.column(schema.keyColumn());
        if (keys instanceof SymbolVector coded) {
            return coded.codes()[row];
        }
        return keys.isNull(row) ? TableSchema.NULL_KEY : keys.getLong(row);
    }
}
