package io.kdb.sql.view;

import io.kdb.sql.exec.Executor;
import io.kdb.sql.exec.QueryContext;
import io.kdb.sql.exec.QueryLimits;
import io.kdb.sql.view.definition.ViewSchemas;
import io.kdb.store.Store;
import io.kdb.store.agent.WakeableAgent;
import io.kdb.store.metric.Latencies;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Decides who refreshes which view, and when. A commit wakes the quick agent before its sync, so the two overlap. That
 * agent applies small changes and hands large ones to the bulk agent, so that no tick waits behind another view's load. A
 * reader that finds its view behind and free applies a small change itself, which saves it two hand-overs between threads.
 *
 * <p>The quick agent passes over a view that is locked, so whoever else held the lock wakes it afterwards. It also
 * passes over the views of a table under a bulk load, which a reader does not.
 */
final class Refresher implements AutoCloseable {
    final Latencies times = new Latencies();
    final Progress progress = new Progress();
    final Refreshes refreshes;

    private final Store store;
    private final boolean background;
    private final Map<Integer, LiveView> views = new ConcurrentSkipListMap<>();
    private final WakeableAgent quick = new WakeableAgent("kdb-view-refresh", this::doQuickWork, this::nanosToSleep);
    private final WakeableAgent bulk = new WakeableAgent("kdb-view-build", this::doBulkWork, () -> Long.MAX_VALUE);
    private final BulkLoads loads;
    private volatile boolean closed;

    /** The time until the first pause ends, as the quick agent last found it. No other thread uses it. */
    private long shortestPauseNanos = Long.MAX_VALUE;

    Refresher(Store store, Executor executor, QueryLimits limits, InstantSource clock, boolean background) {
        this.store = store;
        refreshes = new Refreshes(store, executor, limits, clock, this);
        this.background = background;
        loads = new BulkLoads(store.clock(), id -> store.head().table(id) == null);
        try (Snapshot snapshot = store.snapshot()) {
            snapshot.tables().stream()
                    .filter(ViewSchemas::isView)
                    .forEach(table -> views.put(table.id(), new LiveView(table.id())));
        }
    }

    void start() {
        store.onWrite(loads::noteCommit);
        if (background) {
            store.onLogged(this::wakeForCommit);
            store.onPublish(this::wakeForCommit);
            quick.start();
            bulk.start();
        }
    }

    boolean isClosed() {
        return closed;
    }

    boolean isBackground() {
        return background;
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
            handBack(view);
        }
    }

    /** See {@link Refreshes#withJob}. */
    <T> T withJob(LiveView view, QueryContext context, Function<RefreshJob, T> work) {
        return refreshes.withJob(view, context, work);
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
        for (LiveView view : inRefreshOrder()) {
            worked += pauseNanos(view) <= 0 && refreshes.attempt(view, Long.MAX_VALUE) ? 1 : 0;
        }
        quick.wake();
        return worked;
    }

    /** Brings every view up to date, waiting for those that are being refreshed. An invalid one may stay behind. */
    void catchUp() {
        inRefreshOrder().forEach(view -> exclusively(view, () -> refreshes.attempt(view, Long.MAX_VALUE)));
    }

    /** Applies a view's changes on a reader's thread, if it is free and they are small, and returns whether it tried. */
    boolean help(LiveView view) {
        boolean worked = background ? attemptSmall(view) : refreshes.attempt(view, Long.MAX_VALUE);
        if (worked) {
            quick.wake();
        }
        return worked;
    }

    /** Gives up a lock that the quick agent may have found taken. */
    void handBack(LiveView view) {
        release(view);
        quick.wake();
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

    private void wakeForCommit() {
        if (!views.isEmpty()) {
            quick.wake();
        }
    }

    @SuppressWarnings("ThreadPriorityCheck") // Only the speed depends on the scheduler.
    private int doQuickWork() {
        // On a busy machine this thread wakes on the writer's core, and must not keep the writer from starting its
        // sync.
        Thread.yield();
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
        Table table = store.head().table(view.id);
        return table == null || ViewSchemas.isScheduled(table)
                ? 0
                : loads.pauseOf(table).toNanos();
    }

    private int doBulkWork() {
        int worked = 0;
        for (LiveView view : views.values()) {
            if (view.isLarge && refreshes.attempt(view, Long.MAX_VALUE)) {
                worked++;
                quick.wake();
            }
        }
        return worked;
    }

    private boolean attemptSmall(LiveView view) {
        if (!view.isLarge && refreshes.waitsForLargeView(view)) {
            view.isLarge = true;
        }
        boolean worked = !view.isLarge && refreshes.attempt(view, Refreshes.SMALL_ROWS);
        if (view.isLarge) {
            bulk.wake();
        }
        return worked;
    }

    private List<LiveView> inRefreshOrder() {
        try (Snapshot snapshot = store.snapshot()) {
            List<Table> all = views.keySet().stream()
                    .flatMap(id -> Stream.ofNullable(snapshot.table(id)))
                    .filter(view -> !ViewSchemas.isScheduled(view))
                    .toList();
            return snapshot.catalog().chainOf(all, _ -> true).stream()
                    .map(view -> live(view.id()))
                    .toList();
        }
    }

    void release(LiveView view) {
        view.lock.unlock();
        progress.advance();
    }

    /** How long the quick agent may sleep if nothing wakes it. A retry that is overdue is in other hands. */
    private long nanosToSleep() {
        long nanos = shortestPauseNanos;
        for (LiveView view : views.values()) {
            LiveView.Failure failure = view.failure();
            if (failure != null && !view.isLarge && !view.lock.isLocked() && refreshes.canStart(view, false)) {
                nanos = Math.min(
                        nanos,
                        Duration.between(store.clock().instant(), failure.retryAt())
                                .toNanos());
            }
        }
        return nanos;
    }
}
