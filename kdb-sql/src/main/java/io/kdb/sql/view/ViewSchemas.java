package io.kdb.sql.view;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.parse.Parser;
import io.kdb.sql.print.Printer;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.PartitionUnit;
import io.kdb.sql.syntax.ViewStatement.CreateMaterializedView;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.Partitioning;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The table that holds a view. Its schema carries the view's definition, as canonical text. */
final class ViewSchemas {
    private static final String DEFINITION = "materialized_view";

    private ViewSchemas() {}

    static boolean isView(Table table) {
        return table.schema().attributes().containsKey(DEFINITION);
    }

    static String definitionText(Table view) {
        return Objects.requireNonNull(view.schema().attributes().get(DEFINITION));
    }

    static CreateMaterializedView definition(Table view) {
        return (CreateMaterializedView) Parser.statement(definitionText(view));
    }

    /** The table that a view reads, which cannot be dropped before the view. */
    static Table base(Snapshot snapshot, Table view) {
        return Objects.requireNonNull(snapshot.table(view.sources().getFirst()));
    }

    static TableSchema of(CreateMaterializedView statement, ViewQuery query) {
        String definition = Printer.print(
                new CreateMaterializedView(statement.view(), false, statement.options(), statement.query()));
        ViewShape.Key key = query.shape().key();
        boolean clusters = key.type().equals(DataType.SYMBOL) || key.type().form() == DataType.Form.LONG;
        PartitionUnit unit = statement.options().partitionBy();
        return new TableSchema(
                statement.view().text(),
                columns(statement.view(), query),
                query.shape().timeColumn(),
                clusters ? key.viewColumn() : TableSchema.NO_COLUMN,
                unit == null ? defaultPartitioning(query) : Partitioning.valueOf(unit.name()),
                Map.of(DEFINITION, definition));
    }

    private static List<ColumnSchema> columns(Name view, ViewQuery query) {
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        List<ColumnSchema> columns = new ArrayList<>();
        for (DataType type : query.types()) {
            String name = query.names().get(columns.size());
            if (!seen.add(name)) {
                throw new SqlException(
                        SqlState.DUPLICATE_COLUMN,
                        "materialized view '" + view + "' has two columns named '" + name + "'; rename one with AS");
            }
            columns.add(new ColumnSchema(columns.size(), name, type));
        }
        return columns;
    }

    private static Partitioning defaultPartitioning(ViewQuery query) {
        long bucketNanos = query.shape().buckets().typicalNanos();
        if (query.isSampled()) {
            if (bucketNanos < TimeUnit.HOURS.toNanos(1)) {
                return Partitioning.DAY;
            }
            return bucketNanos < TimeUnit.DAYS.toNanos(1) ? Partitioning.MONTH : Partitioning.YEAR;
        }
        // The partitions at the epoch have their greatest widths: its month has 31 days.
        return Stream.of(query.base().partitioning(), Partitioning.DAY, Partitioning.MONTH)
                .filter(unit -> unit.next(0) - unit.floor(0) >= bucketNanos)
                .findFirst()
                .orElse(Partitioning.YEAR);
    }
}
