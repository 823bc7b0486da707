package io.kdb.store.schema;

import io.kdb.store.column.DataType;

/**
 * A column of a table.
 *
 * @param id never negative, and stable for the column's life. Files refer to ids, so that adding or dropping a column
 *     rewrites none of them.
 */
public record ColumnSchema(int id, String name, DataType type) {}
