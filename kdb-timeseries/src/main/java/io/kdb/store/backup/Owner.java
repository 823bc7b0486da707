package io.kdb.store.backup;

import io.kdb.store.schema.Partitioning;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Catalog;
import io.kdb.store.table.Table;
import io.kdb.store.table.TableDefinition;

/** Whose data a file holds, in the user's words. A part is empty where it does not apply, or is not known. */
public record Owner(String table, String partition, String column) {
    static final Owner NONE = new Owner("", "", "");

    /** An unnamed table goes by the name of the one that it is kept for. */
    static Owner of(Catalog catalog, TableDefinition table) {
        String name = table.schema().name();
        if (name.equals(TableSchema.UNNAMED)) {
            name = catalog.tables().stream()
                    .map(Table::schema)
                    .filter(schema -> retains(schema, table.id()))
                    .map(TableSchema::name)
                    .findFirst()
                    .orElse("");
        }
        return new Owner(name, "", "");
    }

    /** With the partition that holds a time, if the user knows the schema's partitions. */
    Owner at(TableSchema schema, long time) {
        Partitioning partitioning = schema.partitioning();
        return schema.isTimeSeries() && schema.name().equals(table)
                ? new Owner(table, partitioning.nameOf(partitioning.floor(time)), "")
                : this;
    }

    /** With a column, if the user knows the schema's columns. */
    Owner in(TableSchema schema, int columnId) {
        return schema.name().equals(table)
                ? new Owner(
                        table,
                        "",
                        schema.columns().get(schema.indexOfId(columnId)).name())
                : this;
    }

    private static boolean retains(TableSchema schema, int id) {
        return schema.attributes().entrySet().stream()
                .anyMatch(attribute -> attribute.getKey().startsWith(TableSchema.RETAINED)
                        && attribute.getValue().equals(Integer.toString(id)));
    }
}
