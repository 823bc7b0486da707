package io.kdb.sql.view;

import io.kdb.sql.exec.Executor;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.time.Nanos;
import io.kdb.store.Transaction;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Change;
import io.kdb.store.table.PartitionInfo;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One refresh of a view: it reads one snapshot and writes one transaction, which the caller commits. The caller holds the
 * view's lock, and clears the cache if the transaction does not commit.
 */
final class Refresh {
    /** A region in which the view has more rows is compared in halves. */
    private static final int MAX_COMPARED_ROWS = 1 << 17;

    private final Transaction transaction;
    private final Table view;
    private final Table base;
    private final ViewQuery query;
    private final StateCache cache;
    private final Function<Plan, BatchCursor> run;
    private final ViewWriter writer;
    private final RetainedStates retained;
    private final long firstBucket;
    private long followedRows;
    private boolean isCaughtUp;

    Refresh(Transaction transaction, Table view, ViewQuery query, StateCache cache, Function<Plan, BatchCursor> run) {
        this.transaction = transaction;
        this.view = view;
        this.query = query;
        this.cache = cache;
        this.run = run;
        base = ViewSchemas.base(transaction.snapshot(), view);
        writer = new ViewWriter(transaction, view, query.shape());
        retained = new RetainedStates(RetainedStates.tableOf(transaction.snapshot(), view), query);
        firstBucket = ViewSchemas.firstBucket(view, query);
    }

    Buckets buckets() {
        return query.shape().buckets();
    }

    long rows() {
        return writer.rows() - followedRows;
    }

    long written() {
        return writer.written();
    }

    /** The last commit that it reads. */
    long commit() {
        return transaction.snapshot().commit();
    }

    Extent extent() {
        return new Extent(view, base, retained, buckets());
    }

    /** The regions that the pending changes have made stale. Under moving windows that may be any later row. */
    List<Region> dirtyRegions() {
        List<Region> dirty = DirtySet.of(view.pending(), query).regions();
        return query.windows() == null
                ? dirty
                : dirty.stream().reduce(Region::hull).map(all -> new Region(all.from(), Long.MAX_VALUE, null)).stream()
                        .toList();
    }

    /** Whether it takes pending changes off the view. */
    boolean isCaughtUp() {
        return isCaughtUp;
    }

    /** Applies the pending changes, unless that would read more than about {@code maxRows} rows. */
    boolean applyPending(long maxRows) {
        List<Change> changes = view.pending();
        long rowsToRead = 0;
        for (Change change : changes) {
            rowsToRead += change instanceof Change.Rows rows
                    ? rows.appended().size() + rows.removed().size()
                    : 0;
        }
        if (rowsToRead > maxRows) {
            return false;
        }
        DirtySet dirty = DirtySet.of(changes, query);
        return query.windows() instanceof MovingWindows windows
                ? applyToWindows(windows, dirty.regions(), maxRows - rowsToRead)
                : applyToBuckets(changes, dirty, maxRows - rowsToRead);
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
        caughtUp();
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
            writer.write(stored(fold.region(), Integer.MAX_VALUE), run.apply(query.rows(states)));
        }
        caughtUp();
        return true;
    }

    /** Computes every row, and writes those that differ. */
    void recomputeAll() {
        recompute(Region.EVERYTHING);
        caughtUp();
    }

    /** Whether the view sums up rows that its table no longer has. */
    boolean hasRetainedStates() {
        return !retained.partitions(Region.EVERYTHING).isEmpty();
    }

    /** Whether retention, of the table or of the view, has left anything that {@link #rewriteAll} would forget. */
    boolean hasForgettableRows() {
        return retained.table() != null || firstBucket != Long.MIN_VALUE;
    }

    /** Computes a region as {@link #rewriteAll} would, only to learn whether that succeeds. */
    void rehearse(Region region) {
        computeAnew(region, cursor -> {
            try (cursor) {
                while (cursor.next() != null) {
                    // The rows are not needed.
                }
            }
        });
    }

    /** Gives the rows that follow from the table alone in a region of all keys, in one cursor or several. */
    private void computeAnew(Region region, Consumer<BatchCursor> rows) {
        if (query.windows() instanceof MovingWindows windows) {
            Sweep.compute(new SourceRows(query, windows, base, new RetainedStates(null, query), run), region, rows);
        } else {
            rows.accept(run.apply(query.rows(base, region)));
        }
    }

    /** Deletes every row, and writes the view anew from the rows that its table has now. The parts cover all time. */
    void rewriteAll(List<Region> parts) {
        if (hasForgettableRows()) {
            // Unlike deleting the rows this is logged, so that no crash brings them back without their states.
            Retention.forget(transaction, view);
            transaction.truncate(view.id());
        } else {
            try (BatchCursor stored = run.apply(Region.EVERYTHING.rowsOf(view, TableSchema.NO_COLUMN))) {
                for (Batch batch = stored.next(); batch != null; batch = stored.next()) {
                    writer.delete(batch);
                }
            }
        }
        cache.evict(Region.EVERYTHING);
        for (Region part : parts) {
            computeAnew(part, rows -> writer.write(new BatchBuilder(writer.storedTypes()).build(), rows));
        }
        caughtUp();
    }

    /** Computes the rows of a region, but for those past the view's TTL, and writes those that differ. */
    void recompute(Region wanted) {
        Region region = wanted.between(firstBucket, Long.MAX_VALUE);
        if (region.from() > region.to()) {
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
        Batch stored = stored(region, limit);
        BatchBuilder states = new BatchBuilder(query.stateTypes());
        retained.read(region, run, states, limit);
        if (Math.max(stored.size(), states.size()) > limit) {
            recomputeAround(region, middle.orElseThrow());
        } else if (states.size() == 0) {
            writer.write(stored, run.apply(query.rows(base, region)));
        } else {
            Fold.collect(run.apply(query.states(base, region)), states);
            writer.write(stored, run.apply(query.rows(states.build())));
        }
    }

    private void recomputeAround(Region region, long bucket) {
        recompute(region.between(Long.MIN_VALUE, bucket - 1));
        recompute(region.between(bucket, Long.MAX_VALUE));
    }

    /** Takes the changes up to a commit off the view's pending list. */
    void caughtUpTo(long commit) {
        isCaughtUp = true;
        transaction.caughtUp(view.id(), commit);
    }

    private void caughtUp() {
        caughtUpTo(commit());
    }

    /** The view's rows in a region. It stops reading once it has more than {@code limit}. */
    private Batch stored(Region region, int limit) {
        BatchBuilder rows = new BatchBuilder(writer.storedTypes());
        Fold.collect(run.apply(region.rowsOf(view, query.shape().key().viewColumn())), rows, limit);
        return rows.build();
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
