package io.kdb.sql.view;

import io.kdb.sql.exec.Executor;
import io.kdb.sql.exec.QueryContext;
import io.kdb.store.Transaction;
import io.kdb.store.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a view only while the database is open. A refresh holds {@link #lock} from before it takes its snapshot
 * until after its commit, so each sees what the last one wrote. Any thread may read the progress.
 */
final class LiveView {
    private static final Duration FIRST_RETRY = Duration.ofMillis(100);
    private static final Duration LONGEST_RETRY = Duration.ofSeconds(30);

    /** The last of {@code count} refreshes that brought the view up to date. */
    record Success(Instant start, Instant finish, long tookNanos, long count) {}

    /** A background refresh that failed on the snapshot of {@code commit}. */
    record Failure(String reason, long commit, Duration backOff, Instant retryAt) {}

    final int id;
    final ReentrantLock lock = new ReentrantLock();

    /** Whether what is pending is too much for the thread that serves ticks. */
    volatile boolean isLarge;

    /** Whether a reader that did not wait has found the view behind, which ends a pause. */
    volatile boolean isWanted;

    private volatile boolean isCancelled;
    private final LongAdder rowsRead = new LongAdder();
    private volatile @Nullable Success success;
    private volatile @Nullable Failure failure;
    private volatile @Nullable QueryContext running;
    private @Nullable ViewQuery query;
    private StateCache cache = new StateCache();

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

    /** Prepares a refresh, binding the view's query the first time, and again if its base table has another schema. */
    Refresh begin(Transaction transaction, Table table, Executor executor, QueryContext context) {
        if (query == null
                || !query.base()
                        .equals(ViewSchemas.base(transaction.snapshot(), table).schema())) {
            query = ViewQuery.bind(ViewSchemas.definition(table), transaction.snapshot());
            forgetStates();
        }
        running = context;
        if (isCancelled) {
            context.cancel();
        }
        return new Refresh(transaction, table, query, cache, plan -> executor.run(plan, context));
    }

    /** Ends a refresh, whatever came of it. */
    void end(long rows) {
        running = null;
        rowsRead.add(rows);
    }

    /** Stops the running refresh and every later one. */
    void cancel() {
        isCancelled = true;
        QueryContext context = running;
        if (context != null) {
            context.cancel();
        }
    }

    void forgetStates() {
        cache = new StateCache();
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
