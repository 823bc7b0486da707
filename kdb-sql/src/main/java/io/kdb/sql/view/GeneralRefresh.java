package io.kdb.sql.view;

import io.kdb.sql.exec.Executor;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.view.GeneralQuery.Order;
import io.kdb.store.Transaction;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Vector;
import io.kdb.store.table.Change;
import io.kdb.store.table.Table;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A refresh that runs the view's whole query under a condition for each stale region. */
final class GeneralRefresh extends Refresh {
    private final GeneralQuery query;

    GeneralRefresh(Transaction transaction, Table view, GeneralQuery query, Function<Plan, BatchCursor> run) {
        super(
                transaction,
                view,
                run,
                new ViewWriter(transaction, view, identity(view, query), query.order() != Order.LOOSE));
        this.query = query;
    }

    @Override
    Buckets buckets() {
        return query.cuts();
    }

    @Override
    Extent extent() {
        return query.extent(view);
    }

    @Override
    List<Region> dirtyRegions() {
        return query.reachedBy(view.pending());
    }

    @Override
    boolean apply(List<Change> changes, long maxRows) {
        Map<Region, Plan> plans = new LinkedHashMap<>();
        query.reachedBy(changes).stream()
                .map(this::unexpired)
                .filter(region -> !region.isEmpty())
                .forEach(region -> plans.put(region, query.rows(region)));
        if (plans.values().stream().mapToLong(Executor::estimateRowsRead).sum() > maxRows) {
            return false;
        }
        plans.forEach(this::replace);
        return true;
    }

    @Override
    void recompute(Region wanted) {
        Region region = unexpired(wanted);
        if (!region.isEmpty()) {
            replace(region, query.rows(region));
        }
    }

    @Override
    void computeAnew(Region region, Consumer<BatchCursor> rows) {
        rows.accept(compute(query.forgetting().rows(region)));
    }

    @Override
    void forgetStates() {
        // It keeps none.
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

    /** The columns that tell which stored row a computed one replaces. */
    private static List<Integer> identity(Table view, GeneralQuery query) {
        int columns = view.schema().columns().size();
        return query.order() == Order.LOOSE
                ? IntStream.range(0, columns).boxed().toList()
                : List.of(columns);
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
