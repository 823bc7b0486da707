package io.kdb.sql.view;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.exec.Executor;
import io.kdb.sql.exec.QueryContext;
import io.kdb.sql.exec.QueryLimits;
import io.kdb.sql.plan.Plan;
import io.kdb.store.Store;
import io.kdb.store.agent.WakeableAgent;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.io.StoreException;
import io.kdb.store.metric.Latencies;
import io.kdb.store.table.Change;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Decides who refreshes which view, and when. A commit wakes the quick agent, which applies small changes and hands large
 * ones to the bulk agent, so that no tick waits behind another view's load. A reader that finds its view behind and free
 * applies a small change itself, which saves it two hand-overs between threads.
 *
 * <p>The quick agent passes over a view that is locked, so whoever else held the lock wakes it afterwards. It also
 * passes over the views of a table under a bulk load, which a reader does not.
 */
final class Refresher implements AutoCloseable {
    /** The most rows that a refresh may read and still count as small: a few milliseconds of work. */
    private static final long SMALL_ROWS = 100_000;

    final Latencies times = new Latencies();

    private final Store store;
    private final Executor executor;
    private final QueryLimits limits;
    private final InstantSource clock;
    private final boolean background;
    private final Map<Integer, LiveView> views = new ConcurrentHashMap<>();
    private final Progress progress = new Progress();
    private final WakeableAgent quick = new WakeableAgent("kdb-view-refresh", this::doQuickWork, this::nanosToSleep);
    private final WakeableAgent bulk = new WakeableAgent("kdb-view-build", this::doBulkWork, () -> Long.MAX_VALUE);
    private final BulkLoads loads;
    private volatile boolean closed;

    /** The time until the first pause ends, as the quick agent last found it. No other thread uses it. */
    private long shortestPauseNanos = Long.MAX_VALUE;

    Refresher(Store store, Executor executor, QueryLimits limits, InstantSource clock, boolean background) {
        this.store = store;
        this.executor = executor;
        // A view that ran out of time would never catch up.
        this.limits = new QueryLimits(limits.maxMemoryBytes(), limits.maxGroups(), QueryLimits.NO_TIMEOUT);
        this.clock = clock;
        this.background = background;
        loads = new BulkLoads(clock);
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
        store.onWrite(loads::noteCommit);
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

    /** Starts work on a view that the caller has locked. */
    RefreshJob job(LiveView view, QueryContext context) {
        return new RefreshJob(store, executor, clock, times, view, context);
    }

    /** Does work that runs plans, under the limits of a background refresh. */
    void query(Consumer<Function<Plan, BatchCursor>> work) {
        try (QueryContext context = executor.newQuery(limits)) {
            work.accept(plan -> executor.run(plan, context));
        }
    }

    /** Has a view refreshed soon, even during a bulk load. */
    void want(LiveView view) {
        view.isWanted = true;
        quick.wake();
    }

    WriteRequest writeRequest() {
        loads.requestBegan();
        AtomicBoolean running = new AtomicBoolean(true);
        return () -> {
            if (running.getAndSet(false) && loads.requestEnded()) {
                quick.wake();
            }
        };
    }

    /** Applies what is pending for each view that is not paused, however large, and returns how many it worked on. */
    int doWork() {
        int worked = 0;
        for (LiveView view : views.values()) {
            worked += pauseNanos(view) <= 0 && attempt(view, Long.MAX_VALUE) ? 1 : 0;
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
                        && failure.commit() < Math.min(commit, ViewSchemas.lastSourceCommit(snapshot, table));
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
        shortestPauseNanos = Long.MAX_VALUE;
        for (LiveView view : views.values()) {
            long pauseNanos = pauseNanos(view);
            if (pauseNanos > 0) {
                shortestPauseNanos = Math.min(shortestPauseNanos, pauseNanos);
            } else if (attemptSmall(view)) {
                worked++;
            }
        }
        return worked;
    }

    /** How long a view still waits for a bulk load. An invalid one waits for its next try instead. */
    private long pauseNanos(LiveView view) {
        if (view.isWanted || view.failure() != null) {
            return 0;
        }
        try (Snapshot snapshot = store.snapshot()) {
            Table table = snapshot.table(view.id);
            return table == null ? 0 : loads.pauseOf(table).toNanos();
        }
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
                    view.isWanted = false;
                    view.isLarge = !job(view, context).applyPending(maxRows);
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
    private long nanosToSleep() {
        long nanos = shortestPauseNanos;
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
