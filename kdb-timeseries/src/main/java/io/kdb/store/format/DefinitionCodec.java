package io.kdb.store.format;

import io.kdb.store.column.DataType;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.Partitioning;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.TableDefinition;

/** A table's id, schema and sources, as both the log and the manifest hold them. Enums go by name. */
public final class DefinitionCodec {
    private DefinitionCodec() {}

    public static void write(Encoder out, TableDefinition table) {
        TableSchema schema = table.schema();
        out.putInt(table.id())
                .putText(schema.name())
                .putList(schema.columns(), column -> writeColumn(out, column))
                .putInt(schema.timeColumn())
                .putInt(schema.keyColumn())
                .putText(schema.partitioning().name())
                .putMap(schema.attributes())
                .putList(table.sources(), out::putInt);
    }

    public static TableDefinition read(Decoder in) {
        int id = in.getInt();
        TableSchema schema = new TableSchema(
                in.getText(),
                in.getList(() -> readColumn(in)),
                in.getInt(),
                in.getInt(),
                Partitioning.valueOf(in.getText()),
                in.getMap());
        return new TableDefinition(id, schema, in.getList(in::getInt));
    }

    private static void writeColumn(Encoder out, ColumnSchema column) {
        DataType type = column.type();
        out.putInt(column.id()).putText(column.name());
        out.putText(type.kind().name()).putByte(type.precision()).putByte(type.scale());
    }

    private static ColumnSchema readColumn(Decoder in) {
        return new ColumnSchema(
                in.getInt(),
                in.getText(),
                new DataType(DataType.Kind.valueOf(in.getText()), in.getByte(), in.getByte()));
    }
}
