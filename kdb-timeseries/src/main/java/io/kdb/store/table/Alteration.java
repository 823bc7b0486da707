package io.kdb.store.table;

import io.kdb.store.column.Batch;
import io.kdb.store.column.ConstantVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.TableSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Brings a table under another schema. Segments know their columns by id and stay as they are; tails are copied. */
final class Alteration {
    private Alteration() {}

    static Table apply(Table before, TableDefinition altered) {
        TableSchema schema = altered.schema();
        Table after = redefine(before, altered);
        if (schema.hasLayoutOf(before.schema())) {
            return after;
        }
        List<Partition> partitions = new ArrayList<>();
        for (Partition old : before.contents().all()) {
            Partition partition = new Partition(old.start(), old.segments(), null);
            Tail tail = old.tail();
            if (tail != null && tail.liveRows() > 0) {
                RowLayout layout = after.definition().layout();
                partition = partition.plus(layout, convert(tail.liveRowsFrom(0), before.schema(), layout));
            }
            if (!partition.isEmpty()) {
                partitions.add(partition);
            }
        }
        return after.withContents(Partitions.of(partitions));
    }

    private static Table redefine(Table before, TableDefinition altered) {
        TableSchema schema = altered.schema();
        int[] symbolCounts = new int[schema.columns().size()];
        Arrays.setAll(symbolCounts, column -> before.symbolCount(altered, column));
        return before.withDefinition(altered.altered(schema, firstClusteredSegment(before, schema)), symbolCounts);
    }

    private static long firstClusteredSegment(Table before, TableSchema schema) {
        if (keyId(schema) == keyId(before.schema())) {
            return before.definition().history().firstClusteredSegment();
        }
        return before.contents().all().stream()
                .flatMap(partition -> partition.segments().stream())
                .mapToLong(segment -> segment.id() + 1)
                .max()
                .orElse(0);
    }

    private static int keyId(TableSchema schema) {
        int key = schema.keyColumn();
        return key == TableSchema.NO_COLUMN ? key : schema.columns().get(key).id();
    }

    private static Batch convert(Batch rows, TableSchema from, RowLayout to) {
        List<ColumnSchema> columns = to.schema().columns();
        Vector[] vectors = new Vector[columns.size() + 1];
        for (int i = 0; i < columns.size(); i++) {
            int old = from.indexOfId(columns.get(i).id());
            vectors[i] = old == TableSchema.NO_COLUMN ? initialValues(to, i, rows.size()) : rows.column(old);
        }
        vectors[columns.size()] = rows.column(from.columns().size());
        return new Batch(rows.size(), vectors);
    }

    private static Vector initialValues(RowLayout layout, int index, int size) {
        ColumnSchema column = layout.schema().columns().get(index);
        Vector values = new ConstantVector(column.type(), column.initial());
        return layout.isSymbol(index)
                ? layout.symbols().apply(index).encode(values, size, new VectorBuffer())
                : values.flat(size);
    }
}
