package io.kdb.sql.view;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.exec.QueryContext;
import io.kdb.sql.print.Printer;
import io.kdb.sql.syntax.SourceNames;
import io.kdb.sql.syntax.ViewStatement.CreateMaterializedView;
import io.kdb.sql.syntax.ViewStatement.RefreshPolicy;
import io.kdb.sql.syntax.ViewStatement.ReplaceMaterializedView;
import io.kdb.sql.view.definition.ViewGraph;
import io.kdb.sql.view.definition.ViewQuery;
import io.kdb.sql.view.definition.ViewSchemas;
import io.kdb.sql.view.expiry.Retention;
import io.kdb.sql.view.retain.Retained;
import io.kdb.store.Store;
import io.kdb.store.Transaction;
import io.kdb.store.io.StoreException;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * One CREATE OR REPLACE MATERIALIZED VIEW. The new view is built as an unnamed table, which follows its sources like any
 * other view. One commit then drops the old view, gives its name to the new one, and derives its readers from that.
 */
final class Replacement {
    private static final int NO_TABLE = -1;

    private final Store store;
    private final MaterializedViews views;
    private final Refresher refresher;
    private final CreateMaterializedView definition;
    private final boolean mayForget;
    private final QueryContext context;

    /** The views that lose what they have kept of expired rows. */
    private final Set<String> losers = new LinkedHashSet<>();

    /** The definitions of the plain views that the new query was bound with. */
    private Map<String, String> plainViews = Map.of();

    private int oldId;
    private int freshId = NO_TABLE;

    Replacement(
            Store store,
            MaterializedViews views,
            Refresher refresher,
            ReplaceMaterializedView statement,
            QueryContext context) {
        this.store = store;
        this.views = views;
        this.refresher = refresher;
        this.context = context;
        definition = statement.definition();
        mayForget = statement.forgetsExpired();
    }

    /** Returns the statement's message. */
    String run(Consumer<String> notices) {
        try (Snapshot snapshot = store.snapshot()) {
            if (!(snapshot.table(definition.view().text()) instanceof Table old) || !ViewSchemas.isView(old)) {
                return views.create(definition, context);
            }
            if (!mayForget
                    && !keepers(old, snapshot).isEmpty()
                    && ViewSchemas.definitionText(old).equals(Printer.print(definition))) {
                return named() + " already has this definition";
            }
            ScheduleRules.check(definition, snapshot);
            oldId = old.id();
        }
        long rows = buildAndSwap();
        losers.forEach(view ->
                notices.accept(ViewSchemas.named(view) + " has forgotten what it kept of rows that have expired"));
        views.expire(freshId);
        return named() + " replaced with " + rows + " row(s)";
    }

    private long buildAndSwap() {
        boolean isSwapped = false;
        try {
            long rows = definition.options().refresh() == RefreshPolicy.COMPLETE
                    ? views.scheduled()
                            .refresher
                            .create(definition, context, (creation, schema) -> add(creation, schema, List.of()))
                            .rows()
                    : buildIncremental();
            while (!isSwapped) {
                // Most of what came meanwhile is taken in while the old view still follows its sources.
                isSwapped = catchUp() && trySwap();
            }
            refresher.remove(oldId);
            return rows;
        } finally {
            if (!isSwapped) {
                views.abandon(freshId);
            }
        }
    }

    private long buildIncremental() {
        try (Transaction creation = store.begin()) {
            Dependencies.requireSources(creation, definition);
            ViewQuery query = ViewQuery.bind(definition, creation.snapshot());
            LiveView fresh = refresher.add(add(creation, ViewSchemas.of(definition, query), query.sources()));
            return refresher.exclusively(
                    fresh, () -> views.publishAndBuild(creation, fresh, definition.options(), context));
        }
    }

    /** Adds the new view's table to a transaction, unless the replacement is to be refused, and returns its id. */
    private int add(Transaction creation, TableSchema schema, List<Integer> sources) {
        Snapshot snapshot = creation.snapshot();
        Table old = current(oldId, snapshot);
        Dependencies.requireReadersFit(old, schema, snapshot);
        requireNothingAppended(old);
        lose(keepers(old, snapshot));
        plainViews = plainViewsRead(snapshot);
        freshId = creation.createDerivedTable(schema.withName(TableSchema.UNNAMED), sources);
        return freshId;
    }

    /**
     * The old view stands still from before the new one's last refresh, so that a reader who has waited for a commit finds
     * it in either. Its readers stand still so that none takes rows of the old view for rows of the new one.
     */
    private boolean trySwap() {
        List<LiveView> affected;
        try (Snapshot snapshot = store.snapshot()) {
            affected = affectedBy(current(oldId, snapshot), snapshot);
        }
        List<LiveView> locked = new ArrayList<>();
        try {
            affected.stream().takeWhile(LiveView::lockSoon).forEach(locked::add);
            return locked.size() == affected.size() && catchUp() && swap(locked);
        } finally {
            locked.forEach(refresher::handBack);
        }
    }

    /** False if another statement has changed the tables first. */
    private boolean swap(List<LiveView> locked) {
        try (Transaction transaction = store.begin()) {
            Snapshot snapshot = transaction.snapshot();
            Table old = current(oldId, snapshot);
            if (!locked.containsAll(affectedBy(old, snapshot))) {
                return false;
            }
            Table built = current(freshId, snapshot);
            TableSchema schema = ViewSchemas.withStopped(
                    built.schema().withName(definition.view().text()), ViewSchemas.isStopped(old));
            requireSameSources(transaction);
            Dependencies.requireReadersFit(old, schema, snapshot);
            requireNothingAppended(old);
            lose(Retention.keepersOf(old, snapshot).toList());
            for (Table reader : ViewSchemas.viewsOf(snapshot, old)) {
                Retained left = Retained.of(snapshot, reader).forget(transaction, List.of(oldId));
                transaction.alterTable(reader.id(), left.view());
                transaction.replaceSource(reader.id(), oldId, freshId);
            }
            MaterializedViews.dropWithStates(transaction, old);
            transaction.alterTable(freshId, schema);
            context.checkCancelled();
            transaction.commit();
            views.distrustAges();
            locked.forEach(LiveView::forgetStates);
            return true;
        } catch (StoreException e) {
            if (e.kind() != StoreException.Kind.CONFLICT) {
                throw e;
            }
            return false;
        }
    }

    /** Nothing has kept others from changing a plain view that only the unnamed view reads, or from closing a cycle. */
    private void requireSameSources(Transaction transaction) {
        Dependencies.requireSources(transaction, definition);
        if (!plainViewsRead(transaction.snapshot()).equals(plainViews)) {
            throw overtaken("a view that its query reads was changed or dropped");
        }
    }

    private Map<String, String> plainViewsRead(Snapshot snapshot) {
        Map<String, String> definitions = new HashMap<>(snapshot.properties());
        definitions
                .keySet()
                .retainAll(new ViewGraph(snapshot)
                        .upstreamOf(ViewGraph.sourcesOf(definition)).stream()
                                .map(ViewGraph.Node::name)
                                .toList());
        return definitions;
    }

    /** False if a view that it needs is busy. One with a schedule keeps the rows of its first refresh. */
    private boolean catchUp() {
        context.checkCancelled();
        if (definition.options().schedule() != null) {
            return true;
        }
        try (Snapshot caughtUp = refresher.refreshes.catchUp(refresher.live(freshId), context)) {
            return caughtUp != null;
        }
    }

    private List<LiveView> affectedBy(Table old, Snapshot snapshot) {
        return Stream.concat(ViewSchemas.viewsOf(snapshot, old).stream(), Stream.of(old))
                .filter(view -> !ViewSchemas.isComplete(view))
                .map(view -> refresher.live(view.id()))
                .toList();
    }

    private Table current(int id, Snapshot snapshot) {
        if (snapshot.table(id) instanceof Table table) {
            return table;
        }
        throw overtaken("another statement dropped or replaced it");
    }

    /** The views that hold rows which their sources can no longer give, and would lose them with the old view. */
    private List<Table> keepers(Table old, Snapshot snapshot) {
        boolean keeps = Retained.of(snapshot, old).rowCount() > 0 || hasAppended(old) || bypassesKeeper(old, snapshot);
        return Stream.concat(keeps ? Stream.of(old) : Stream.empty(), Retention.keepersOf(old, snapshot))
                .toList();
    }

    private void requireNothingAppended(Table old) {
        if (!mayForget && hasAppended(old)) {
            throw loss("the rows that its refreshes have appended");
        }
    }

    private static boolean hasAppended(Table view) {
        return ViewSchemas.definition(view).options().appends() && view.rowCount() > 0;
    }

    /** Whether the old view has expired rows by way of a view that the new one does not read. */
    private boolean bypassesKeeper(Table old, Snapshot snapshot) {
        ViewGraph graph = new ViewGraph(snapshot);
        Set<ViewGraph.Node> stillRead = graph.upstreamOf(SourceNames.of(definition.query()));
        return graph.upstreamOf(SourceNames.of(ViewSchemas.definition(old).query())).stream()
                .filter(source -> !stillRead.contains(source))
                .anyMatch(source -> snapshot.table(source.name()) instanceof Table table
                        && Retained.of(snapshot, table).rowCount() > 0);
    }

    private void lose(List<Table> keepers) {
        List<String> names = keepers.stream().map(ViewSchemas::name).toList();
        if (!mayForget && !names.isEmpty()) {
            throw loss("what '" + String.join("', '", names) + "' kept of rows that have expired");
        }
        losers.addAll(names);
    }

    private SqlException loss(String what) {
        return new SqlException(
                SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                named() + " cannot be replaced without losing " + what
                        + "; to accept that, write FORGET EXPIRED after its name");
    }

    private SqlException overtaken(String how) {
        return new SqlException(
                SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, named() + " was not replaced: " + how + " meanwhile");
    }

    private String named() {
        return ViewSchemas.named(definition.view().text());
    }
}
