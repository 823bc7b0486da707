package io.kdb.sql.view.refresh;

import io.kdb.sql.exec.QueryContext;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.view.carry.Carry;
import io.kdb.sql.view.carry.Memory;
import io.kdb.sql.view.carry.Narrowing;
import io.kdb.sql.view.definition.GeneralQuery;
import io.kdb.sql.view.definition.GeneralQuery.Order;
import io.kdb.sql.view.definition.ViewSchemas;
import io.kdb.sql.view.region.Extent;
import io.kdb.sql.view.region.Region;
import io.kdb.store.Transaction;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Vector;
import io.kdb.store.table.Change;
import io.kdb.store.table.Position;
import io.kdb.store.table.Table;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A refresh that runs the view's whole query under a condition for each stale region. */
public final class GeneralRefresh extends Refresh {
    private static final int FEW_REGIONS = 4;

    private final GeneralQuery query;
    private final Memory memory;
    private final QueryContext context;
    private @Nullable Carry carry;

    public GeneralRefresh(
            Transaction transaction,
            Table view,
            GeneralQuery query,
            Memory memory,
            Function<Plan, BatchCursor> run,
            QueryContext context) {
        super(
                transaction,
                view,
                run,
                new ViewWriter(transaction, view, query.identity(), query.order() != Order.LOOSE));
        this.query = query;
        this.memory = memory;
        this.context = context;
    }

    @Override
    public Buckets buckets() {
        return carry().cuts();
    }

    @Override
    public Extent extent() {
        return query.extent(view, buckets());
    }

    @Override
    public List<Region> dirtyRegions() {
        return carry().dirtyRegions(Long.MAX_VALUE);
    }

    @Override
    boolean apply(List<Change> changes, long maxRows) {
        if (!carry().takeInChanges(maxRows)) {
            return false;
        }
        List<Region> regions = carry().dirtyRegions(maxRows).stream()
                .map(this::unexpired)
                .filter(region -> !region.isEmpty())
                .toList();
        Map<Region, Narrowing.Rows> plans = plansFor(regions, changes);
        if (regions.size() > FEW_REGIONS) {
            // If every region reads a whole table, or all the time before it, one query for them all reads less.
            Map<Region, Narrowing.Rows> asOne = plansFor(List.of(Region.hull(regions)), changes);
            plans = cost(asOne) < cost(plans) ? asOne : plans;
        }
        if (cost(plans) > maxRows) {
            return false;
        }
        plans.forEach((region, rows) -> replace(region, rows.plan()));
        return true;
    }

    @Override
    public void recompute(Region wanted) {
        Region region = unexpired(wanted);
        if (!region.isEmpty()) {
            replace(region, carry().rows(region).plan());
        }
    }

    @Override
    void computeAnew(Region region, Consumer<BatchCursor> rows) {
        // What the view remembers includes the dropped rows.
        Carry present = query.retains() ? new Carry(query.forgetting(), view, new Memory(), run, context) : carry();
        rows.accept(compute(present.rows(region).plan()));
    }

    @Override
    void forgetStates() {
        memory.clear();
        carry = null;
    }

    @Override
    public void caughtUpTo(Position position) {
        super.caughtUpTo(position);
        memory.caughtUpTo(position.serial());
    }

    private Carry carry() {
        if (carry == null) {
            carry = new Carry(query, view, memory, run, context);
        }
        return carry;
    }

    private void replace(Region region, Plan rows) {
        int key = view.schema().keyColumn();
        Batch stored = stored(region, key, MAX_COMPARED_ROWS);
        if (stored.size() <= MAX_COMPARED_ROWS) {
            writer.write(stored, compute(rows));
            return;
        }
        OptionalLong middle = extent().middle(region, view.partitions(region.from(), region.to()));
        if (middle.isPresent()) {
            recomputeAround(region, middle.getAsLong());
        } else {
            writer.delete(run.apply(region.rowsOf(view, key)));
            writer.add(compute(rows));
        }
    }

    private BatchCursor compute(Plan rows) {
        BatchCursor cursor = run.apply(rows);
        return query.order() == Order.BY_PLACE ? new PlacedRows(cursor) : cursor;
    }

    private Region unexpired(Region region) {
        return region.between(ViewSchemas.horizon(view), Long.MAX_VALUE);
    }

    private Map<Region, Narrowing.Rows> plansFor(List<Region> regions, List<Change> changes) {
        Map<Region, Narrowing.Rows> plans = new LinkedHashMap<>();
        for (Region region : regions) {
            plans.put(
                    region,
                    query.newestRows(region, view, changes) instanceof Plan newest
                            ? new Narrowing.Rows(newest, 0)
                            : carry().rows(region));
        }
        return plans;
    }

    private static long cost(Map<Region, Narrowing.Rows> plans) {
        return plans.values().stream().mapToLong(Narrowing.Rows::cost).sum();
    }

    /** Adds each row's place as a last column. */
    private static final class PlacedRows implements BatchCursor {
        private final BatchCursor rows;
        private long count;

        PlacedRows(BatchCursor rows) {
            this.rows = rows;
        }

        @Override
        public @Nullable Batch next() {
            Batch batch = rows.next();
            if (batch == null) {
                return null;
            }
            Vector[] columns = Arrays.copyOf(batch.columns(), batch.columns().length + 1);
            columns[columns.length - 1] =
                    new LongVector(LongStream.range(count, count + batch.size()).toArray());
            count += batch.size();
            return new Batch(batch.size(), columns);
        }

        @Override
        public void close() {
            rows.close();
        }
    }
}
