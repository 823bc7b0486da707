package io.kdb.sql.saved;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.exec.Executor;
import io.kdb.sql.exec.QueryContext;
import io.kdb.sql.exec.QueryLimits;
import io.kdb.sql.exec.Reservation;
import io.kdb.store.Store;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.table.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The rows that cached views keep. They count against the memory of all queries for as long as they are kept, and each
 * view's against the limit of one query. Readers share them and take no lock while they compute.
 */
final class RowCache implements AutoCloseable {
    private final Store store;
    private final Executor executor;
    private final QueryLimits limits;
    private final Map<String, Kept> byView = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final AtomicLong serials = new AtomicLong();

    /**
     * One computation of a view.
     *
     * @param serial tells these rows from any others
     * @param sources the version of what they were computed from
     * @param commit the last commit that they hold
     */
    record Kept(
            long serial,
            CachedQuery.Signature signature,
            List<Object> sources,
            long commit,
            Batch rows,
            QueryContext memory)
            implements AutoCloseable {
        @Override
        public void close() {
            memory.close();
        }
    }

    RowCache(Store store, Executor executor, QueryLimits limits) {
        this.store = store;
        this.executor = executor;
        this.limits = limits;
    }

    /** The rows that a read of the view gives, computed now if none are kept or they are out of date. */
    Batch rows(CachedQuery query) {
        return current(query).rows;
    }

    /** Runs a view's query. The caller keeps the result or closes it. */
    Kept compute(CachedQuery query) {
        List<Object> sources = versionOf(query);
        QueryContext memory = executor.newQuery(limits);
        BatchBuilder rows = new BatchBuilder(query.signature().types());
        Reservation held = new Reservation(memory);
        try (BatchCursor cursor = query.reader().open(query.plan())) {
            for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                rows.append(batch);
                held.resize(rows.bytes());
            }
        } catch (RuntimeException | Error e) {
            memory.close();
            throw e;
        }
        long commit = query.reader().committed().commit();
        return new Kept(serials.incrementAndGet(), query.signature(), sources, commit, rows.build(), memory);
    }

    /** Keeps rows in place of the view's earlier ones, unless those are newer or the view has changed meanwhile. */
    synchronized void keep(Kept fresh) {
        SavedView view = fresh.signature.view();
        Kept old = byView.get(view.name());
        boolean superseded =
                old != null && old.commit > fresh.commit && old.signature.view().equals(view);
        try (Snapshot now = store.snapshot()) {
            if (superseded || !view.equals(SavedView.find(now, view.name()))) {
                fresh.close();
                return;
            }
        }
        forget(view.name());
        byView.put(view.name(), fresh);
    }

    synchronized void forget(String name) {
        Kept old = byView.remove(name);
        if (old != null) {
            old.close();
        }
    }

    @Override
    public synchronized void close() {
        byView.values().forEach(Kept::close);
        byView.clear();
    }

    private Kept current(CachedQuery query) {
        Kept kept = find(query.view().name());
        if (kept != null
                && kept.signature.equals(query.signature())
                && (query.view().mode() == SavedView.Mode.CACHED || kept.sources.equals(versionOf(query)))) {
            return kept;
        }
        try {
            Kept fresh = compute(query);
            keep(fresh);
            return fresh;
        } catch (SqlException e) {
            throw e.within("view '" + query.view().name() + "'");
        }
    }

    private List<Object> versionOf(CachedQuery query) {
        return query.sources().version(inner -> current(inner).serial);
    }

    private synchronized @Nullable Kept find(String name) {
        return byView.get(name);
    }
}
