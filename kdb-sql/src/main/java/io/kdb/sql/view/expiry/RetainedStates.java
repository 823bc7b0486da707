package io.kdb.sql.view.expiry;

import io.kdb.sql.plan.Plan;
import io.kdb.sql.view.definition.BucketQuery;
import io.kdb.sql.view.definition.ViewShape;
import io.kdb.sql.view.region.Extent;
import io.kdb.sql.view.region.Region;
import io.kdb.sql.view.retain.Retained;
import io.kdb.sql.view.retain.StateRows;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.PartitionInfo;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a view keeps of the rows that retention has taken from its table: their aggregates' states. Whenever a bucket is
 * computed again, they are merged with the states of the rows that remain, so dropping a partition changes no result.
 *
 * <p>They are one {@link Retained} table of {@link StateRows}.
 */
public record RetainedStates(@Nullable Table table, BucketQuery query) {
    public static RetainedStates of(Snapshot snapshot, Table view, BucketQuery query) {
        return new RetainedStates(
                Retained.of(snapshot, view).table(view.sources().getFirst(), 0), query);
    }

    /** The layout of a new table of them. */
    TableSchema schema(Table view) {
        ViewShape.Key key = query.shape().key();
        return query.stateRows()
                .schema(
                        key.canCluster() ? key.groupIndex() : TableSchema.NO_COLUMN,
                        view.schema().partitioning());
    }

    /** Where a view has rows, or these states or its table's rows could give it some. */
    public Extent extent(Table view, Table base) {
        return new Extent(
                view,
                table == null ? List.of(base) : List.of(base, table),
                query.shape().buckets());
    }

    public List<PartitionInfo> partitions(Region region) {
        return table == null ? List.of() : table.partitions(region.from(), region.to());
    }

    /** The start of a bucket within a region at which the retained buckets begin or end, if there is one. */
    public OptionalLong edgeIn(Region region) {
        List<PartitionInfo> partitions = partitions(region);
        if (partitions.isEmpty()) {
            return OptionalLong.empty();
        }
        if (partitions.getFirst().minTime() > region.from()) {
            return OptionalLong.of(partitions.getFirst().minTime());
        }
        long end = query.shape().buckets().next(partitions.getLast().maxTime());
        return end <= region.to() && end != Long.MAX_VALUE ? OptionalLong.of(end) : OptionalLong.empty();
    }

    /** Adds the states of a region. It stops reading once there are more than {@code limit}. */
    public void read(Region region, Function<Plan, BatchCursor> run, BatchBuilder into, int limit) {
        if (table == null || partitions(region).isEmpty()) {
            return;
        }
        StateRows layout = query.stateRows();
        layout.check(table.schema());
        try (BatchCursor rows =
                run.apply(region.rowsOf(table, query.shape().key().groupIndex()))) {
            for (Batch batch = rows.next(); batch != null && into.size() <= limit; batch = rows.next()) {
                into.append(layout.decode(batch));
            }
        }
    }
}
