package io.kdb.sql.view;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.exec.Executor;
import io.kdb.sql.exec.QueryContext;
import io.kdb.sql.view.refresh.Refresh;
import io.kdb.sql.view.region.Extent;
import io.kdb.sql.view.region.Region;
import io.kdb.store.Transaction;
import io.kdb.store.metric.Latencies;
import io.kdb.store.table.Position;
import io.kdb.store.table.Table;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * What one statement, or one turn of a background thread, does to a view whose lock it holds. That is one {@link Refresh}
 * if the limits of a query allow it. If not, it goes part by part: each part is whole buckets, compared with the table as
 * it is then and committed on its own, so it needs the memory of one part and leaves no bucket half done. What was pending
 * stays so until the last part is in.
 */
final class RefreshJob {
    private final Supplier<Transaction> transactions;
    private final Executor executor;
    private final InstantSource clock;
    private final Latencies times;
    private final LiveView view;
    private final QueryContext context;
    private final Instant start;
    private final long startNanos = System.nanoTime();
    private long rows;
    private long written;
    private boolean isInParts;

    RefreshJob(
            Supplier<Transaction> transactions,
            Executor executor,
            InstantSource clock,
            Latencies times,
            LiveView view,
            QueryContext context) {
        this.times = times;
        this.transactions = transactions;
        this.executor = executor;
        this.clock = clock;
        this.view = view;
        this.context = context;
        start = clock.instant();
    }

    /** How many rows were computed. */
    long rows() {
        return rows;
    }

    /** How many rows were deleted or added. */
    long written() {
        return written;
    }

    boolean isInParts() {
        return isInParts;
    }

    /** Applies the pending changes, unless that would read more than about {@code maxRows} rows. */
    boolean applyPending(long maxRows) {
        try {
            return step(refresh -> refresh.applyPending(maxRows));
        } catch (SqlException e) {
            recoverFrom(e);
            catchUpInParts(Refresh::dirtyRegions);
            return true;
        }
    }

    /** Computes every row, and writes those that differ. */
    void recomputeAll() {
        if (!inOnePiece(Region.EVERYTHING, Refresh::recomputeAll)) {
            catchUpInParts(_ -> List.of(Region.EVERYTHING));
        }
    }

    /** Builds the view from the rows that its table has now, and from nothing else. */
    void rewriteAll() {
        if (inOnePiece(Region.EVERYTHING, refresh -> refresh.rewriteAll(List.of(Region.EVERYTHING)))) {
            return;
        }
        if (step(Refresh::hasForgettableRows)) {
            // The old rows must go in the commit that drops their states, so here the parts share one.
            List<Region> parts = inParts(Region.EVERYTHING, part -> refresh -> refresh.rehearse(part));
            run(refresh -> refresh.rewriteAll(parts));
        } else {
            catchUpInParts(_ -> List.of(Region.EVERYTHING));
        }
    }

    /** Computes the rows of a region, and writes those that differ. */
    void recompute(Region region) {
        inParts(region, RefreshJob::recomputing);
    }

    /** Runs one refresh, and commits it if it did anything. If it fails, the view is as it was. */
    <T> T step(Function<Refresh, T> work) {
        long rowsReadBefore = context.rowsRead();
        try (Transaction transaction = transactions.get()) {
            Table table = transaction.snapshot().table(view.id);
            if (table == null) {
                throw new SqlException(SqlState.UNDEFINED_TABLE, "the materialized view has been dropped");
            }
            Refresh refresh = view.begin(transaction, table, executor, context);
            T result = work.apply(refresh);
            if (refresh.isCaughtUp() || refresh.written() > 0) {
                context.checkCancelled();
                transaction.commit();
                view.wrote(table, refresh.writtenPartitions(), clock.instant());
            }
            if (refresh.isCaughtUp()) {
                view.succeeded(start, clock.instant(), System.nanoTime() - startNanos);
                view.leaveOut(refresh.leftOut());
                times.recordSince(startNanos);
            }
            rows += refresh.rows();
            written += refresh.written();
            return result;
        } catch (RuntimeException | Error e) {
            view.forgetStates();
            throw e;
        } finally {
            view.end(context.rowsRead() - rowsReadBefore);
        }
    }

    private void run(Consumer<Refresh> work) {
        step(refresh -> {
            work.accept(refresh);
            return true;
        });
    }

    /** Later parts may see later commits. Those stay pending all the same, since the earlier parts lack them. */
    private void catchUpInParts(Function<Refresh, List<Region>> stale) {
        record Work(Position position, List<Region> regions) {}
        Work work = step(refresh -> new Work(refresh.position(), stale.apply(refresh)));
        work.regions.forEach(this::recompute);
        run(refresh -> refresh.caughtUpTo(work.position));
    }

    /** Halves a region until the work on each part succeeds, and returns the parts. */
    private List<Region> inParts(Region region, Function<Region, Consumer<Refresh>> work) {
        if (inOnePiece(region, work.apply(region))) {
            return List.of(region);
        }
        List<Region> parts = new ArrayList<>();
        step(refresh -> refresh.extent().halves(region)).forEach(half -> parts.addAll(inParts(half, work)));
        return parts;
    }

    /** Does some work on a region. False, with nothing changed, if the region is too large and can be divided. */
    private boolean inOnePiece(Region region, Consumer<Refresh> work) {
        Extent.Size size = step(refresh -> refresh.extent().size(region, context.limits()));
        if (size != Extent.Size.TOO_LARGE) {
            try {
                run(work);
                return true;
            } catch (SqlException e) {
                if (size == Extent.Size.INDIVISIBLE) {
                    throw e;
                }
                recoverFrom(e);
            }
        }
        isInParts = true;
        return false;
    }

    /** Throws any failure that smaller parts would not avoid. */
    private void recoverFrom(SqlException failure) {
        if (!failure.isOverLimit()) {
            throw failure;
        }
        context.releaseAll();
    }

    private static Consumer<Refresh> recomputing(Region region) {
        return refresh -> refresh.recompute(region);
    }
}
