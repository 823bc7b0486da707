package io.kdb.sql.saved;

import io.kdb.sql.bind.Catalog;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.exec.Executor;
import io.kdb.sql.exec.QueryLimits;
import io.kdb.sql.print.Printer;
import io.kdb.sql.syntax.Query;
import io.kdb.sql.syntax.ViewStatement;
import io.kdb.store.Store;
import io.kdb.store.Transaction;
import io.kdb.store.io.StoreException;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import io.kdb.store.table.TableDefinition;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The plain and cached views of one database, and the statements about them. Any thread may use it. */
public final class SavedViews implements AutoCloseable {
    private final Store store;
    private final RowCache cache;
    private final int maxLevels;
    private final Guard guard;
    private final Map<SavedView, Status> statuses = new ConcurrentHashMap<>();

    public SavedViews(Store store, Executor executor, QueryLimits limits, int maxLevels, Guard guard) {
        this.store = store;
        this.guard = guard;
        this.maxLevels = maxLevels;
        cache = new RowCache(store, executor, limits);
    }

    /** May refuse a transaction that gives a view another query, or drops it and so gives it none. */
    @FunctionalInterface
    public interface Guard {
        void check(Transaction transaction, String view, @Nullable Query query);
    }

    /** A view's new definition, checked against the one that it replaces. Checking reads no rows. */
    public record Draft(
            @Nullable SavedView old,
            SavedView view,
            @Nullable CachedQuery query) {}

    /**
     * Whether a view works.
     *
     * @param fault why a read would fail before its first row; absent if it would not
     * @param sinceNanos when the view was defined, or when this process first found it so
     */
    public record Status(@Nullable String fault, long sinceNanos) {}

    /** The names that a statement can read: its tables, and the views. */
    public Catalog catalog(Reader reader) {
        return new ViewCatalog(reader, cache, maxLevels);
    }

    public Draft draft(ViewStatement.CreateView create, Reader reader) {
        String name = create.view().text();
        requireNoTable(name, reader.committed());
        SavedView old = SavedView.find(reader.committed(), name);
        if (old != null && create.ifNotExists()) {
            throw changedMeanwhile(name);
        }
        if (old != null && !create.orReplace()) {
            throw new SqlException(
                    SqlState.DUPLICATE_TABLE,
                    "view '" + name + "' already exists; to change its query use CREATE OR REPLACE VIEW or ALTER VIEW "
                            + Printer.name(name) + " AS ..., or DROP VIEW it first");
        }
        SavedView.Mode cached = create.refreshOnCommit() ? SavedView.Mode.CACHED_ON_COMMIT : SavedView.Mode.CACHED;
        return draft(old, name, create.cached() ? cached : SavedView.Mode.PLAIN, create.query(), reader);
    }

    public Draft draft(ViewStatement.AlterView alter, Reader reader) {
        SavedView old = SavedView.find(reader.committed(), alter.view().text());
        if (old == null) {
            throw new SqlException(
                    SqlState.UNDEFINED_TABLE,
                    "view '" + alter.view()
                            + "' does not exist; ALTER VIEW changes a view that is there (use CREATE VIEW)");
        }
        return draft(old, old.name(), old.mode(), alter.query(), reader);
    }

    /** Stores a definition, and returns the message. A cached view computes its rows first, so a failure changes nothing. */
    public String define(Draft draft, String verb) {
        String message = "view '" + draft.view.name() + "' " + verb;
        if (draft.query == null) {
            publish(draft.view.name(), draft.old, draft.view);
            return message;
        }
        RowCache.Kept kept = cache.compute(draft.query);
        try {
            publish(draft.view.name(), draft.old, draft.view);
        } catch (RuntimeException e) {
            kept.close();
            throw e;
        }
        cache.keep(kept);
        return message + " (" + kept.rows().size() + " row(s) cached)";
    }

    /** Binds a cached view's query for {@link #refresh}. */
    public CachedQuery prepareRefresh(String name, Reader reader) {
        SavedView view = SavedView.find(reader.committed(), name);
        if (view == null) {
            throw new SqlException(SqlState.UNDEFINED_TABLE, "view '" + name + "' does not exist");
        }
        if (!view.isCached()) {
            throw new SqlException(
                    SqlState.WRONG_OBJECT_TYPE,
                    "view '" + view.name()
                            + "' is not a cached view: it runs its query on every read, so there is nothing to refresh");
        }
        try {
            return new ViewCatalog(reader, cache, maxLevels)
                    .bindCached(view, view.query())
                    .query();
        } catch (SqlException e) {
            throw ViewCatalog.blame(view, e);
        }
    }

    public String refresh(CachedQuery query) {
        RowCache.Kept kept = cache.compute(query);
        cache.keep(kept);
        return "view '" + query.view().name() + "' refreshed: " + kept.rows().size() + " row(s)";
    }

    /** Removes a view. A statement may call a cached view {@code materialized}, but not a plain one. */
    public String drop(SavedView view, boolean materialized) {
        if (materialized && !view.isCached()) {
            throw new SqlException(
                    SqlState.WRONG_OBJECT_TYPE,
                    "'" + view.name() + "' is not a materialized view; use DROP VIEW " + Printer.name(view.name()));
        }
        publish(view.name(), view, null);
        return "view '" + view.name() + "' dropped";
    }

    public Status status(SavedView view, Reader reader) {
        String fault = faultOf(view, reader);
        long now = reader.functions().nowNanos();
        return Objects.requireNonNull(statuses.compute(view, (_, known) -> {
            Status last = known == null ? new Status(null, view.definedNanos()) : known;
            return Objects.equals(last.fault, fault) ? last : new Status(fault, now);
        }));
    }

    private @Nullable String faultOf(SavedView view, Reader reader) {
        try {
            new ViewCatalog(reader, cache, maxLevels).bind(view, view.query());
            return null;
        } catch (SqlException e) {
            return e.getMessage();
        }
    }

    @Override
    public void close() {
        cache.close();
    }

    private Draft draft(@Nullable SavedView old, String name, SavedView.Mode mode, Query query, Reader reader) {
        SavedView view = new SavedView(name, mode, reader.functions().nowNanos(), Printer.print(query));
        ViewCatalog catalog = new ViewCatalog(reader, cache, maxLevels);
        try {
            if (view.isCached()) {
                return new Draft(old, view, catalog.bindCached(view, query).query());
            }
            catalog.bind(view, query);
            return new Draft(old, view, null);
        } catch (SqlException e) {
            throw e.within("the view's query does not work");
        }
    }

    private synchronized void publish(String name, @Nullable SavedView expected, @Nullable SavedView view) {
        try (Transaction transaction = store.begin()) {
            if (!Objects.equals(expected, SavedView.find(transaction.snapshot(), name))) {
                throw changedMeanwhile(name);
            }
            if (expected != null) {
                guard.check(transaction, expected.name(), view == null ? null : view.query());
            }
            transaction.setProperty(name, view == null ? null : view.encode());
            transaction.commit();
        }
        cache.forget(name);
        if (expected != null) {
            statuses.remove(expected);
        }
    }

    private static StoreException changedMeanwhile(String name) {
        return new StoreException(
                StoreException.Kind.CONFLICT,
                "another statement changed view '" + name + "' first; nothing was changed, so try again");
    }

    private static void requireNoTable(String name, Snapshot snapshot) {
        Table table = snapshot.table(name);
        if (table != null) {
            String kind =
                    table.sources().isEmpty() && !table.schema().attributes().containsKey(TableDefinition.LOGGED)
                            ? "table"
                            : "materialized view";
            throw new SqlException(
                    SqlState.DUPLICATE_TABLE,
                    "a " + kind + " named '" + table.schema().name() + "' already exists");
        }
    }
}
