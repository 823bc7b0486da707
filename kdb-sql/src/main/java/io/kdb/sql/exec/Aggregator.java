package io.kdb.sql.exec;

import io.kdb.sql.aggregate.Accumulator;
import io.kdb.sql.aggregate.Grouping;
import io.kdb.sql.aggregate.Reusable;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.group.Grouper;
import io.kdb.sql.plan.AggregateCall;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.agrona.BitUtil;
import org.jspecify.annotations.Nullable;

/**
 * Groups its input and aggregates each group, for any {@link Plan.Aggregate.Step}.
 *
 * <p>Where the input is clustered by one of the keys, all groups are complete whenever that key changes. They are then
 * handed on in rounds of about a thousand, and each round works in the same arrays.
 */
final class Aggregator extends Operator {
    private static final int NOT_CLUSTERED = -1;

    /** With the groups of the batch that fills it, a round mostly fits arrays of 1,024. */
    private static final int GROUPS_IN_ROUND = 960;

    private final Plan.Aggregate plan;
    private final QueryContext context;
    private final Reservation memory;
    private final AtomicInteger usualGroups;
    private final Projection keys;
    private final int[] shownKeys;
    private final Grouper grouper;
    private final List<Feed> feeds = new ArrayList<>();
    private final List<Accumulator> accumulators = new ArrayList<>();
    private final VectorBuffer[] buffers;
    /** The input's column by which rounds end. */
    private final int cluster;
    /** The batch that begins the next round. */
    private @Nullable Batch waiting;

    private int capacity;
    private @Nullable List<FlatVector> results;
    private int groups;
    private int position;

    /** Aggregates each part on its own, and leaves out the keys that are not wanted. */
    static Parts each(Parts input, Plan.Aggregate plan, Set<Variable> wanted, QueryContext context) {
        List<Variable> outputs = new ArrayList<>(plan.outputs());
        List<Variable> keys = Assignment.targets(plan.keys());
        outputs.subList(0, keys.size()).retainAll(wanted);
        int[] shownKeys =
                keys.stream().filter(wanted::contains).mapToInt(keys::indexOf).toArray();
        AtomicInteger usualGroups = new AtomicInteger();
        return input.map(
                outputs, cursor -> new Aggregator(cursor, input.layout(), plan, shownKeys, usualGroups, context));
    }

    /** @param usualGroups shared by the parts of a step, so that each starts at the size that the last one reached */
    private Aggregator(
            BatchCursor input,
            List<Variable> layout,
            Plan.Aggregate plan,
            int[] shownKeys,
            AtomicInteger usualGroups,
            QueryContext context) {
        super(input);
        this.plan = plan;
        this.context = context;
        this.shownKeys = shownKeys;
        this.usualGroups = usualGroups;
        memory = new Reservation(context);
        keys = new Projection(Assignment.values(plan.keys()), layout);
        grouper = new Grouper(Exprs.types(Assignment.targets(plan.keys())), usualGroups.get());
        buffers = VectorBuffer.forColumns(plan.outputs().size() - plan.keys().size() + shownKeys.length);
        Map<Expr, List<Feed.Target>> byFilter = new LinkedHashMap<>();
        boolean merging = plan.step().readsStates();
        for (AggregateCall call : plan.calls()) {
            accumulators.add(call.aggregation().accumulators().get());
            byFilter.computeIfAbsent(merging ? Literal.TRUE : call.filter(), _ -> new ArrayList<>())
                    .add(new Feed.Target(accumulators.getLast(), merging ? call.state() : call.arguments(), merging));
        }
        byFilter.forEach((filter, targets) -> feeds.add(new Feed(filter, targets, layout)));
        cluster = accumulators.stream().allMatch(Reusable.class::isInstance) ? clusterOf(layout) : NOT_CLUSTERED;
    }

    private int clusterOf(List<Variable> layout) {
        for (Assignment key : plan.keys()) {
            int column = layout.indexOf(key.value());
            if (column >= 0 && input.isClusteredBy(column)) {
                return column;
            }
        }
        return NOT_CLUSTERED;
    }

    @Override
    public @Nullable Batch next() {
        if (results == null || (position == groups && waiting != null)) {
            results = aggregate();
        }
        context.checkCancelled();
        int count = Math.min(Batch.MAX_ROWS, groups - position);
        if (count == 0) {
            return null;
        }
        int keyCount = shownKeys.length;
        Vector[] columns = new Vector[buffers.length];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = i < keyCount
                    ? grouper.keys(shownKeys[i], position, count, buffers[i])
                    : nextOf(results.get(i - keyCount), count, buffers[i]);
        }
        position += count;
        return new Batch(count, columns);
    }

    private Vector nextOf(FlatVector result, int count, VectorBuffer buffer) {
        return count == groups ? result : result.slice(position, count, buffer);
    }

    private List<FlatVector> aggregate() {
        if (results == null) {
            grow(Math.max(1, usualGroups.get()));
        } else {
            grouper.clear();
            accumulators.forEach(accumulator -> ((Reusable) accumulator).clear(groups));
        }
        waiting = readRound(waiting == null ? input.next() : waiting);
        if (waiting == null) {
            input.close();
        }
        position = 0;
        groups = plan.keys().isEmpty() ? 1 : grouper.size();
        if (results == null) {
            usualGroups.set(groups + groups / 8);
        }
        List<FlatVector> columns = new ArrayList<>();
        for (Accumulator accumulator : accumulators) {
            columns.addAll(
                    plan.step().writesStates() ? accumulator.lastState(groups) : List.of(accumulator.result(groups)));
        }
        return columns;
    }

    /** Returns the batch that begins the next round, or {@code null} at the end of the input. */
    private @Nullable Batch readRound(@Nullable Batch first) {
        Batch batch = first;
        while (batch != null) {
            add(batch);
            boolean isFull = cluster != NOT_CLUSTERED && grouper.size() >= GROUPS_IN_ROUND;
            Object lastKey = isFull ? batch.column(cluster).get(batch.size() - 1) : null;
            batch = input.next();
            if (isFull
                    && batch != null
                    && !Objects.equals(lastKey, batch.column(cluster).get(0))) {
                break;
            }
        }
        feeds.forEach(plan.step().writesStates() ? Feed::flush : Feed::finish);
        return batch;
    }

    private void add(Batch batch) {
        Grouping grouping = grouper.group(keys.evaluate(batch), batch.size());
        context.checkGroups(grouper.size());
        if (grouper.size() > capacity) {
            grow(BitUtil.findNextPositivePowerOfTwo(grouper.size()));
        }
        for (Feed feed : feeds) {
            feed.accept(batch, grouping);
        }
        memory.resize(bytes());
    }

    private void grow(int newCapacity) {
        // The states are counted once they have grown, which for thousands of aggregates is too late.
        context.allowance().requireRoom((long) Long.BYTES * accumulators.size() * (newCapacity - capacity));
        capacity = newCapacity;
        accumulators.forEach(accumulator -> accumulator.resize(newCapacity));
    }

    private long bytes() {
        long bytes = grouper.bytes();
        for (Accumulator accumulator : accumulators) {
            bytes += accumulator.bytes();
        }
        return bytes;
    }

    @Override
    public void close() {
        memory.close();
        super.close();
    }
}
