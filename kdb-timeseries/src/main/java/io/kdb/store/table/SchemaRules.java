package io.kdb.store.table;

import io.kdb.store.column.DataType;
import io.kdb.store.io.StoreException;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** What a schema must be for the store to hold its rows. One that broke these in the log could never be recovered. */
public final class SchemaRules {
    private static final Set<DataType> NEVER_STORED = Set.of(DataType.DATE, DataType.INTERVAL, DataType.NULL);

    private SchemaRules() {}

    public static void check(TableSchema schema) {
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

    /** Checks a schema that is to take the place of a table's. */
    public static TableSchema checkChange(TableDefinition table, TableSchema schema) {
        check(schema);
        TableSchema old = table.schema();
        for (ColumnSchema column : schema.columns()) {
            int index = old.indexOfId(column.id());
            boolean fits = index == TableSchema.NO_COLUMN
                    ? column.id() >= table.history().nextColumnId()
                    : old.columns().get(index).type().equals(column.type())
                            && Objects.equals(old.columns().get(index).initial(), column.initial());
            require(fits, schema, "column '" + column.name() + "' has the id of another column");
        }
        require(
                schema.partitioning() == old.partitioning() && clockId(schema) == clockId(old),
                schema,
                "its time column and its partitions cannot change");
        return schema;
    }

    private static int clockId(TableSchema schema) {
        return schema.isTimeSeries() ? schema.columns().get(schema.timeColumn()).id() : ScanSpec.ARRIVAL;
    }

    private static void require(boolean holds, TableSchema schema, String rule) {
        if (!holds) {
            throw new StoreException(
                    StoreException.Kind.INVALID, "cannot define table '" + schema.name() + "': " + rule);
        }
    }
}
