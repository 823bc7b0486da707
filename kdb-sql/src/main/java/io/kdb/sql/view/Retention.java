package io.kdb.sql.view;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.plan.Plan;
import io.kdb.store.Transaction;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.table.PartitionInfo;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Takes rows out of tables by the partition, and sees to it that their materialized views stay as they are. */
public final class Retention {
    /** The partitions that start in {@code [firstStart, lastStart]}. */
    public record Range(long firstStart, long lastStart) {}

    private Retention() {}

    /** Drops partitions of a table. In the same transaction each of its views keeps what it needs of their rows. */
    public static void dropPartitions(
            Transaction transaction, Table table, List<Range> ranges, Function<Plan, BatchCursor> run) {
        for (Table view : ViewSchemas.viewsOf(transaction.snapshot(), table)) {
            try {
                retain(transaction, table, view, ranges, run);
            } catch (SqlException e) {
                throw e.within(
                        "materialized view '" + view.schema().name() + "' cannot keep its summary of those rows");
            }
        }
        ranges.forEach(range -> transaction.dropPartitions(table.id(), range.firstStart(), range.lastStart()));
    }

    /** Empties a table and its views. */
    public static void truncate(Transaction transaction, Table table) {
        ViewSchemas.downstreamOf(transaction.snapshot(), table).forEach(view -> forgetOwn(transaction, view));
        transaction.truncate(table.id());
    }

    /** Makes a view's rows follow from those that its table has now, and from nothing else. */
    static void forget(Transaction transaction, Table view) {
        forgetOwn(transaction, view);
        forgettingWith(transaction.snapshot(), view).forEach(other -> forgetOwn(transaction, other));
    }

    /** The views that must forget when this one does: the rows that its TTL dropped may come back, and count twice. */
    static List<Table> forgettingWith(Snapshot snapshot, Table view) {
        return ViewSchemas.horizon(view) == Long.MIN_VALUE ? List.of() : ViewSchemas.downstreamOf(snapshot, view);
    }

    private static void forgetOwn(Transaction transaction, Table view) {
        transaction.alterTable(view.id(), ViewSchemas.withHorizon(RetainedStates.drop(transaction, view), null));
    }

    /** Drops a view's partitions before a time, and keeps later refreshes from bringing any of their rows back. */
    static void expire(Transaction transaction, Table view, long horizon, Function<Plan, BatchCursor> run) {
        Table retained = RetainedStates.tableOf(transaction.snapshot(), view);
        if (retained != null) {
            transaction.dropPartitions(retained.id(), Long.MIN_VALUE, horizon - 1);
            BucketQuery query = BucketQuery.bind(ViewSchemas.definition(view), transaction.snapshot());
            if (query.windows() instanceof MovingWindows windows) {
                try (BatchCursor needed = run.apply(ExpiredLookBack.rows(retained, query, windows, horizon))) {
                    for (Batch batch = needed.next(); batch != null; batch = needed.next()) {
                        transaction.append(retained.id(), batch);
                    }
                }
            }
        }
        dropPartitions(transaction, view, List.of(new Range(ViewSchemas.horizon(view), horizon - 1)), run);
        long latest = Math.max(horizon, ViewSchemas.horizon(view));
        transaction.alterTable(view.id(), ViewSchemas.withHorizon(view.schema(), latest));
    }

    /** Keeps all that a view's future refreshes need of the rows in some partitions. */
    private static void retain(
            Transaction transaction, Table table, Table view, List<Range> ranges, Function<Plan, BatchCursor> run) {
        if (ViewSchemas.isGeneral(view)) {
            throw new SqlException(SqlState.FEATURE_NOT_SUPPORTED, "its query is not over the buckets of one table");
        }
        Snapshot snapshot = transaction.snapshot();
        BucketQuery query = BucketQuery.bind(ViewSchemas.definition(view), snapshot);
        RetainedStates retained = new RetainedStates(RetainedStates.tableOf(snapshot, view), query);
        Consumer<Batch> states = retained.writer(transaction, view);
        Extent extent = retained.extent(view, table);
        // Windows look back past the horizon of the view's own TTL.
        long firstBucket = query.windows() == null ? ViewSchemas.firstBucket(view, query) : Long.MIN_VALUE;
        for (PartitionInfo partition : table.partitions(firstBucket, Long.MAX_VALUE)) {
            long start = partition.start();
            if (ranges.stream().anyMatch(range -> range.firstStart() <= start && start <= range.lastStart())) {
                Region times = new Region(Math.max(partition.minTime(), firstBucket), partition.maxTime(), null);
                inParts(times, extent, part -> run.apply(query.states(table, part)), states);
            }
        }
    }

    /** Passes on the states of a region, and halves it while its groups are too many for one query. */
    private static void inParts(
            Region region, Extent extent, Function<Region, BatchCursor> compute, Consumer<Batch> states) {
        boolean hasPassedAny = false;
        try (BatchCursor cursor = compute.apply(region)) {
            for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                hasPassedAny = true;
                states.accept(batch);
            }
        } catch (SqlException e) {
            List<Region> halves = extent.halves(region);
            // The halves would give again the states that have been passed on, and their rows would count twice.
            if (hasPassedAny || halves.size() == 1 || !RefreshJob.isOverLimit(e)) {
                throw e;
            }
            halves.forEach(half -> inParts(half, extent, compute, states));
        }
    }
}
