package io.kdb.store.format;

import io.kdb.store.column.DataType;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.Partitioning;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.SchemaRules;
import io.kdb.store.table.TableDefinition;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A table's id, schema and sources, as both the log and the manifest hold them. Enums go by name. What only an altered
 * table has goes among the attributes, as text under keys that start with {@code $}.
 */
public final class DefinitionCodec {
    private static final String INITIAL = "$initial.";
    private static final String NEXT_COLUMN = "$next_column";
    private static final String FIRST_CLUSTERED = "$first_clustered";

    private DefinitionCodec() {}

    public static void write(Encoder out, TableDefinition table) {
        TableSchema schema = table.schema();
        Map<String, String> attributes = new TreeMap<>(schema.attributes());
        for (ColumnSchema column : schema.columns()) {
            if (column.initial() != null) {
                attributes.put(INITIAL + column.id(), column.initial().toString());
            }
        }
        TableDefinition.History history = table.history();
        if (!history.equals(TableDefinition.History.startingWith(schema))) {
            attributes.put(NEXT_COLUMN, Integer.toString(history.nextColumnId()));
            attributes.put(FIRST_CLUSTERED, Long.toString(history.firstClusteredSegment()));
        }
        out.putInt(table.id())
                .putText(schema.name())
                .putList(schema.columns(), column -> writeColumn(out, column))
                .putInt(schema.timeColumn())
                .putInt(schema.keyColumn())
                .putText(schema.partitioning().name())
                .putMap(attributes)
                .putList(table.sources(), out::putInt);
    }

    public static TableDefinition read(Decoder in) {
        int id = in.getInt();
        String name = in.getText();
        List<ColumnSchema> columns = new ArrayList<>(in.getList(() -> readColumn(in)));
        int time = in.getInt();
        int key = in.getInt();
        Partitioning partitioning = Partitioning.valueOf(in.getText());
        Map<String, String> attributes = new HashMap<>(in.getMap());
        columns.replaceAll(column -> withInitial(column, attributes.remove(INITIAL + column.id())));
        String nextColumn = attributes.remove(NEXT_COLUMN);
        String firstClustered = attributes.remove(FIRST_CLUSTERED);
        TableSchema schema = new TableSchema(name, columns, time, key, partitioning, attributes);
        SchemaRules.check(schema);
        TableDefinition.History history = nextColumn == null || firstClustered == null
                ? TableDefinition.History.startingWith(schema)
                : new TableDefinition.History(Integer.parseInt(nextColumn), Long.parseLong(firstClustered));
        List<Integer> sources = in.getList(in::getInt);
        if (sources.contains(id)) {
            throw new IllegalArgumentException("table " + id + " is derived from itself");
        }
        return new TableDefinition(id, schema, sources, history);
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

    private static ColumnSchema withInitial(ColumnSchema column, @Nullable String text) {
        if (text == null) {
            return column;
        }
        Object initial = switch (column.type().form()) {
            case LONG -> Long.valueOf(text);
            case DOUBLE -> Double.valueOf(text);
            case TEXT -> text;
            case OBJECT -> new BigDecimal(text);
        };
        return new ColumnSchema(column.id(), column.name(), column.type(), initial);
    }
}
