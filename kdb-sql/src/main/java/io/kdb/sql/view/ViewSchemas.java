package io.kdb.sql.view;

import io.kdb.sql.constraint.Ttl;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.parse.Parser;
import io.kdb.sql.print.Printer;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.PartitionUnit;
import io.kdb.sql.syntax.Span;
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
import org.jspecify.annotations.Nullable;

/** The table that holds a view. Its schema carries the view's definition, as canonical text. */
final class ViewSchemas {
    private static final String DEFINITION = "materialized_view";
    private static final String HORIZON = "expired_before";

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

    static List<Table> viewsOf(Snapshot snapshot, Table table) {
        return snapshot.tables().stream()
                .filter(view -> isView(view) && view.sources().contains(table.id()))
                .toList();
    }

    /** The time before which the view's own TTL has dropped its rows, or the least time. */
    static long horizon(Table view) {
        String text = view.schema().attributes().get(HORIZON);
        return text == null ? Long.MIN_VALUE : Long.parseLong(text);
    }

    /** The start of the first bucket that has not expired. */
    static long firstBucket(Table view, ViewQuery query) {
        long horizon = horizon(view);
        return horizon == Long.MIN_VALUE ? horizon : query.shape().buckets().next(horizon - 1);
    }

    static TableSchema withHorizon(TableSchema view, @Nullable Long horizon) {
        return view.withAttribute(HORIZON, horizon == null ? null : horizon.toString());
    }

    static TableSchema withTtl(Table view, @Nullable Span ttl) {
        CreateMaterializedView old = definition(view);
        String definition = Printer.print(
                new CreateMaterializedView(old.view(), false, old.options().withTtl(ttl), old.query()));
        return Ttl.set(view.schema().withAttribute(DEFINITION, definition), ttl);
    }

    static TableSchema of(CreateMaterializedView statement, ViewQuery query) {
        String definition = Printer.print(
                new CreateMaterializedView(statement.view(), false, statement.options(), statement.query()));
        ViewShape.Key key = query.shape().key();
        PartitionUnit unit = statement.options().partitionBy();
        TableSchema schema = new TableSchema(
                statement.view().text(),
                columns(statement.view(), query),
                query.shape().timeColumn(),
                key.canCluster() ? key.viewColumn() : TableSchema.NO_COLUMN,
                unit == null ? defaultPartitioning(query) : Partitioning.valueOf(unit.name()),
                Map.of(DEFINITION, definition));
        return Ttl.set(schema, statement.options().ttl());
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
