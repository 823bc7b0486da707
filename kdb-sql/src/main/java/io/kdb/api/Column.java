package io.kdb.api;

import io.kdb.store.column.DataType;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A column of a result or a table.
 *
 * @param typeName the type as SQL writes it, such as {@code DECIMAL(10,2)}
 */
public record Column(String name, ColumnType type, String typeName) {
    static List<Column> of(List<String> names, List<DataType> types) {
        return IntStream.range(0, types.size())
                .mapToObj(i -> of(names.get(i), types.get(i)))
                .toList();
    }

    static Column of(String name, DataType type) {
        DataType shown = switch (type.kind()) {
            case NULL, RECORD, OBJECT_ID -> DataType.STRING;
            default -> type;
        };
        return new Column(name, ColumnType.valueOf(shown.kind().name()), shown.toString());
    }
}
