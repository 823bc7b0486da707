package io.kdb.sql.view;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.exec.QueryContext;
import io.kdb.sql.syntax.ViewStatement.Action;
import io.kdb.sql.syntax.ViewStatement.ControlView;
import io.kdb.sql.view.definition.ViewChain;
import io.kdb.sql.view.definition.ViewSchemas;
import io.kdb.store.Store;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.time.Duration;

/** The SYSTEM statements. None of them loses a pending change, so their order is free. */
final class ViewControl {
    private static final Duration CANCEL_CHECK = Duration.ofMillis(50);

    private final Store store;
    private final MaterializedViews views;
    private final Refresher refresher;
    private final Freshness freshness;

    ViewControl(Store store, MaterializedViews views, Refresher refresher, Freshness freshness) {
        this.store = store;
        this.views = views;
        this.refresher = refresher;
        this.freshness = freshness;
    }

    String run(ControlView statement, QueryContext context) {
        Table table;
        long commit;
        try (Snapshot snapshot = store.snapshot()) {
            table = ViewSchemas.find(snapshot, statement.view().text(), true);
            commit = snapshot.commit();
        }
        LiveView view = refresher.live(table.id());
        if (ViewSchemas.isScheduled(table)) {
            Action action = statement.action();
            if (action == Action.STOP || action == Action.START) {
                setStopped(view, action == Action.STOP);
            }
            return ViewSchemas.named(table.schema().name()) + " "
                    + views.scheduled().control(table.id(), action, context);
        }
        String outcome = switch (statement.action()) {
            case STOP -> stop(view, context);
            case START -> {
                setStopped(view, false);
                yield "started";
            }
            case REFRESH -> refresh(view, context);
            case CANCEL -> view.cancelRunning() ? "had its refresh cancelled" : "has no refresh running";
            case WAIT -> await(view, commit, context);
        };
        return ViewSchemas.named(table.schema().name()) + " " + outcome;
    }

    /** Returns only when no refresh is left that could still write. */
    private String stop(LiveView view, QueryContext context) {
        setStopped(view, true);
        do {
            context.checkCancelled();
            view.cancelRunning();
        } while (!view.lockSoon());
        refresher.handBack(view);
        return "stopped";
    }

    private void setStopped(LiveView view, boolean stopped) {
        views.change(view.id, (transaction, table) -> {
            if (ViewSchemas.isStopped(table) != stopped) {
                transaction.alterTable(table.id(), ViewSchemas.withStopped(table.schema(), stopped));
            }
        });
    }

    private String refresh(LiveView view, QueryContext context) {
        return refresher.exclusively(
                view,
                () -> refresher.withJob(view, context, job -> {
                    job.applyPending(Long.MAX_VALUE);
                    return "refreshed: " + job.written() + " row(s) changed";
                }));
    }

    private String await(LiveView view, long commit, QueryContext context) {
        while (true) {
            Freshness.Outcome outcome = freshness.await(view.id, commit, CANCEL_CHECK);
            context.checkCancelled();
            try (Snapshot snapshot = store.snapshot()) {
                Table table = snapshot.table(view.id);
                if (table == null) {
                    throw new SqlException(SqlState.UNDEFINED_TABLE, "the materialized view has been dropped");
                }
                if (ViewChain.of(snapshot.catalog(), table).holds(commit)) {
                    return "is up to date";
                }
                if (outcome == Freshness.Outcome.STALLED
                        && freshness.notice(snapshot, table, commit) instanceof String why) {
                    throw new SqlException(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "the wait would not end: " + why);
                }
            }
        }
    }
}
