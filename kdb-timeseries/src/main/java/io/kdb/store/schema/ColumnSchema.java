package io.kdb.store.schema;

import io.kdb.store.column.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table.
 *
 * @param id never negative, and stable for the column's life. Files refer to ids, so that adding or dropping a column
 *     rewrites none of them.
 * @param initial the value in the rows from before the column was added, boxed as the type's form says
 */
public record ColumnSchema(
        int id, String name, DataType type, @Nullable Object initial) {
    public ColumnSchema(int id, String name, DataType type) {
        this(id, name, type, null);
    }
}
