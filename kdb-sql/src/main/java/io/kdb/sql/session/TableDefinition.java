package io.kdb.sql.session;

import io.kdb.sql.bind.BoundQuery;
import io.kdb.sql.constraint.TargetColumns;
import io.kdb.sql.constraint.Ttl;
import io.kdb.sql.error.Position;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.TypeNames;
import io.kdb.sql.parse.Parser;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.PartitionUnit;
import io.kdb.sql.syntax.TableStatement;
import io.kdb.sql.syntax.TypeName;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.Partitioning;
import io.kdb.store.schema.TableSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Turns the text of CREATE TABLE into a schema. */
final class TableDefinition {
    private TableDefinition() {}

    static TableSchema schemaOf(TableStatement.CreateTable create) {
        String table = create.table().text();
        List<ColumnSchema> columns = columnsOf(create);
        TableStatement.TableOptions options = create.options();
        Name time = options.timeColumn();
        Name key = options.key();
        TableSchema schema = new TableSchema(
                table,
                columns,
                time == null ? TableSchema.NO_COLUMN : timeColumn(table, columns, time),
                key == null ? TableSchema.defaultKey(columns) : keyColumn(table, columns, key),
                partitioning(options),
                Map.of());
        return Ttl.set(schema, options.ttl());
    }

    private static List<ColumnSchema> columnsOf(TableStatement.CreateTable create) {
        List<ColumnSchema> columns = new ArrayList<>();
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (TableStatement.ColumnSpec column : create.columns()) {
            Name name = column.name();
            if (!names.add(name.text())) {
                throw new SqlException(SqlState.DUPLICATE_COLUMN, name.at(), "column '" + name + "' is named twice");
            }
            columns.add(new ColumnSchema(columns.size(), name.text(), storedType(column.type())));
        }
        return columns;
    }

    /** A table with the columns of a query. */
    static TableStatement.CreateTable of(TableStatement.CreateTableAs create, BoundQuery query) {
        List<TableStatement.ColumnSpec> columns = new ArrayList<>();
        for (Variable output : query.plan().outputs()) {
            Name name = new Name(create.query().at(), query.names().get(columns.size()));
            boolean hasNoColumnType = output.type().equals(DataType.NULL)
                    || output.type().equals(DataType.INTERVAL)
                    || output.type().equals(DataType.OBJECT_ID)
                    || output.type().inner() != null;
            if (hasNoColumnType) {
                throw invalid(name.at(), "column '" + name + "' cannot be of type " + output.type() + "; CAST it");
            }
            columns.add(new TableStatement.ColumnSpec(
                    name, Parser.type(output.type().toString()), false, null, null));
        }
        return new TableStatement.CreateTable(
                create.table(), create.ifNotExists(), columns, List.of(), List.of(), create.options());
    }

    static DataType storedType(TypeName written) {
        DataType type;
        try {
            type = TypeNames.resolve(written.name(), written.arguments());
        } catch (SqlException e) {
            throw e.at(written.at());
        }
        return switch (type.kind()) {
            case BOOLEAN, INT, LONG, DOUBLE, DECIMAL, STRING, SYMBOL, TIMESTAMP -> type;
            case DATE -> DataType.TIMESTAMP;
            case INTERVAL, ARRAY, RECORD, OBJECT_ID, NULL ->
                throw invalid(written.at(), "a column cannot be of type " + type);
        };
    }

    private static int timeColumn(String table, List<ColumnSchema> columns, Name name) {
        int index = TargetColumns.indexOf(table, columns, name);
        DataType type = columns.get(index).type();
        if (!type.equals(DataType.TIMESTAMP)) {
            throw invalid(name.at(), "the time column must be a TIMESTAMP, and '" + name + "' is " + type);
        }
        return index;
    }

    static int keyColumn(String table, List<ColumnSchema> columns, Name name) {
        int index = TargetColumns.indexOf(table, columns, name);
        DataType type = columns.get(index).type();
        if (!type.equals(DataType.SYMBOL) && !type.isInteger()) {
            throw invalid(name.at(), "KEY must be a SYMBOL, INT or LONG column, and '" + name + "' is " + type);
        }
        return index;
    }

    private static Partitioning partitioning(TableStatement.TableOptions options) {
        PartitionUnit unit = options.partitionBy();
        if (options.timeColumn() != null) {
            return unit == null ? Partitioning.DAY : Partitioning.valueOf(unit.name());
        }
        if (unit != null) {
            throw invalid(null, "PARTITION BY needs a time column; name one with TIMESERIES(column)");
        }
        return Partitioning.NONE;
    }

    private static SqlException invalid(@Nullable Position at, String cause) {
        return new SqlException(SqlState.INVALID_TABLE_DEFINITION, at, cause);
    }
}
