package io.kdb.sql.file;

import io.kdb.sql.constraint.TableConstraints;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.file.cell.BadCellException;
import io.kdb.sql.file.cell.CellReader;
import io.kdb.sql.file.cell.Cells;
import io.kdb.store.column.ConstantVector;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.Vector;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.TableSchema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Where each column of a table gets its values.
 *
 * @param feeds one for each of the table's columns
 * @param omitted the columns that neither the file nor the options have values for
 */
record Mapping(TableSchema schema, List<Feed> feeds, List<Integer> omitted, List<String> remarks) {
    sealed interface Feed {}

    record FromFile(int column) implements Feed {}

    record Constant(Vector value) implements Feed {}

    /** Matches by name. Columns may be left over in the file or in the table, but both at once is likely a typo. */
    static Mapping of(TableSchema schema, Layout layout, CsvOptions options) {
        List<String> names = namesOf(schema);
        Map<Integer, Feed> found = new HashMap<>();
        List<String> unused = new ArrayList<>();
        for (int i = 0; i < layout.width(); i++) {
            int target = ColumnNames.indexOf(names, layout.names().get(i));
            if (target < 0) {
                unused.add(layout.names().get(i));
            } else {
                put(found, schema, target, new FromFile(i));
            }
        }
        options.constants().forEach((name, text) -> {
            int target = ColumnNames.indexOf(names, name);
            if (target < 0) {
                throw unknownColumn(name, schema, "");
            }
            put(found, schema, target, constant(schema, target, text, layout));
        });
        if (!unused.isEmpty() && (found.size() < names.size() || unused.size() == layout.width())) {
            throw unknownColumn(unused.getFirst(), schema, "; --columns gives the file's columns other names");
        }
        List<String> remarks = new ArrayList<>();
        unused.forEach(name -> remarks.add("column '" + name + "' is left out, because the table has none so named"));
        return completed(schema, found, remarks);
    }

    private static Mapping completed(TableSchema schema, Map<Integer, Feed> found, List<String> remarks) {
        TableConstraints constraints = TableConstraints.of(schema);
        List<Feed> feeds = new ArrayList<>();
        List<Integer> omitted = new ArrayList<>();
        for (int i = 0; i < schema.columns().size(); i++) {
            String name = schema.columns().get(i).name();
            if (constraints.isGenerated(i)) {
                if (found.remove(i) != null) {
                    remarks.add("column '" + name + "' is generated, so the values given for it are left out");
                }
            } else if (!found.containsKey(i)) {
                if (i == schema.timeColumn() && !constraints.fills(i)) {
                    throw Faults.inOptions("the file lacks the time column '" + name + "'; --set gives it a value");
                }
                omitted.add(i);
                remarks.add("column '" + name + "' is not in the file, so it "
                        + (constraints.fills(i) ? "takes its default" : "is NULL"));
            }
            feeds.add(found.getOrDefault(
                    i, new Constant(new ConstantVector(schema.types().get(i), null))));
        }
        return new Mapping(schema, feeds, omitted, remarks);
    }

    /** As {@link #of}, for a table whose types and time column the options may repeat but not change. */
    static Mapping ofExisting(TableSchema schema, Layout layout, CsvOptions options) {
        List<String> names = namesOf(schema);
        options.types().forEach((name, type) -> {
            int index = ColumnNames.indexOf(names, name);
            if (index < 0 || !schema.types().get(index).equals(type)) {
                throw Faults.inOptions(
                        "table '" + schema.name() + "' exists, and has no column '" + name + "' of type " + type);
            }
        });
        String time = options.timeColumn();
        if (time != null && (!schema.isTimeSeries() || ColumnNames.indexOf(names, time) != schema.timeColumn())) {
            throw Faults.inOptions("table '" + schema.name() + "' exists, and '" + time + "' is not its time column");
        }
        return of(schema, layout, options);
    }

    private static List<String> namesOf(TableSchema schema) {
        return schema.columns().stream().map(ColumnSchema::name).toList();
    }

    private static void put(Map<Integer, Feed> feeds, TableSchema schema, int target, Feed feed) {
        if (feeds.put(target, feed) != null) {
            throw new SqlException(
                    SqlState.DUPLICATE_COLUMN,
                    "column '" + schema.columns().get(target).name() + "' is given twice, by the file or by --set");
        }
    }

    private static Constant constant(TableSchema schema, int target, String text, Layout layout) {
        ColumnSchema column = schema.columns().get(target);
        try {
            Object value = CellReader.of(column.type(), layout.notation(), SymbolTable::new)
                    .read(Cells.of(text), 0)
                    .get(0);
            if (value == null && target == schema.timeColumn()) {
                throw new BadCellException(0, ChunkParser.MISSING_TIME);
            }
            return new Constant(new ConstantVector(column.type(), value));
        } catch (BadCellException e) {
            throw Faults.inOptions("--set " + column.name() + ": " + Faults.quote(text) + " " + e.getMessage());
        }
    }

    private static SqlException unknownColumn(String name, TableSchema schema, String hint) {
        List<String> names = namesOf(schema);
        return new SqlException(
                SqlState.UNDEFINED_COLUMN,
                "unknown column '" + name + "' (table '" + schema.name() + "' has: " + String.join(" ", names) + ")"
                        + hint);
    }
}
