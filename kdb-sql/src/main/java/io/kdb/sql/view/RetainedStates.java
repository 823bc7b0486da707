package io.kdb.sql.view;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.plan.Plan;
import io.kdb.store.Transaction;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.PartitionInfo;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a view keeps of the rows that retention has taken from its table: their aggregates' states. Whenever a bucket is
 * computed again, they are merged with the states of the rows that remain, so dropping a partition changes no result.
 *
 * <p>They are an unnamed table of {@link StateRows}. Unlike the
 * view's rows it is logged, and is written in the commit that drops the partitions, so no crash parts the two.
 */
record RetainedStates(@Nullable Table table, BucketQuery query) {
    private static final String TABLE_ID = "retained_states";

    /** The table of a view's retained states. There is none until the first partition is dropped. */
    static @Nullable Table tableOf(Snapshot snapshot, Table view) {
        String id = view.schema().attributes().get(TABLE_ID);
        return id == null ? null : snapshot.table(Integer.parseInt(id));
    }

    /** Drops a view's retained states, and returns its schema without them. */
    static TableSchema drop(Transaction transaction, Table view) {
        Table table = tableOf(transaction.snapshot(), view);
        if (table != null) {
            transaction.dropTable(table.id());
        }
        return view.schema().withAttribute(TABLE_ID, null);
    }

    /** Where a transaction adds batches of states for a view. */
    Consumer<Batch> writer(Transaction transaction, Table view) {
        int id = table == null ? create(transaction, view) : checked(table).id();
        StateRows layout = new StateRows(query);
        return states -> layout.encode(states, rows -> transaction.append(id, rows));
    }

    /** Where a view has rows, or these states or its table's rows could give it some. */
    Extent extent(Table view, Table base) {
        return new Extent(
                view,
                table == null ? List.of(base) : List.of(base, table),
                query.shape().buckets());
    }

    List<PartitionInfo> partitions(Region region) {
        return table == null ? List.of() : table.partitions(region.from(), region.to());
    }

    /** The start of a bucket within a region at which the retained buckets begin or end, if there is one. */
    OptionalLong edgeIn(Region region) {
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
    void read(Region region, Function<Plan, BatchCursor> run, BatchBuilder into, int limit) {
        if (table == null || partitions(region).isEmpty()) {
            return;
        }
        StateRows layout = new StateRows(query);
        try (BatchCursor rows =
                run.apply(region.rowsOf(checked(table), query.shape().key().groupIndex()))) {
            for (Batch batch = rows.next(); batch != null && into.size() <= limit; batch = rows.next()) {
                into.append(layout.decode(batch));
            }
        }
    }

    private int create(Transaction transaction, Table view) {
        List<ColumnSchema> columns = new ArrayList<>();
        StateRows.storedTypes(query)
                .forEach(type -> columns.add(new ColumnSchema(columns.size(), "state" + columns.size(), type)));
        ViewShape.Key key = query.shape().key();
        int id = transaction.createTable(new TableSchema(
                TableSchema.UNNAMED,
                columns,
                columns.size() - 1,
                key.canCluster() ? key.groupIndex() : TableSchema.NO_COLUMN,
                view.schema().partitioning(),
                Map.of()));
        transaction.alterTable(view.id(), view.schema().withAttribute(TABLE_ID, Integer.toString(id)));
        return id;
    }

    private Table checked(Table stored) {
        if (!stored.schema().types().equals(StateRows.storedTypes(query))) {
            throw new SqlException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "what the view keeps of dropped partitions was written by a release with other aggregates;"
                            + " REFRESH MATERIALIZED VIEW ... FULL forgets it");
        }
        return stored;
    }
}
