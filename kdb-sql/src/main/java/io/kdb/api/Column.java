package io.kdb.api;

import io.kdb.store.column.DataType;

/**
 * A column of a result or a table.
 *
 * @param typeName the type as SQL writes it, such as {@code DECIMAL(10,2)}
 */
public record Column(String name, ColumnType type, String typeName) {
    static Column of(String name, DataType type) {
        DataType shown = switch (type.kind()) {
            case NULL, RECORD, OBJECT_ID -> DataType.STRING;
            default -> type;
        };
        return new Column(name, ColumnType.valueOf(shown.kind().name()), shown.toString());
    }
}
