package io.kdb.sql.session;

import io.kdb.sql.plan.Plan;
import io.kdb.sql.view.MaterializedViews;
import io.kdb.sql.view.schedule.LastRefresh;
import io.kdb.sql.view.schedule.Outcome;
import io.kdb.sql.view.schedule.ScheduleStatus;
import io.kdb.store.column.DataType;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.Locale;

/** {@code view_refreshes()}: a row for each view that has a schedule. */
final class RefreshList {
    private RefreshList() {}

    static Plan plan(MaterializedViews views, Snapshot snapshot) {
        return new Listing()
                .column("view_name", DataType.STRING)
                .column("schedule", DataType.STRING)
                .column("status", DataType.STRING)
                .column("last_success_time", DataType.TIMESTAMP)
                .column("last_success_duration_ms", DataType.DOUBLE)
                .column("last_refresh_time", DataType.TIMESTAMP)
                .column("next_refresh_time", DataType.TIMESTAMP)
                .column("retry", DataType.LONG)
                .column("exception", DataType.STRING)
                .column("waiting_for", DataType.STRING)
                .column("read_rows", DataType.LONG)
                .column("written_rows", DataType.LONG)
                .plan("view_refreshes()", rows -> {
                    for (Table view : snapshot.tables()) {
                        if (views.scheduled().status(view) instanceof ScheduleStatus status) {
                            add(rows, view, status);
                        }
                    }
                });
    }

    private static void add(Listing rows, Table view, ScheduleStatus status) {
        LastRefresh last = status.last();
        Outcome outcome = status.outcome();
        rows.row(
                view.schema().name(),
                MaterializedViews.refreshPolicy(view),
                status.state().name().toLowerCase(Locale.ROOT),
                last.hasHappened() ? last.startNanos() : null,
                last.hasHappened() ? Math.round(last.tookNanos() / 1e3) / 1e3 : null,
                status.lastAttempt(),
                status.next(),
                (long) status.failures(),
                status.error(),
                status.waitingFor(),
                outcome == null ? null : outcome.rowsRead(),
                outcome == null ? null : outcome.written());
    }
}
