package io.kdb.sql.view;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.exec.Executor;
import io.kdb.sql.exec.QueryContext;
import io.kdb.sql.exec.QueryLimits;
import io.kdb.sql.plan.Plan;
import io.kdb.store.Store;
import io.kdb.store.agent.WakeableAgent;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.io.StoreException;
import io.kdb.store.metric.Latencies;
import io.kdb.store.table.Catalog;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides who refreshes which view, and when. A commit wakes the quick agent, which applies small changes and hands large
 * ones to the bulk agent, so that no tick waits behind another view's load. A reader that finds its view behind and free
 * applies a small change itself, which saves it two hand-overs between threads.
 *
 * <p>The quick agent passes over a view that is locked, so whoever else held the lock wakes it afterwards. It also
 * passes over the views of a table under a bulk load, which a reader does not.
 *
 * <p>A refresh makes changes pending for the views on its view, so a chain needs no more than that. A view that could mix
 * commits is refreshed at the end of a {@link Round}. Whoever takes several locks takes a view's before its sources'.
 */
final class Refresher implements AutoCloseable {
    /** The most rows that a refresh may read and still count as small: a few milliseconds of work. */
    private static final long SMALL_ROWS = 100_000;

    final Latencies times = new Latencies();
    final Progress progress = new Progress();

    private final Store store;
    private final Executor executor;
    private final QueryLimits limits;
    private final InstantSource clock;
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

    /** Does a statement's work on a view that the caller has locked, once the views that lead to it are up to date. */
    <T> T withJob(LiveView view, QueryContext context, Function<RefreshJob, T> work) {
        ViewChain chain = chainOf(view);
        if (chain == null || chain.upstream().isEmpty()) {
            return work.apply(job(view, context, null));
        }
        BiPredicate<LiveView, Round> refresh = (member, round) ->
                member.equals(view) || job(member, context, round).applyPending(Long.MAX_VALUE);
        try (Round round = Objects.requireNonNull(round(chain.links(), member -> member.lockFor(context), refresh))) {
            if (round.catalog().table(view.id) instanceof Table table) {
                ViewChain.of(round.catalog(), table).requireOneCommit();
            }
            return work.apply(job(view, context, round));
        }
    }

    /** The database with some views, and those that lead to them, at its commit. Null if that is more than a small job. */
    @Nullable
    Snapshot align(List<Table> links) {
        if (closed || links.stream().anyMatch(link -> live(link.id()).isLarge || isStalled(link))) {
            return null;
        }
        Round round = round(links, LiveView::lockSoon, (member, within) -> apply(member, smallRows(), within));
        return round == null ? null : round.snapshot();
    }

    /** Whether a view is behind, and no refresh is about to change that. */
    boolean isStalled(Table view) {
        return !view.pending().isEmpty()
                && (ViewSchemas.isStopped(view) || live(view.id()).failure() != null);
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
        for (LiveView view : inRefreshOrder()) {
            worked += pauseNanos(view) <= 0 && attempt(view, Long.MAX_VALUE) ? 1 : 0;
        }
        quick.wake();
        return worked;
    }

    /** Brings every view up to date, waiting for those that are being refreshed. An invalid one may stay behind. */
    void catchUp() {
        inRefreshOrder().forEach(view -> exclusively(view, () -> attempt(view, Long.MAX_VALUE)));
    }

    /** Applies a view's changes on a reader's thread, if it is free and they are small, and returns whether it tried. */
    boolean help(LiveView view) {
        boolean worked = background ? attemptSmall(view) : attempt(view, Long.MAX_VALUE);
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
        if (!view.isLarge && waitsForLargeView(view)) {
            view.isLarge = true;
        }
        boolean worked = !view.isLarge && attempt(view, SMALL_ROWS);
        if (view.isLarge) {
            bulk.wake();
        }
        return worked;
    }

    /** Such a view must follow on the bulk agent, or a steady load would never leave its source free. */
    private boolean waitsForLargeView(LiveView view) {
        return chainOf(view) instanceof ViewChain chain
                && chain.canMixCommits()
                && !chain.view().pending().isEmpty()
                && chain.upstream().stream().anyMatch(link -> live(link.id()).isLarge);
    }

    /** Works on a view if it is free and due. */
    private boolean attempt(LiveView view, long maxRows) {
        boolean canWait = maxRows > SMALL_ROWS;
        if (closed || !isDue(view, canWait) || !view.lock.tryLock()) {
            return false;
        }
        try {
            if (isDue(view, canWait) && chainOf(view) instanceof ViewChain chain) {
                if (chain.canMixCommits()) {
                    applyAfterRound(view, chain, maxRows, canWait ? LiveView::lockSoon : each -> each.lock.tryLock());
                } else {
                    apply(view, maxRows, null);
                }
            }
        } finally {
            release(view);
        }
        return true;
    }

    private void applyAfterRound(LiveView view, ViewChain chain, long maxRows, Predicate<LiveView> lock) {
        try (Round round =
                round(chain.links(), lock, (member, within) -> member.equals(view) || apply(member, maxRows, within))) {
            if (round != null
                    && round.catalog().table(view.id) instanceof Table table
                    && !ViewChain.of(round.catalog(), table).wouldMixCommits()) {
                apply(view, maxRows, round);
            }
        }
    }

    /** Applies a locked view's changes, and returns whether it did. A failure makes it invalid, and goes no further. */
    private boolean apply(LiveView view, long maxRows, @Nullable Round round) {
        long commit = heldBySources(view, round);
        try (QueryContext context = executor.newQuery(limits)) {
            view.isWanted = false;
            view.isLarge = !job(view, context, round).applyPending(maxRows);
            return !view.isLarge;
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
            boolean explainsItself = e instanceof SqlException || e instanceof StoreException;
            // A refresh that TRUNCATE overtook, or that was cancelled, has only to start again.
            if (!(e instanceof StoreException refused && refused.kind() == StoreException.Kind.CONFLICT)
                    && !(e instanceof SqlException ended && ended.state() == SqlState.QUERY_CANCELED)) {
                view.failed(explainsItself ? String.valueOf(e.getMessage()) : e.toString(), commit, clock.instant());
            }
            return false;
        }
    }

    private RefreshJob job(LiveView view, QueryContext context, @Nullable Round round) {
        return new RefreshJob(
                round == null ? store::begin : () -> round.begin(view), executor, clock, times, view, context);
    }

    private @Nullable Round round(List<Table> links, Predicate<LiveView> lock, BiPredicate<LiveView, Round> refresh) {
        return Round.run(
                store, this, links.stream().map(link -> live(link.id())).toList(), lock, refresh);
    }

    private long smallRows() {
        return background ? SMALL_ROWS : Long.MAX_VALUE;
    }

    private boolean isDue(LiveView view, boolean canWait) {
        LiveView.Failure failure = view.failure();
        return (failure == null || !clock.instant().isBefore(failure.retryAt())) && canStart(view, canWait);
    }

    /** Whether a view has work, and nothing in its way. What would be is a stop, or a source that a round cannot have. */
    private boolean canStart(LiveView view, boolean canWait) {
        ViewChain chain = chainOf(view);
        if (chain == null || chain.view().pending().isEmpty() || ViewSchemas.isStopped(chain.view())) {
            return false;
        }
        return !chain.canMixCommits()
                || chain.upstream().stream()
                        .noneMatch(link -> isStalled(link)
                                || (!canWait && live(link.id()).lock.isLocked()));
    }

    private @Nullable ViewChain chainOf(LiveView view) {
        try (Snapshot snapshot = store.snapshot()) {
            return snapshot.table(view.id) instanceof Table table ? ViewChain.of(snapshot.catalog(), table) : null;
        }
    }

    private List<LiveView> inRefreshOrder() {
        try (Snapshot snapshot = store.snapshot()) {
            List<Table> all = views.keySet().stream()
                    .flatMap(id -> Stream.ofNullable(snapshot.table(id)))
                    .toList();
            return snapshot.catalog().chainOf(all, _ -> true).stream()
                    .map(view -> live(view.id()))
                    .toList();
        }
    }

    private long heldBySources(LiveView view, @Nullable Round round) {
        try (Snapshot snapshot = store.snapshot()) {
            Catalog catalog = round == null ? snapshot.catalog() : round.catalog();
            return catalog.table(view.id) instanceof Table table
                    ? catalog.positionOf(table).held()
                    : catalog.commit();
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
            if (failure != null && !view.isLarge && !view.lock.isLocked() && canStart(view, false)) {
                nanos = Math.min(
                        nanos,
                        Duration.between(clock.instant(), failure.retryAt()).toNanos());
            }
        }
        return nanos;
    }
}
