package io.kdb.sql.view;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.Query;
import io.kdb.sql.syntax.SourceNames;
import io.kdb.sql.syntax.ViewStatement.CreateMaterializedView;
import io.kdb.sql.view.definition.GeneralQuery;
import io.kdb.sql.view.definition.ViewBinding;
import io.kdb.sql.view.definition.ViewGraph;
import io.kdb.sql.view.definition.ViewQuery;
import io.kdb.sql.view.definition.ViewSchemas;
import io.kdb.store.Transaction;
import io.kdb.store.io.StoreException;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Catalog;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import io.kdb.store.table.TableDefinition;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What materialized views need of their sources, and so which changes to a table or a view are refused. */
public final class Dependencies {
    private Dependencies() {}

    /**
     * Refuses to take a table from its views.
     *
     * @param action completes "table 't' cannot ...", as {@code be dropped} does
     */
    public static void requireNone(Table table, Snapshot snapshot, String action) {
        refuse(
                ViewSchemas.readersOf(snapshot, table),
                "table '" + table.schema().name() + "' cannot " + action + " while a materialized view reads it");
    }

    /** Refuses, at the commit that drops a table, a view on it that was created meanwhile. */
    public static void requireNone(Table table, Catalog newest) {
        requireNone(table, new Snapshot(newest, () -> {}), "be dropped");
    }

    /**
     * Refuses new columns for a table under which the query of a view would fail or mean something else. That can also
     * happen when a column takes a name that the query uses as an alias.
     *
     * @param refusal the start of the message
     */
    public static void requireSameMeaning(Table table, TableSchema changed, Snapshot snapshot, String refusal) {
        try (Snapshot after = new Snapshot(snapshot.catalog().with(table.altered(changed)), () -> {})) {
            refuse(
                    ViewSchemas.readersOf(snapshot, table).stream()
                            .filter(view -> !meansTheSame(view, snapshot, after))
                            .toList(),
                    refusal);
        }
    }

    /** Refuses to put a view with another schema in the place of one, if a view that reads it could not go on. */
    static void requireReadersFit(Table view, TableSchema changed, Snapshot before) {
        Table standIn = Table.empty(new TableDefinition(view.id(), changed, List.of()), before.commit());
        try (Snapshot after = new Snapshot(before.catalog().without(view.id()).with(standIn), () -> {})) {
            Stream<String> stored = ViewSchemas.readersOf(before, view).stream()
                    .filter(reader -> !meansTheSame(reader, before, after))
                    .map(ViewSchemas::name);
            Stream<String> others = new ViewGraph(before)
                    .downstreamOf(view.schema().name()).stream()
                            .map(ViewGraph.Node::name)
                            .filter(name -> ViewBinding.works(name, before) && !ViewBinding.works(name, after));
            refuse(
                    Stream.concat(stored, others).distinct(),
                    ViewSchemas.named(view.schema().name())
                            + " cannot be replaced: a view that reads it would fail or mean something else");
        }
    }

    /**
     * Refuses to change or drop a view while a materialized view reads it, even through other views. The transaction checks
     * again when it commits.
     *
     * @param query the view's new query, or null if it is dropped
     */
    public static void requireUnread(Transaction transaction, String view, @Nullable Query query) {
        ViewGraph graph = new ViewGraph(transaction.snapshot());
        if (query != null) {
            graph.requireAcyclic(Name.of(view), SourceNames.of(query));
        }
        requireUnread(graph, view, query == null);
        transaction.require(merge -> requireUnread(new ViewGraph(merge.kept()), view, query == null));
    }

    /**
     * Refuses a materialized view that would read itself. The transaction that stores it will conflict if a view which it
     * reads is changed or dropped first.
     */
    public static void requireSources(Transaction transaction, CreateMaterializedView statement) {
        Snapshot before = transaction.snapshot();
        ViewGraph graph = new ViewGraph(before);
        List<Name> sources = ViewGraph.sourcesOf(statement);
        graph.requireAcyclic(statement.view(), sources);
        Set<ViewGraph.Node> upstream = graph.upstreamOf(sources);
        transaction.require(merge -> {
            for (ViewGraph.Node source : upstream) {
                if (!identityOf(source.name(), merge.kept()).equals(identityOf(source.name(), before))) {
                    throw new StoreException(
                            StoreException.Kind.CONFLICT,
                            "another statement changed '" + source.name()
                                    + "' first; nothing was changed, so try again");
                }
            }
        });
    }

    private static void requireUnread(ViewGraph graph, String view, boolean drops) {
        refuse(
                graph.downstreamOf(view).stream()
                        .filter(node -> node.kind() == ViewGraph.Kind.MATERIALIZED_VIEW)
                        .map(ViewGraph.Node::name),
                "view '" + view + "' cannot be " + (drops ? "dropped without CASCADE" : "changed")
                        + " while a materialized view reads it");
    }

    private static Object identityOf(String name, Snapshot snapshot) {
        return snapshot.table(name) instanceof Table table
                ? table.id()
                : snapshot.properties().getOrDefault(name, "");
    }

    private static boolean meansTheSame(Table view, Snapshot before, Snapshot after) {
        ViewQuery old = ViewQuery.of(view, before);
        try {
            ViewQuery changed = ViewQuery.of(view, after);
            return old.sources().stream()
                            .allMatch(source -> columnsRead(changed, source).equals(columnsRead(old, source)))
                    && changed.names().equals(old.names())
                    && changed.types().equals(old.types())
                    && changed.layout().timeColumn() == old.layout().timeColumn()
                    && (!(old instanceof GeneralQuery general) || general.isStoredLike((GeneralQuery) changed));
        } catch (SqlException _) {
            return false;
        }
    }

    /** A column may move within its table. */
    private static List<String> columnsRead(ViewQuery query, int source) {
        return query.columnsRead(source).stream()
                .map(column -> column.name().toLowerCase(Locale.ROOT) + " " + column.type())
                .sorted()
                .toList();
    }

    private static void refuse(List<Table> views, String refusal) {
        refuse(views.stream().map(ViewSchemas::name).distinct(), refusal);
    }

    private static void refuse(Stream<String> views, String refusal) {
        String names = views.collect(Collectors.joining("', '"));
        if (!names.isEmpty()) {
            throw new SqlException(SqlState.DEPENDENT_OBJECTS_STILL_EXIST, refusal + "; first drop '" + names + "'");
        }
    }
}
