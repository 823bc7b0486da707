package io.kdb.api;

import io.kdb.store.column.DataType;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A column of a result or a table. Immutable. */
public final class Column {
    private final String name;
    private final ColumnType type;
    private final String typeName;

    /** A column that is described elsewhere, such as in a server's reply. */
    public Column(String name, ColumnType type, String typeName) {
        this.name = name;
        this.type = type;
        this.typeName = typeName;
    }

    public String name() {
        return name;
    }

    public ColumnType type() {
        return type;
    }

    /** The type as SQL writes it, such as {@code DECIMAL(10,2)}. */
    public String typeName() {
        return typeName;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Column that
                && name.equals(that.name)
                && type == that.type
                && typeName.equals(that.typeName);
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, typeName);
    }

    @Override
    public String toString() {
        return name + " " + typeName;
    }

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
