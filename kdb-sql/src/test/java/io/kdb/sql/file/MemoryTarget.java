package io.kdb.sql.file;

import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.schema.TableSchema;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Keeps imported rows as boxed values, with times as instants. */
final class MemoryTarget implements ImportTarget {
    final List<List<Object>> rows = new ArrayList<>();
    TableSchema schema;
    private TableSchema kept;

    @Override
    public TableSchema find() {
        return schema;
    }

    @Override
    public void create(TableSchema created) {
        schema = created;
    }

    @Override
    public SymbolTable symbols(int column) {
        return new SymbolTable();
    }

    @Override
    public void append(Batch batch) {
        List<DataType> types = schema.types();
        for (int row = 0; row < batch.size(); row++) {
            List<Object> values = new ArrayList<>();
            for (int column = 0; column < types.size(); column++) {
                Object value = batch.column(column).get(row);
                boolean time = value != null && types.get(column).equals(DataType.TIMESTAMP);
                values.add(time ? Instant.EPOCH.plusNanos((Long) value) : value);
            }
            rows.add(values);
        }
    }

    @Override
    public void startOver() {
        schema = kept;
        rows.clear();
    }

    @Override
    public long delete(long from, long to, List<Integer> columns, Predicate<List<Object>> wanted) {
        throw new UnsupportedOperationException();
    }

    /** Empties the table, and lets it outlast {@link #startOver} as a committed one does. */
    void keepTable() {
        kept = schema;
        rows.clear();
    }

    String columns() {
        return schema.columns().stream()
                .map(column -> column.name() + " " + column.type())
                .collect(Collectors.joining(", "));
    }

    List<Object> column(int index) {
        return rows.stream().map(row -> row.get(index)).toList();
    }
}
