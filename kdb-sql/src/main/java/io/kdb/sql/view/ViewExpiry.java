package io.kdb.sql.view;

import io.kdb.sql.constraint.TtlGate;
import io.kdb.sql.view.definition.ViewSchemas;
import io.kdb.sql.view.expiry.Retention;
import io.kdb.store.Store;
import io.kdb.store.Transaction;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.List;

/** Applies a view's own TTL. */
record ViewExpiry(Store store, MaterializedViews views, Refresher refresher, Freshness freshness, TtlGate gate) {
    /** Returns whether any partitions were due. */
    boolean expire(int viewId) {
        return hasExpiredRows(viewId)
                && hasPassedOnItsCommits(viewId)
                && refresher.exclusively(refresher.live(viewId), () -> {
                    views.change(viewId, this::dropExpired);
                    return true;
                });
    }

    private void dropExpired(Transaction transaction, Table view) {
        gate.horizon(view).ifPresent(horizon -> {
            Table noted = gate.pass(transaction, view, List.of(new TtlGate.Stretch(Long.MIN_VALUE, horizon)));
            refresher.refreshes.query(run -> Retention.expire(transaction, noted, horizon, run));
        });
    }

    private boolean hasExpiredRows(int id) {
        try (Snapshot snapshot = store.snapshot()) {
            Table view = snapshot.table(id);
            return view != null && gate.horizon(view).isPresent();
        }
    }

    /** A lake keeps a view's expiring rows, and the views on it what they sum up to, so those must not lack a commit. */
    private boolean hasPassedOnItsCommits(int id) {
        long commit;
        try (Snapshot snapshot = store.snapshot()) {
            if (!(snapshot.table(id) instanceof Table view)
                    || ViewSchemas.isScheduled(view)
                    || (snapshot.catalog().derivedFrom(id).isEmpty()
                            && !gate.hold().holds(view))) {
                return true;
            }
            commit = snapshot.commit();
        }
        return freshness.await(id, commit) == Freshness.Outcome.HOLDS;
    }
}
