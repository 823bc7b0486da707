package io.kdb.sql.view;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.time.Interval;
import io.kdb.sql.time.Nanos;
import io.kdb.store.Transaction;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.Vector;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.PartitionInfo;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a view keeps of the rows that retention has taken from its table: their aggregates' states. Whenever a bucket is
 * computed again, they are merged with the states of the rows that remain, so dropping a partition changes no result.
 *
 * <p>They are an unnamed table with the columns of {@link ViewQuery#stateTypes} and then the bucket's start. Unlike the
 * view's rows it is logged, and is written in the commit that drops the partitions, so no crash parts the two.
 */
record RetainedStates(@Nullable Table table, ViewQuery query) {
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
        return states -> transaction.append(id, encode(states));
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
        try (BatchCursor rows =
                run.apply(region.rowsOf(checked(table), query.shape().key().groupIndex()))) {
            for (Batch batch = rows.next(); batch != null && into.size() <= limit; batch = rows.next()) {
                into.append(decode(batch));
            }
        }
    }

    private int create(Transaction transaction, Table view) {
        List<ColumnSchema> columns = new ArrayList<>();
        storedTypes().forEach(type -> columns.add(new ColumnSchema(columns.size(), "state" + columns.size(), type)));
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
        if (!stored.schema().types().equals(storedTypes())) {
            throw new SqlException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "what the view keeps of dropped partitions was written by a release with other aggregates;"
                            + " REFRESH MATERIALIZED VIEW ... FULL forgets it");
        }
        return stored;
    }

    private List<DataType> storedTypes() {
        Stream<DataType> states = query.stateTypes().stream().map(type -> switch (type.kind()) {
            case DATE -> DataType.LONG;
            case INTERVAL, NULL -> DataType.STRING;
            default -> type;
        });
        return Stream.concat(states, Stream.of(DataType.TIMESTAMP)).toList();
    }

    private Batch encode(Batch states) {
        List<DataType> types = query.stateTypes();
        Vector[] columns = Arrays.copyOf(states.columns(), types.size() + 1);
        for (int i = 0; i < types.size(); i++) {
            if (types.get(i).equals(DataType.INTERVAL) || types.get(i).equals(DataType.NULL)) {
                columns[i] = map(columns[i], states.size(), RetainedStates::toText);
            }
        }
        int group = query.shape().timeGroup();
        long unit = types.get(group).equals(DataType.DATE) ? Nanos.DAY : 1;
        long[] buckets = states.column(group).longs(states.size()).values();
        columns[types.size()] = new LongVector(Arrays.stream(buckets, 0, states.size())
                .map(bucket -> Math.multiplyExact(bucket, unit))
                .toArray());
        return new Batch(states.size(), columns);
    }

    private Batch decode(Batch stored) {
        List<DataType> types = query.stateTypes();
        Vector[] columns = Arrays.copyOf(stored.columns(), types.size());
        for (int i = 0; i < types.size(); i++) {
            if (types.get(i).equals(DataType.INTERVAL) || types.get(i).equals(DataType.NULL)) {
                columns[i] = map(columns[i], stored.size(), RetainedStates::fromText);
            }
        }
        return new Batch(stored.size(), columns);
    }

    private static String toText(Object state) {
        if (state instanceof Interval(int months, int days, long nanos)) {
            return months + " " + days + " " + nanos;
        }
        throw new SqlException(
                SqlState.FEATURE_NOT_SUPPORTED, "one of its aggregates has a state that cannot be stored");
    }

    private static Interval fromText(Object text) {
        String[] fields = text.toString().split(" ", -1);
        return new Interval(Integer.parseInt(fields[0]), Integer.parseInt(fields[1]), Long.parseLong(fields[2]));
    }

    private static Vector map(Vector values, int size, UnaryOperator<Object> function) {
        @Nullable Object[] mapped = new Object[size];
        for (int row = 0; row < size; row++) {
            Object value = values.get(row);
            mapped[row] = value == null ? null : function.apply(value);
        }
        return new ObjectVector(mapped);
    }
}
