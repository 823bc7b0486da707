package io.kdb.sql.view;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.exec.Executor;
import io.kdb.sql.exec.QueryContext;
import io.kdb.sql.exec.QueryLimits;
import io.kdb.store.Store;
import io.kdb.store.Transaction;
import io.kdb.store.agent.WakeableAgent;
import io.kdb.store.io.StoreException;
import io.kdb.store.table.Change;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Decides who refreshes which view, and when. A commit wakes the quick agent, which applies small changes and hands large
 * ones to the bulk agent, so that no tick waits behind another view's load. A reader that finds its view behind and free
 * applies a small change itself, which saves it two hand-overs between threads.
 *
 * <p>The quick agent passes over a view that is locked, so whoever else held the lock wakes it afterwards.
 */
final class Refresher implements AutoCloseable {
    /** The most rows that a refresh may read and still count as small: a few milliseconds of work. */
    private static final long SMALL_ROWS = 100_000;

    private final Store store;
    private final Executor executor;
    private final QueryLimits limits;
    private final InstantSource clock;
    private final boolean background;
    private final Map<Integer, LiveView> views = new ConcurrentHashMap<>();
    private final Progress progress = new Progress();
    private final WakeableAgent quick = new WakeableAgent("kdb-view-refresh", this::doQuickWork, this::nanosUntilRetry);
    private final WakeableAgent bulk = new WakeableAgent("kdb-view-build", this::doBulkWork, () -> Long.MAX_VALUE);
    private volatile boolean closed;

    Refresher(Store store, Executor executor, QueryLimits limits, InstantSource clock, boolean background) {
        this.store = store;
        this.executor = executor;
        // A view that ran out of time would never catch up.
        this.limits = new QueryLimits(limits.maxMemoryBytes(), limits.maxGroups(), QueryLimits.NO_TIMEOUT);
        this.clock = clock;
        this.background = background;
        try (Snapshot snapshot = store.snapshot()) {
            snapshot.tables().stream()
                    .filter(ViewSchemas::isView)
                    .forEach(table -> views.put(table.id(), new LiveView(table.id())));
        }
    }

    /** Whether a view holds every commit up to this one. */
    static boolean holds(Table view, long commit) {
        List<Change> pending = view.pending();
        return pending.isEmpty() || pending.getFirst().commit() > commit;
    }

    void start() {
        if (background) {
            store.onPublish(() -> {
                if (!views.isEmpty()) {
                    quick.wake();
                }
            });
            quick.start();
            bulk.start();
        }
    }

    /** The state of a view. One that has been dropped meanwhile gets a blank state. */
    LiveView live(int id) {
        LiveView view = views.get(id);
        return view == null ? new LiveView(id) : view;
    }

    LiveView add(int id) {
        LiveView view = new LiveView(id);
        views.put(id, view);
        return view;
    }

    void remove(int id) {
        LiveView view = views.remove(id);
        if (view != null) {
            view.cancel();
        }
        progress.advance();
    }

    /** Does a statement's work on a view, once no one else is refreshing it. */
    <T> T exclusively(LiveView view, Supplier<T> work) {
        view.lock.lock();
        try {
            return work.get();
        } finally {
            release(view);
            quick.wake();
        }
    }

    /** Runs and commits one refresh of a locked view. If it fails, the view is as it was. */
    <T> T refresh(LiveView view, QueryContext context, Function<Refresh, T> work) {
        Instant start = clock.instant();
        long startNanos = System.nanoTime();
        try (Transaction transaction = store.begin()) {
            Table table = transaction.snapshot().table(view.id);
            if (table == null) {
                throw new SqlException(SqlState.UNDEFINED_TABLE, "the materialized view has been dropped");
            }
            Refresh refresh = view.begin(transaction, table, executor, context);
            if (closed) {
                context.cancel();
            }
            T result = work.apply(refresh);
            if (refresh.isCaughtUp() || refresh.written() > 0) {
                context.checkCancelled();
                transaction.commit();
            }
            if (refresh.isCaughtUp()) {
                view.succeeded(start, clock.instant(), System.nanoTime() - startNanos);
            }
            return result;
        } catch (RuntimeException | Error e) {
            view.forgetStates();
            throw e;
        } finally {
            view.end(context);
        }
    }

    /** Applies what is pending for each view, however large, and returns how many it worked on. */
    int doWork() {
        int worked = 0;
        for (LiveView view : views.values()) {
            worked += attempt(view, Long.MAX_VALUE) ? 1 : 0;
        }
        quick.wake();
        return worked;
    }

    /** Brings every view up to date, waiting for those that are being refreshed. An invalid one may stay behind. */
    void catchUp() {
        views.values().forEach(view -> exclusively(view, () -> attempt(view, Long.MAX_VALUE)));
    }

    /**
     * Waits until a view holds every commit up to this one, and returns whether it does. It gives up at the deadline, or
     * as soon as a refresh that saw the commit has failed.
     */
    boolean await(LiveView view, long commit, long deadlineNanos) {
        while (true) {
            long seen = progress.count();
            boolean changedSinceFailure;
            LiveView.Failure failure = view.failure();
            try (Snapshot snapshot = store.snapshot()) {
                Table table = snapshot.table(view.id);
                if (table == null || holds(table, commit)) {
                    return true;
                }
                changedSinceFailure = failure != null
                        && failure.commit()
                                < Math.min(
                                        commit,
                                        ViewSchemas.base(snapshot, table).lastCommit());
            }
            if (changedSinceFailure) {
                view.retryAtOnce(clock.instant());
            } else if (failure != null) {
                return false;
            }
            boolean worked = background ? attemptSmall(view) : attempt(view, Long.MAX_VALUE);
            if (worked) {
                quick.wake();
            } else if (!progress.awaitPast(seen, deadlineNanos)) {
                return false;
            }
        }
    }

    @Override
    public void close() {
        closed = true;
        views.values().forEach(LiveView::cancel);
        try (quick;
                bulk) {
            progress.advance();
        }
    }

    private int doQuickWork() {
        int worked = 0;
        for (LiveView view : views.values()) {
            worked += attemptSmall(view) ? 1 : 0;
        }
        return worked;
    }

    private int doBulkWork() {
        int worked = 0;
        for (LiveView view : views.values()) {
            if (view.isLarge && attempt(view, Long.MAX_VALUE)) {
                worked++;
                quick.wake();
            }
        }
        return worked;
    }

    private boolean attemptSmall(LiveView view) {
        boolean worked = !view.isLarge && attempt(view, SMALL_ROWS);
        if (view.isLarge) {
            bulk.wake();
        }
        return worked;
    }

    /** Works on a view if it is free and due. A failure makes it invalid, and goes no further. */
    private boolean attempt(LiveView view, long maxRows) {
        if (closed || !isDue(view) || !view.lock.tryLock()) {
            return false;
        }
        long commit = latestCommit();
        try {
            if (isDue(view)) {
                try (QueryContext context = executor.newQuery(limits)) {
                    view.isLarge = !refresh(view, context, refresh -> refresh.applyPending(maxRows));
                }
            }
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
            boolean explainsItself = e instanceof SqlException || e instanceof StoreException;
            // A refresh that TRUNCATE overtook has only to start again.
            if (!(e instanceof StoreException refused && refused.kind() == StoreException.Kind.CONFLICT)) {
                view.failed(explainsItself ? String.valueOf(e.getMessage()) : e.toString(), commit, clock.instant());
            }
        } finally {
            release(view);
        }
        return true;
    }

    private boolean isDue(LiveView view) {
        LiveView.Failure failure = view.failure();
        if (failure != null && clock.instant().isBefore(failure.retryAt())) {
            return false;
        }
        try (Snapshot snapshot = store.snapshot()) {
            Table table = snapshot.table(view.id);
            return table != null && !table.pending().isEmpty();
        }
    }

    private long latestCommit() {
        try (Snapshot snapshot = store.snapshot()) {
            return snapshot.commit();
        }
    }

    private void release(LiveView view) {
        view.lock.unlock();
        progress.advance();
    }

    /** How long the quick agent may sleep if nothing wakes it. A retry that is overdue is in other hands. */
    private long nanosUntilRetry() {
        long nanos = Long.MAX_VALUE;
        for (LiveView view : views.values()) {
            LiveView.Failure failure = view.failure();
            if (failure != null && !view.isLarge && !view.lock.isLocked()) {
                nanos = Math.min(
                        nanos,
                        Duration.between(clock.instant(), failure.retryAt()).toNanos());
            }
        }
        return nanos;
    }
}
