package io.kdb.sql.view;

import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.print.Printer;
import io.kdb.sql.syntax.Schedule;
import io.kdb.sql.syntax.ViewStatement.CreateMaterializedView;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.view.definition.ViewChain;
import io.kdb.sql.view.definition.ViewSchemas;
import io.kdb.sql.view.retain.Retained;
import io.kdb.sql.view.schedule.LastRefresh;
import io.kdb.sql.view.schedule.ScheduleStatus;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.DataType;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The columns of {@code materialized_views()}: QuestDB's, then KDB's own. */
final class ViewListing {
    private record Column(String name, DataType type, Function<ViewStatus, @Nullable Object> value) {}

    private static final List<Column> COLUMNS = List.of(
            new Column("view_name", DataType.STRING, ViewStatus::name),
            new Column("refresh_type", DataType.STRING, ViewStatus::refreshType),
            new Column("base_table_name", DataType.STRING, ViewStatus::baseName),
            new Column("last_refresh_start_timestamp", DataType.TIMESTAMP, view -> nanos(view.lastRefreshStart())),
            new Column("last_refresh_finish_timestamp", DataType.TIMESTAMP, view -> nanos(view.lastRefreshFinish())),
            new Column("view_sql", DataType.STRING, ViewStatus::query),
            new Column("view_table_dir_name", DataType.STRING, ViewStatus::name),
            new Column("invalidation_reason", DataType.STRING, ViewStatus::invalidationReason),
            new Column("view_status", DataType.STRING, ViewListing::word),
            new Column("refresh_period_hi", DataType.TIMESTAMP, _ -> null),
            new Column("refresh_base_table_txn", DataType.LONG, ViewStatus::refreshedCommit),
            new Column("base_table_txn", DataType.LONG, ViewStatus::baseCommit),
            new Column("rows", DataType.LONG, ViewStatus::rows),
            new Column("disk_bytes", DataType.LONG, ViewStatus::diskBytes),
            new Column("last_refresh_took_ms", DataType.DOUBLE, view -> millis(view.lastRefreshTook())),
            new Column("refreshes", DataType.LONG, ViewStatus::refreshes),
            new Column("pending_ranges", DataType.LONG, view ->
                    (long) view.backlog().ranges()),
            new Column("pending_partitions", DataType.LONG, view ->
                    (long) view.backlog().partitions()),
            new Column(
                    "full_refresh_pending",
                    DataType.BOOLEAN,
                    view -> view.backlog().everything() ? 1L : 0L),
            new Column("lag_ms", DataType.LONG, view -> view.backlog().lag().toMillis()),
            new Column("retained_states", DataType.LONG, ViewStatus::retainedStates),
            new Column("expired_before", DataType.TIMESTAMP, ViewStatus::expiredBefore),
            new Column("rows_left_out", DataType.LONG, ViewStatus::rowsLeftOut));

    private ViewListing() {}

    static ViewStatus status(
            Snapshot snapshot,
            Table view,
            LiveView live,
            Freshness freshness,
            @Nullable ScheduleStatus schedule,
            Instant now) {
        List<Table> sources = ViewSchemas.sources(snapshot, view);
        CreateMaterializedView definition = ViewSchemas.definition(view);
        long lastCommit = ViewSchemas.lastSourceCommit(snapshot, view);
        LiveView.Success success = schedule == null ? live.success() : success(schedule);
        ViewChain chain = ViewChain.of(snapshot.catalog(), view);
        long held =
                chain.isBehind() ? Math.min(lastCommit - 1, snapshot.catalog().heldBy(view)) : lastCommit;
        if (schedule != null && ViewSchemas.isComplete(view) && !sources.isEmpty()) {
            held = Math.min(lastCommit, schedule.last().commit());
        }
        Retained retained = Retained.of(snapshot, view);
        long horizon = ViewSchemas.horizon(view);
        return new ViewStatus(
                view.schema().name(),
                refreshType(definition.options().schedule()),
                sources.isEmpty() ? null : sources.getFirst().schema().name(),
                Printer.print(definition.query()),
                success == null ? null : success.start(),
                success == null ? null : success.finish(),
                success == null ? null : Duration.ofNanos(success.tookNanos()),
                schedule == null ? freshness.invalidity(chain) : schedule.error(),
                ViewSchemas.isStopped(view),
                held,
                lastCommit,
                view.rowCount(),
                view.diskBytes() + retained.diskBytes(),
                success == null ? 0 : success.count(),
                schedule == null ? live.rowsRead() : schedule.rowsRead(),
                Backlog.of(chain.links(), snapshot, now),
                retained.rowCount(),
                horizon == Long.MIN_VALUE ? null : horizon,
                live.leftOut());
    }

    static Plan plan(List<ViewStatus> views) {
        List<Variable> outputs = COLUMNS.stream()
                .map(column -> new Variable(column.name(), column.type()))
                .toList();
        BatchBuilder rows = new BatchBuilder(Exprs.types(outputs));
        for (ViewStatus view : views) {
            rows.appendRow(
                    COLUMNS.stream().map(column -> column.value().apply(view)).toArray());
        }
        return new Plan.Rows("materialized_views()", outputs, rows.build()::cursor);
    }

    private static LiveView.@Nullable Success success(ScheduleStatus schedule) {
        LastRefresh last = schedule.last();
        return last.hasHappened()
                ? new LiveView.Success(
                        Nanos.toInstant(last.startNanos()),
                        Nanos.toInstant(last.finishNanos()),
                        last.tookNanos(),
                        schedule.successes())
                : null;
    }

    private static String refreshType(@Nullable Schedule schedule) {
        if (schedule == null) {
            return "immediate";
        }
        return schedule.timing() instanceof Schedule.Manual ? "manual" : "timer";
    }

    private static String word(ViewStatus view) {
        if (view.isStopped()) {
            return "stopped";
        }
        return view.invalidationReason() == null ? "valid" : "invalid";
    }

    private static @Nullable Long nanos(@Nullable Instant instant) {
        return instant == null ? null : ChronoUnit.NANOS.between(Instant.EPOCH, instant);
    }

    private static @Nullable Double millis(@Nullable Duration duration) {
        return duration == null ? null : Math.round(duration.toNanos() / 1e3) / 1e3;
    }
}
