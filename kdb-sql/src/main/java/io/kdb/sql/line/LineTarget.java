package io.kdb.sql.line;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.view.Dependencies;
import io.kdb.sql.write.TableWriter;
import io.kdb.store.Transaction;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.Partitioning;
import io.kdb.store.schema.TableLimits;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The table that some lines go to.
 *
 * @param existing null if the table must be created
 * @param schema with a column for each tag and field
 */
public record LineTarget(TableLines lines, @Nullable Table existing, TableSchema schema) {
    public static LineTarget of(TableLines lines, Snapshot snapshot, TableLimits limits) {
        if (snapshot.table(lines.name()) == null) {
            return new LineTarget(lines, null, newSchema(lines, limits));
        }
        Table table = find(lines, snapshot);
        TableSchema schema = table.schema();
        List<LineColumn> missing = new ArrayList<>(lines.columns());
        missing.removeIf(column -> placeOf(column, lines, schema) != TableSchema.NO_COLUMN);
        if (missing.isEmpty()) {
            return new LineTarget(lines, table, schema);
        }
        TableSchema wider = schema.withColumns(widen(lines, schema.columns(), table.nextColumnId(), missing, limits));
        requireSameViews(table, wider, snapshot, missing.getFirst());
        return new LineTarget(lines, table, wider);
    }

    /** Whether the lines create the table or add columns to it. */
    public boolean reshapes() {
        return existing == null
                || existing.schema().columns().size() < schema.columns().size();
    }

    /** Creates or widens the table if need be, and returns its id. */
    int define(Transaction transaction) {
        if (existing == null) {
            return transaction.createTable(schema);
        }
        if (reshapes()) {
            transaction.alterTable(existing.id(), schema);
        }
        return existing.id();
    }

    int placeOf(LineColumn column) {
        return placeOf(column, lines, schema);
    }

    private static int placeOf(LineColumn column, TableLines lines, TableSchema schema) {
        return schema.isTimeSeries() && lines.isTimeOfLines(column)
                ? schema.timeColumn()
                : schema.indexOf(column.name());
    }

    private static Table find(TableLines lines, Snapshot snapshot) {
        try {
            return TableWriter.target(snapshot, Name.of(lines.name()));
        } catch (SqlException e) {
            throw LineErrors.at(lines.firstLine(), e);
        }
    }

    private static TableSchema newSchema(TableLines lines, TableLimits limits) {
        List<LineColumn> given = new ArrayList<>(lines.columns());
        given.removeIf(column -> column.name().equalsIgnoreCase(TableLines.TIME_NAME));
        List<ColumnSchema> time = List.of(new ColumnSchema(0, TableLines.TIME_NAME, DataType.TIMESTAMP));
        List<ColumnSchema> columns = widen(lines, time, 1, given, limits);
        return new TableSchema(lines.name(), columns, 0, TableSchema.defaultKey(columns), Partitioning.DAY, Map.of());
    }

    /** A new column has the type of its first value, except that floats among integers make it a DOUBLE. */
    private static List<ColumnSchema> widen(
            TableLines lines, List<ColumnSchema> old, int firstId, List<LineColumn> missing, TableLimits limits) {
        List<ColumnSchema> columns = new ArrayList<>(old);
        Map<String, Integer> added = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (LineColumn column : missing) {
            Integer place = added.putIfAbsent(column.name(), columns.size());
            if (place == null) {
                int id = firstId + added.size() - 1;
                columns.add(new ColumnSchema(id, column.name(), column.kind().type()));
                LineErrors.check(column.firstLine(), () -> limits.checkColumns(lines.name(), columns.size()));
            } else if (column.kind() == ValueKind.FLOAT
                    && columns.get(place).type().equals(DataType.LONG)) {
                ColumnSchema integers = columns.get(place);
                columns.set(place, new ColumnSchema(integers.id(), integers.name(), DataType.DOUBLE));
            }
        }
        return columns;
    }

    private static void requireSameViews(Table table, TableSchema wider, Snapshot snapshot, LineColumn first) {
        String refusal = "the new columns cannot be added to table '" + wider.name()
                + "': a materialized view would take one for something else";
        LineErrors.check(first.firstLine(), () -> Dependencies.requireSameMeaning(table, wider, snapshot, refusal));
    }
}
