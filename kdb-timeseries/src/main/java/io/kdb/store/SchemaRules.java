package io.kdb.store;

import io.kdb.store.column.DataType;
import io.kdb.store.io.StoreException;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.TableSchema;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a schema must be for the store to hold its rows. One that broke these in the log could never be recovered. */
final class SchemaRules {
    private static final Set<DataType> NEVER_STORED = Set.of(DataType.DATE, DataType.INTERVAL, DataType.NULL);

    private SchemaRules() {}

    static void check(TableSchema schema) {
        List<ColumnSchema> columns = schema.columns();
        Set<Integer> ids = new HashSet<>();
        for (ColumnSchema column : columns) {
            require(
                    column.id() >= 0 && ids.add(column.id()),
                    schema,
                    "column '" + column.name() + "' needs an id of its own");
            require(
                    !NEVER_STORED.contains(column.type()),
                    schema,
                    "column '" + column.name() + "' cannot have the type " + column.type());
        }
        if (schema.isTimeSeries()) {
            require(
                    columns.get(schema.timeColumn()).type().equals(DataType.TIMESTAMP),
                    schema,
                    "its time column must be a TIMESTAMP");
        }
        if (schema.keyColumn() != TableSchema.NO_COLUMN) {
            DataType key = columns.get(schema.keyColumn()).type();
            require(
                    key.equals(DataType.SYMBOL) || key.form() == DataType.Form.LONG,
                    schema,
                    "its key column cannot have the type " + key);
        }
    }

    private static void require(boolean holds, TableSchema schema, String rule) {
        if (!holds) {
            throw new StoreException(
                    StoreException.Kind.INVALID, "cannot create table '" + schema.name() + "': " + rule);
        }
    }
}
