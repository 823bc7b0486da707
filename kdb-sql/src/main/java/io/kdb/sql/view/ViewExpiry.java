package io.kdb.sql.view;

import io.kdb.sql.constraint.TtlGate;
import io.kdb.sql.view.definition.ViewChain;
import io.kdb.sql.view.definition.ViewSchemas;
import io.kdb.sql.view.expiry.Retention;
import io.kdb.store.Store;
import io.kdb.store.Transaction;
import io.kdb.store.table.Catalog;
import io.kdb.store.table.Change;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Applies a view's own TTL. */
record ViewExpiry(Store store, MaterializedViews views, Refresher refresher, Freshness freshness, TtlGate gate) {
    /** Returns whether any partitions were due. */
    boolean expire(int viewId) {
        return hasCaughtUpToExpire(viewId) && dueView(viewId) instanceof Table view && drop(view);
    }

    /** For a view that its schedule has just brought up to date. Under a steady feed it is never more so. */
    void expireRefreshed(int viewId) {
        if (dueView(viewId) instanceof Table view) {
            drop(view);
        }
    }

    /** A scheduled refresh may take any time, so nothing waits for one. The TTL is applied after it. */
    private boolean drop(Table view) {
        LiveView live = refresher.live(view.id());
        if (!ViewSchemas.isScheduled(view)) {
            live.lock.lock();
        } else if (!live.lockSoon()) {
            return false;
        }
        try {
            views.change(view.id(), this::dropExpired);
            return true;
        } finally {
            refresher.handBack(live);
        }
    }

    private void dropExpired(Transaction transaction, Table view) {
        horizon(view, transaction.snapshot()).ifPresent(horizon -> {
            Table noted = gate.pass(transaction, view, List.of(new TtlGate.Stretch(Long.MIN_VALUE, horizon)));
            refresher.refreshes.query(run -> Retention.expire(transaction, noted, horizon, run));
        });
    }

    /** The view, if it has expired rows. */
    private @Nullable Table dueView(int id) {
        try (Snapshot snapshot = store.snapshot()) {
            Table view = snapshot.table(id);
            return view != null && horizon(view, snapshot).isPresent() ? view : null;
        }
    }

    private OptionalLong horizon(Table view, Snapshot snapshot) {
        OptionalLong horizon = gate.horizon(view);
        return horizon.isPresent() && awaitsRebuild(view, snapshot.catalog()) ? OptionalLong.empty() : horizon;
    }

    /**
     * Whether its rows may stem from before a TRUNCATE or a replacement. Were those to expire, the views on it would keep
     * them for ever, and their times would shut out the new rows.
     */
    private static boolean awaitsRebuild(Table view, Catalog catalog) {
        List<Table> links = ViewChain.of(catalog, view).links();
        return links.stream().flatMap(link -> link.pending().stream()).anyMatch(Change::isEverything)
                || links.stream()
                        .flatMap(link -> link.sources().stream())
                        .distinct()
                        .map(catalog::require)
                        .anyMatch(source -> ViewSchemas.isScheduled(source) && awaitsRebuild(source, catalog));
    }

    /**
     * Whether a view has expired rows and may drop them. A lake keeps those, and the views on it what they sum up to, so they
     * must not lack a commit. Catching up also ends a rebuild that is pending, such as what a FULL refresh leaves.
     */
    private boolean hasCaughtUpToExpire(int id) {
        long commit;
        try (Snapshot snapshot = store.snapshot()) {
            if (!(snapshot.table(id) instanceof Table view)
                    || gate.horizon(view).isEmpty()) {
                return false;
            }
            boolean hasReaders = !snapshot.catalog().derivedFrom(id).isEmpty();
            if (ViewSchemas.isScheduled(view)) {
                // A lake takes such a view as its last refresh left it.
                return !hasReaders || !ViewChain.of(snapshot.catalog(), view).isBehind();
            }
            if (!hasReaders && !gate.hold().holds(view) && !awaitsRebuild(view, snapshot.catalog())) {
                return true;
            }
            commit = snapshot.commit();
        }
        return freshness.await(id, commit) == Freshness.Outcome.HOLDS;
    }
}
