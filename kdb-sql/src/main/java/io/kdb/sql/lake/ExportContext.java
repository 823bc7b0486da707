package io.kdb.sql.lake;

import io.kdb.sql.constraint.TtlGate;
import io.kdb.sql.exec.Executor;
import io.kdb.sql.exec.QueryContext;
import io.kdb.sql.exec.QueryLimits;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.view.MaterializedViews;
import io.kdb.store.Store;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.io.Disk;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What the exports of all tables share. They run one query at a time, and take no thread of the query pool. */
final class ExportContext {
    /** A partition that has to be sorted, and is larger than this, is read more than once. */
    private static final QueryLimits LIMITS = new QueryLimits(
            Runtime.getRuntime().maxMemory() / 8, QueryLimits.defaults().maxGroups(), QueryLimits.NO_TIMEOUT);

    private final LakeOptions options;
    private final Store store;
    private final Disk disk;
    private final Executor executor;
    private final MaterializedViews views;
    private final TtlGate gate;
    private final Claim claim;
    private @Nullable QueryContext running;
    private boolean isCancelled;

    ExportContext(
            LakeOptions options, Store store, Disk disk, Executor executor, MaterializedViews views, TtlGate gate) {
        this.options = options;
        this.store = store;
        this.disk = disk;
        this.executor = executor;
        this.views = views;
        this.gate = gate;
        claim = new Claim(store, disk, options);
    }

    LakeOptions options() {
        return options;
    }

    Store store() {
        return store;
    }

    Disk disk() {
        return disk;
    }

    MaterializedViews views() {
        return views;
    }

    TtlGate gate() {
        return gate;
    }

    Claim claim() {
        return claim;
    }

    Instant now() {
        return store.clock().instant();
    }

    synchronized QueryContext newQuery() {
        QueryContext query = executor.newLoneQuery(LIMITS);
        running = query;
        if (isCancelled) {
            query.cancel();
        }
        return query;
    }

    BatchCursor run(Plan plan, QueryContext query) {
        return executor.run(plan, query);
    }

    /** Ends the query in hand, and all later ones, from any thread. */
    synchronized void cancel() {
        isCancelled = true;
        if (running != null) {
            running.cancel();
        }
    }

    synchronized boolean isCancelled() {
        return isCancelled;
    }
}
