package io.kdb.sql.view;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.exec.Executor;
import io.kdb.sql.exec.QueryContext;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.view.carry.Memory;
import io.kdb.sql.view.definition.BucketQuery;
import io.kdb.sql.view.definition.GeneralQuery;
import io.kdb.sql.view.definition.ViewQuery;
import io.kdb.sql.view.definition.ViewSchemas;
import io.kdb.sql.view.refresh.BucketRefresh;
import io.kdb.sql.view.refresh.GeneralRefresh;
import io.kdb.sql.view.refresh.Refresh;
import io.kdb.sql.view.refresh.StateCache;
import io.kdb.store.Transaction;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a view only while the database is open. A refresh holds {@link #lock} from before it takes its snapshot
 * until after its commit, so each sees what the last one wrote. Any thread may read the progress.
 */
final class LiveView {
    private static final Duration FIRST_RETRY = Duration.ofMillis(100);
    private static final Duration LONGEST_RETRY = Duration.ofSeconds(30);
    private static final Duration LOCK_PATIENCE = Duration.ofMillis(100);

    /** The last of {@code count} refreshes that brought the view up to date. */
    record Success(Instant start, Instant finish, long tookNanos, long count) {}

    /** A background refresh that failed when its sources held {@code commit}. */
    record Failure(String reason, long commit, Duration backOff, Instant retryAt) {}

    final int id;
    final ReentrantLock lock = new ReentrantLock();

    /** Whether what is pending is too much for the thread that serves ticks. */
    volatile boolean isLarge;

    /** Whether a reader that did not wait has found the view behind, which ends a pause. */
    volatile boolean isWanted;

    private volatile boolean isCancelled;
    private final LongAdder rowsRead = new LongAdder();
    private final LongAdder leftOut = new LongAdder();
    private final Map<Long, Instant> lastWrites = new ConcurrentHashMap<>();
    private volatile @Nullable Success success;
    private volatile @Nullable Failure failure;
    private volatile @Nullable QueryContext running;
    private @Nullable BucketQuery query;
    private StateCache cache = new StateCache();
    private Memory memory = new Memory();

    LiveView(int id) {
        this.id = id;
    }

    @Nullable
    Success success() {
        return success;
    }

    /** Why the view is invalid, if it is. */
    @Nullable
    Failure failure() {
        return failure;
    }

    long rowsRead() {
        return rowsRead.sum();
    }

    /** How many rows came too late for the view's own TTL. */
    long leftOut() {
        return leftOut.sum();
    }

    void leaveOut(long rows) {
        leftOut.add(rows);
    }

    /** When a refresh last wrote to the partition with a start. */
    @Nullable
    Instant lastWriteTo(long partition) {
        return lastWrites.get(partition);
    }

    /** Also forgets the partitions that the view no longer had before this write, once they are most of those known. */
    void wrote(Table before, Set<Long> partitions, Instant now) {
        if (lastWrites.size() > 2 * before.contents().all().size()) {
            lastWrites.keySet().removeIf(start -> before.contents().at(start).isEmpty());
        }
        partitions.forEach(start -> lastWrites.put(start, now));
    }

    /** Prepares a refresh. */
    Refresh begin(Transaction transaction, Table table, Executor executor, QueryContext context) {
        running = context;
        if (isCancelled) {
            context.cancel();
        }
        Function<Plan, BatchCursor> run = plan -> executor.run(plan, context);
        return switch (bind(table, transaction.snapshot())) {
            case BucketQuery buckets -> new BucketRefresh(transaction, table, buckets, cache, run);
            case GeneralQuery general -> new GeneralRefresh(transaction, table, general, memory, run, context);
        };
    }

    /** A general query holds its snapshot, so it is bound each time. Another is kept while its table has the same schema. */
    private ViewQuery bind(Table table, Snapshot snapshot) {
        if (query != null
                && query.base().equals(ViewSchemas.base(snapshot, table).schema())) {
            return query;
        }
        ViewQuery bound = ViewQuery.of(table, snapshot);
        if (bound instanceof BucketQuery buckets) {
            query = buckets;
            forgetStates();
        }
        return bound;
    }

    /** Ends a refresh, whatever came of it. */
    void end(long rows) {
        running = null;
        rowsRead.add(rows);
    }

    /** Stops the running refresh and every later one. */
    void cancel() {
        isCancelled = true;
        cancelRunning();
    }

    /** Stops the running refresh, and returns whether there was one. */
    boolean cancelRunning() {
        QueryContext context = running;
        if (context != null) {
            context.cancel();
        }
        return context != null;
    }

    /** Takes the lock if it comes free in a moment, as it does if a small refresh has it. */
    boolean lockSoon() {
        try {
            return lock.tryLock(LOCK_PATIENCE.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SqlException(SqlState.QUERY_CANCELED, "the statement was interrupted").causedBy(e);
        }
    }

    /** Takes the lock, unless a statement is cancelled first. */
    boolean lockFor(QueryContext statement) {
        while (!lockSoon()) {
            statement.checkCancelled();
        }
        return true;
    }

    void forgetStates() {
        cache = new StateCache();
        memory = new Memory();
    }

    synchronized void succeeded(Instant start, Instant finish, long tookNanos) {
        Success last = success;
        success = new Success(start, finish, tookNanos, last == null ? 1 : last.count() + 1);
        failure = null;
        isLarge = false;
    }

    /** Ends the back-off, since a later commit may have removed the cause. */
    synchronized void retryAtOnce(Instant now) {
        Failure last = failure;
        if (last != null) {
            failure = new Failure(last.reason(), last.commit(), last.backOff(), now);
        }
    }

    synchronized void failed(String reason, long commit, Instant now) {
        Failure last = failure;
        Duration backOff = last == null
                ? FIRST_RETRY
                : Collections.min(List.of(last.backOff().multipliedBy(2), LONGEST_RETRY));
        failure = new Failure(reason, commit, backOff, now.plus(backOff));
        isLarge = false;
    }
}
