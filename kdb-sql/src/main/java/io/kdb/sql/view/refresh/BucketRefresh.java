package io.kdb.sql.view.refresh;

import io.kdb.sql.exec.Executor;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.view.definition.BucketQuery;
import io.kdb.sql.view.definition.MovingWindows;
import io.kdb.sql.view.definition.ViewSchemas;
import io.kdb.sql.view.expiry.RetainedStates;
import io.kdb.sql.view.region.Extent;
import io.kdb.sql.view.region.Region;
import io.kdb.store.Transaction;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.table.Change;
import io.kdb.store.table.PartitionInfo;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A refresh of the buckets of one table, which merges new rows into cached and retained states where it can. */
public final class BucketRefresh extends Refresh {
    private final Table base;
    private final BucketQuery query;
    private final StateCache cache;
    private final RetainedStates retained;
    private final long firstBucket;
    private long followedRows;

    public BucketRefresh(
            Transaction transaction, Table view, BucketQuery query, StateCache cache, Function<Plan, BatchCursor> run) {
        super(
                transaction,
                view,
                run,
                new ViewWriter(
                        transaction,
                        view,
                        query.shape().identity(),
                        query.shape().keepsArrivals()));
        this.query = query;
        this.cache = cache;
        base = ViewSchemas.base(transaction.snapshot(), view);
        retained = RetainedStates.of(transaction.snapshot(), view, query);
        firstBucket = ViewSchemas.firstBucket(view, query);
    }

    @Override
    public Buckets buckets() {
        return query.shape().buckets();
    }

    @Override
    public long rows() {
        return writer.rows() - followedRows;
    }

    @Override
    public Extent extent() {
        return retained.extent(view, base);
    }

    /** Under moving windows that may be any later row. */
    @Override
    public List<Region> dirtyRegions() {
        return DirtySet.staleRegions(view.pending(), query);
    }

    @Override
    boolean apply(List<Change> changes, long maxRows) {
        DirtySet dirty = DirtySet.of(changes, query);
        return query.windows() instanceof MovingWindows windows
                ? applyToWindows(windows, dirty.regions(), maxRows)
                : applyToBuckets(changes, dirty, maxRows);
    }

    private boolean applyToWindows(MovingWindows windows, List<Region> dirty, long maxRows) {
        long around = windows.history().width((double) buckets().typicalNanos());
        long rowsToRead = 0;
        for (Region region : dirty) {
            rowsToRead += estimateRows(new Region(
                    Nanos.saturatedAdd(region.from(), -around),
                    Nanos.saturatedAdd(region.to(), around),
                    region.keys()));
        }
        if (rowsToRead > maxRows) {
            return false;
        }
        new Sweep(new SourceRows(query, windows, base, retained, run), view, writer, cache).apply(dirty, firstBucket);
        return true;
    }

    private boolean applyToBuckets(List<Change> changes, DirtySet dirty, long maxRows) {
        long rowsToRead = 0;
        List<Fold> folds = new ArrayList<>();
        for (DirtySet.Bucket bucket : dirty.buckets()) {
            if (bucket.region().from() >= firstBucket) {
                folds.add(new Fold(query, cache, bucket));
                rowsToRead += estimateRows(folds.getLast().scanned());
            }
        }
        for (Region range : dirty.ranges()) {
            rowsToRead += estimateRows(range);
        }
        if (rowsToRead > maxRows) {
            return false;
        }

        for (Region range : dirty.ranges()) {
            recompute(range);
        }
        for (Fold fold : folds) {
            Batch states = fold.states(retained, base, changes, run);
            writer.write(
                    stored(fold.region(), query.shape().key().viewColumn(), Integer.MAX_VALUE),
                    run.apply(query.rows(states)));
        }
        return true;
    }

    @Override
    void forgetStates() {
        cache.evict(Region.EVERYTHING);
    }

    @Override
    void computeAnew(Region region, Consumer<BatchCursor> rows) {
        if (query.windows() instanceof MovingWindows windows) {
            Sweep.compute(new SourceRows(query, windows, base, new RetainedStates(null, query), run), region, rows);
        } else {
            rows.accept(run.apply(query.rows(base, region)));
        }
    }

    @Override
    public void recompute(Region wanted) {
        Region region = wanted.between(firstBucket, Long.MAX_VALUE);
        if (region.isEmpty()) {
            return;
        }
        if (query.windows() instanceof MovingWindows windows) {
            Sweep sweep = new Sweep(new SourceRows(query, windows, base, retained, run), view, writer, cache);
            sweep.recompute(region.from(), region.to());
            followedRows += sweep.followedRows();
            return;
        }
        cache.evict(region);
        OptionalLong edge = retained.edgeIn(region);
        if (edge.isPresent()) {
            recomputeAround(region, edge.getAsLong());
            return;
        }
        OptionalLong middle = middle(region);
        int limit = middle.isPresent() ? MAX_COMPARED_ROWS : Integer.MAX_VALUE;
        Batch stored = stored(region, query.shape().key().viewColumn(), limit);
        BatchBuilder states = new BatchBuilder(query.stateTypes());
        retained.read(region, run, states, limit);
        if (Math.max(stored.size(), states.size()) > limit) {
            recomputeAround(region, middle.orElseThrow());
        } else if (states.size() == 0) {
            writer.write(stored, run.apply(query.rows(base, region)));
        } else {
            states.appendAll(run.apply(query.states(base, region)));
            writer.write(stored, run.apply(query.rows(states.build())));
        }
    }

    /** The start of a bucket that halves the time in which the view has rows in a region, if that is several buckets. */
    private OptionalLong middle(Region region) {
        List<PartitionInfo> kept = retained.partitions(region);
        return extent().middle(region, kept.isEmpty() ? view.partitions(region.from(), region.to()) : kept);
    }

    private long estimateRows(@Nullable Region region) {
        return region == null ? 0 : Executor.estimateRowsRead(query.rows(base, region));
    }
}
