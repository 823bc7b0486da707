package io.kdb.sql.view.definition;

import io.kdb.sql.constraint.Ttl;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.error.StoredText;
import io.kdb.sql.parse.Parser;
import io.kdb.sql.print.Printer;
import io.kdb.sql.saved.SavedView;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.PartitionUnit;
import io.kdb.sql.syntax.SourceNames;
import io.kdb.sql.syntax.Span;
import io.kdb.sql.syntax.ViewStatement.CreateMaterializedView;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.Partitioning;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import io.kdb.store.table.TableDefinition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table that holds a view. Its schema carries the view's definition, as canonical text. */
public final class ViewSchemas {
    private static final String SUBJECT = "a materialized view";
    private static final String DEFINITION = "materialized_view";
    private static final String GENERAL = "general_query";
    private static final String HORIZON = "expired_before";
    private static final String STOPPED = "stopped";
    private static final Comparator<Table> BY_NAME =
            Comparator.comparing(ViewSchemas::name, String.CASE_INSENSITIVE_ORDER);

    private ViewSchemas() {}

    public static boolean isView(Table table) {
        return table.schema().attributes().containsKey(DEFINITION);
    }

    /** Whether its query is a {@link GeneralQuery}. The attribute holds the name of its order. */
    static boolean isGeneral(Table view) {
        return view.schema().attributes().containsKey(GENERAL);
    }

    /**
     * Refuses a binding of a view's query that lays its rows out in another way than the one that stored them did. No
     * release should give such a binding, and a refresh with it would write wrong rows.
     */
    static void requireLayout(Table view, ViewQuery query) {
        TableSchema stored = view.schema();
        String order = query instanceof GeneralQuery general ? general.order().name() : null;
        if (!stored.types().equals(query.types())
                || stored.timeColumn() != query.layout().timeColumn()
                || !Objects.equals(stored.attributes().get(GENERAL), order)) {
            throw new SqlException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "materialized view '" + name(view) + "' is stored with other types or in another order than its"
                            + " query has now; use the release that created it, or drop it and create it again");
        }
    }

    public static boolean isScheduled(Table view) {
        return isView(view) && !view.definition().isDerived();
    }

    /** Whether each refresh runs its whole query. The store knows no sources of such a view, and keeps nothing pending. */
    public static boolean isComplete(Table view) {
        return isView(view) && view.sources().isEmpty();
    }

    /** Whether SYSTEM STOP VIEW holds its refreshes back. */
    public static boolean isStopped(Table view) {
        return view.schema().attributes().containsKey(STOPPED);
    }

    public static TableSchema withStopped(TableSchema view, boolean stopped) {
        return view.withAttribute(STOPPED, stopped ? "" : null);
    }

    /** A view that is being built to replace another has no name in the store, so this gives the one that it will have. */
    public static String name(Table view) {
        return isReplacement(view)
                ? definition(view).view().text()
                : view.schema().name();
    }

    /** The view that a statement names. {@code materialized} is whether the statement says that word. */
    public static Table find(Snapshot snapshot, String name, boolean materialized) {
        Table table = snapshot.table(name);
        if (table == null && SavedView.find(snapshot, name) != null) {
            throw new SqlException(SqlState.WRONG_OBJECT_TYPE, "'" + name + "' is a view, not a materialized view");
        }
        if (table == null) {
            throw new SqlException(SqlState.UNDEFINED_TABLE, kind(materialized) + " '" + name + "' does not exist");
        }
        if (!isView(table)) {
            throw new SqlException(
                    SqlState.WRONG_OBJECT_TYPE, "'" + name + "' is a table, not a " + kind(materialized));
        }
        return table;
    }

    public static String kind(boolean materialized) {
        return materialized ? "materialized view" : "view";
    }

    /** A view as messages name it. */
    public static String named(String view) {
        return "materialized view '" + view + "'";
    }

    public static boolean isReplacement(Table view) {
        return view.schema().name().equals(TableSchema.UNNAMED);
    }

    public static String definitionText(Table view) {
        return StoredText.decode(SUBJECT, view.schema().attributes().get(DEFINITION), text -> text);
    }

    public static CreateMaterializedView definition(Table view) {
        return StoredText.decode(
                SUBJECT, definitionText(view), text -> (CreateMaterializedView) Parser.statement(text));
    }

    /** The tables that a view reads, which cannot be dropped before the view. */
    public static List<Table> sources(Snapshot snapshot, Table view) {
        if (isComplete(view)) {
            return namedBy(view, new ViewGraph(snapshot))
                    .map(source -> Objects.requireNonNull(snapshot.table(source)))
                    .toList();
        }
        return view.sources().stream()
                .map(id -> Objects.requireNonNull(snapshot.table(id)))
                .toList();
    }

    /** The last commit to any of a view's tables, or to those of the views that lead to it. */
    public static long lastSourceCommit(Snapshot snapshot, Table view) {
        return snapshot.catalog().chainOf(List.of(view), _ -> true).stream()
                .flatMap(link -> sources(snapshot, link).stream())
                .filter(source -> !source.definition().isDerived())
                .mapToLong(Table::lastCommit)
                .max()
                .orElse(view.lastCommit());
    }

    /** The first table that a view reads. */
    public static Table base(Snapshot snapshot, Table view) {
        return Objects.requireNonNull(snapshot.table(view.sources().getFirst()));
    }

    /** The views that read a table, in the order of their names. Those that are being built to replace others count too. */
    public static List<Table> viewsOf(Snapshot snapshot, Table table) {
        return snapshot.catalog().derivedFrom(table.id()).stream()
                .filter(ViewSchemas::isView)
                .sorted(BY_NAME)
                .toList();
    }

    /** The views that follow a table's changes, and those that only name it: in a whole query, or in an unused entry of WITH. */
    public static List<Table> readersOf(Snapshot snapshot, Table table) {
        ViewGraph graph = new ViewGraph(snapshot);
        return snapshot.catalog().tables().stream()
                .filter(ViewSchemas::isView)
                .filter(view -> view.sources().contains(table.id())
                        || namedBy(view, graph).anyMatch(table.schema().name()::equals))
                .sorted(BY_NAME)
                .toList();
    }

    /** The tables in a view's query, and in the plain views that it reads. */
    private static Stream<String> namedBy(Table view, ViewGraph graph) {
        return graph.storedSourcesOf(SourceNames.of(definition(view).query())).stream()
                .map(ViewGraph.Node::name);
    }

    /** The time before which the view's own TTL has dropped its rows, or the least time. */
    public static long horizon(Table view) {
        String text = view.schema().attributes().get(HORIZON);
        return text == null ? Long.MIN_VALUE : StoredText.<Long>decode("a view's TTL", text, Long::valueOf);
    }

    /** The start of the first bucket that has not expired. */
    public static long firstBucket(Table view, BucketQuery query) {
        long horizon = horizon(view);
        return horizon == Long.MIN_VALUE ? horizon : query.shape().buckets().next(horizon - 1);
    }

    public static TableSchema withHorizon(TableSchema view, @Nullable Long horizon) {
        return view.withAttribute(HORIZON, horizon == null ? null : horizon.toString());
    }

    public static TableSchema withTtl(Table view, @Nullable Span ttl) {
        CreateMaterializedView old = definition(view);
        return expiring(
                withDefinition(
                        view.schema(),
                        new CreateMaterializedView(
                                old.view(), false, old.options().withTtl(ttl), old.query())),
                ttl);
    }

    public static TableSchema withDefinition(TableSchema view, CreateMaterializedView definition) {
        return view.withAttribute(DEFINITION, Printer.print(definition));
    }

    public static TableSchema of(CreateMaterializedView statement, ViewQuery query) {
        String definition = Printer.print(
                new CreateMaterializedView(statement.view(), false, statement.options(), statement.query()));
        ViewQuery.Layout layout = query.layout();
        PartitionUnit unit = statement.options().partitionBy();
        if (unit != null && layout.timeColumn() == TableSchema.NO_COLUMN) {
            throw new SqlException(
                    SqlState.INVALID_OBJECT_DEFINITION,
                    "materialized view '" + statement.view()
                            + "' is not in the order of a time, so it cannot have PARTITION BY");
        }
        TableSchema schema = new TableSchema(
                statement.view().text(),
                columns(statement.view(), query),
                layout.timeColumn(),
                layout.keyColumn(),
                unit == null ? layout.partitioning() : Partitioning.valueOf(unit.name()),
                query instanceof GeneralQuery general
                        ? Map.of(
                                DEFINITION, definition, GENERAL, general.order().name())
                        : Map.of(DEFINITION, definition));
        return expiring(
                schema.withAttribute(TableDefinition.LOGGED, statement.options().schedule() == null ? null : ""),
                statement.options().ttl());
    }

    private static TableSchema expiring(TableSchema view, @Nullable Span ttl) {
        if (ttl != null && !view.isTimeSeries()) {
            throw new SqlException(
                    SqlState.INVALID_OBJECT_DEFINITION,
                    ttl.at(),
                    "TTL needs a time column, and " + named(view.name())
                            + " has none; select a table's time or a bucket of it, or now() with APPEND");
        }
        return Ttl.set(view, ttl);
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
}
