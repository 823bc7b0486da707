package io.kdb.sql.view.refresh;

import io.kdb.sql.plan.Plan;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.view.definition.ViewSchemas;
import io.kdb.sql.view.expiry.Retention;
import io.kdb.sql.view.region.Extent;
import io.kdb.sql.view.region.Region;
import io.kdb.sql.view.retain.Retained;
import io.kdb.store.Transaction;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Change;
import io.kdb.store.table.Position;
import io.kdb.store.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * One refresh of a view: it reads one snapshot and writes one transaction, which the caller commits. The caller holds the
 * view's lock, and clears the view's cached states if the transaction does not commit.
 */
public abstract sealed class Refresh permits BucketRefresh, GeneralRefresh {
    /** A region in which the view has more rows is not compared in one piece. */
    static final int MAX_COMPARED_ROWS = 1 << 17;

    final Transaction transaction;
    final Table view;
    final Function<Plan, BatchCursor> run;
    final ViewWriter writer;
    private boolean isCaughtUp;
    private long leftOut;

    Refresh(Transaction transaction, Table view, Function<Plan, BatchCursor> run, ViewWriter writer) {
        this.transaction = transaction;
        this.view = view;
        this.run = run;
        this.writer = writer;
    }

    /** The steps of time in which the view can be computed apart. */
    public abstract Buckets buckets();

    public abstract Extent extent();

    /** The regions that the pending changes have made stale. */
    public abstract List<Region> dirtyRegions();

    /** Computes the rows of a region, but for those past the view's TTL, and writes those that differ. */
    public abstract void recompute(Region region);

    /** Writes what the pending changes make of the view, unless that would read more than about {@code maxRows} rows. */
    abstract boolean apply(List<Change> changes, long maxRows);

    /** Gives the rows that follow from the tables alone in a region of all keys, in one cursor or several. */
    abstract void computeAnew(Region region, Consumer<BatchCursor> rows);

    /** Forgets what earlier refreshes have left in memory. */
    abstract void forgetStates();

    public long rows() {
        return writer.rows();
    }

    public final long written() {
        return writer.written();
    }

    /** The starts of the partitions that it has written to. */
    public Set<Long> writtenPartitions() {
        return writer.partitions();
    }

    /** How far the pending changes that it reads reach. */
    public final Position position() {
        return transaction.snapshot().catalog().positionOf(view);
    }

    /** Whether it takes pending changes off the view. */
    public final boolean isCaughtUp() {
        return isCaughtUp;
    }

    /** How many of the new rows among those changes are from before the horizon of the view's own TTL. */
    public final long leftOut() {
        return leftOut;
    }

    /** Applies the pending changes, unless that would read more than about {@code maxRows} rows. */
    public final boolean applyPending(long maxRows) {
        List<Change> changes = view.pending();
        long changedRows = 0;
        for (Change change : changes) {
            changedRows += change instanceof Change.Rows rows
                    ? rows.appended().size() + rows.removed().size()
                    : 0;
        }
        if (changedRows > maxRows || !apply(changes, maxRows - changedRows)) {
            return false;
        }
        caughtUpTo(position());
        return true;
    }

    /** Computes every row, and writes those that differ. */
    public final void recomputeAll() {
        recompute(Region.EVERYTHING);
        caughtUpTo(position());
    }

    /** Whether the view sums up rows that its tables no longer have. */
    public final boolean hasRetainedStates() {
        return Retained.of(transaction.snapshot(), view).rowCount() > 0;
    }

    /** Whether retention, of a table or of the view, has left anything that {@link #rewriteAll} would forget. */
    public final boolean hasForgettableRows() {
        return !Retained.of(transaction.snapshot(), view).droppedTimes().isEmpty()
                || ViewSchemas.horizon(view) != Long.MIN_VALUE;
    }

    /** Computes a region as {@link #rewriteAll} would, only to learn whether that succeeds. */
    public final void rehearse(Region region) {
        computeAnew(region, cursor -> {
            try (cursor) {
                while (cursor.next() != null) {
                    // The rows are not needed.
                }
            }
        });
    }

    /** Deletes every row, and writes the view anew from the rows that its tables have now. The parts cover all time. */
    public final void rewriteAll(List<Region> parts) {
        if (hasForgettableRows()) {
            // Unlike deleting the rows this is logged, so that no crash brings them back without their states.
            Retention.forget(transaction, view);
            transaction.truncate(view.id());
        } else {
            writer.delete(run.apply(Region.EVERYTHING.rowsOf(view, TableSchema.NO_COLUMN)));
        }
        forgetStates();
        parts.forEach(part -> computeAnew(part, writer::add));
        caughtUpTo(position());
    }

    /** Takes the changes up to a position off the view's pending list. */
    public void caughtUpTo(Position position) {
        isCaughtUp = true;
        leftOut = countLeftOut(position);
        transaction.caughtUp(view.id(), position);
    }

    /** A span does not say how many rows it stands for, and counts as one. */
    private long countLeftOut(Position position) {
        long horizon = ViewSchemas.horizon(view);
        if (horizon == Long.MIN_VALUE) {
            return 0;
        }
        long count = 0;
        for (Change change : view.pending()) {
            Table source = transaction.snapshot().catalog().require(change.source());
            if (change.commit() <= position.commit() && source.schema().isTimeSeries()) {
                count += switch (change) {
                    case Change.Span span -> span.from() > Long.MIN_VALUE && span.from() < horizon ? 1 : 0;
                    case Change.Rows rows ->
                        Arrays.stream(
                                        source.definition().layout().clocks(rows.appended()),
                                        0,
                                        rows.appended().size())
                                .filter(time -> time < horizon)
                                .count();
                };
            }
        }
        return count;
    }

    /** The view's rows in a region. It stops reading once it has more than {@code limit}. */
    final Batch stored(Region region, int keyColumn, int limit) {
        BatchBuilder rows = new BatchBuilder(writer.storedTypes());
        rows.appendAll(run.apply(region.rowsOf(view, keyColumn)), limit);
        return rows.build();
    }

    /** Computes a region in two, the second part from the start of a bucket. */
    final void recomputeAround(Region region, long bucket) {
        recompute(region.between(Long.MIN_VALUE, bucket - 1));
        recompute(region.between(bucket, Long.MAX_VALUE));
    }
}
