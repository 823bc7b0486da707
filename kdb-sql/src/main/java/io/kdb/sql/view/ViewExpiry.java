package io.kdb.sql.view;

import io.kdb.sql.constraint.Ttl;
import io.kdb.sql.constraint.TtlClock;
import io.kdb.store.Store;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;

/** Applies a view's own TTL. */
record ViewExpiry(Store store, MaterializedViews views, Refresher refresher, Freshness freshness, TtlClock clock) {
    /** Returns whether any partitions were dropped. */
    boolean expire(int viewId) {
        return hasExpiredRows(viewId)
                && hasPassedOnItsCommits(viewId)
                && refresher.exclusively(refresher.live(viewId), () -> {
                    views.change(
                            viewId,
                            (transaction, view) -> Ttl.horizon(view, clock.instant())
                                    .ifPresent(horizon -> refresher.refreshes.query(
                                            run -> Retention.expire(transaction, view, horizon, run))));
                    return true;
                });
    }

    private boolean hasExpiredRows(int id) {
        try (Snapshot snapshot = store.snapshot()) {
            Table view = snapshot.table(id);
            return view != null && Ttl.horizon(view, clock.instant()).isPresent();
        }
    }

    /** The views on a view keep what its expiring rows sum up to, so those rows must not lack a commit. */
    private boolean hasPassedOnItsCommits(int id) {
        long commit;
        try (Snapshot snapshot = store.snapshot()) {
            if (snapshot.catalog().derivedFrom(id).isEmpty()
                    || (snapshot.table(id) instanceof Table view && ViewSchemas.isScheduled(view))) {
                return true;
            }
            commit = snapshot.commit();
        }
        return freshness.await(id, commit) == Freshness.Outcome.HOLDS;
    }
}
