package io.kdb.sql.view;

import io.kdb.sql.budget.Allowance;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.exec.Executor;
import io.kdb.sql.exec.QueryContext;
import io.kdb.sql.exec.QueryLimits;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.view.definition.ViewChain;
import io.kdb.sql.view.definition.ViewSchemas;
import io.kdb.store.Store;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.io.StoreException;
import io.kdb.store.table.Catalog;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.time.InstantSource;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Runs one refresh of a view, for whichever thread {@link Refresher} lets. A refresh makes changes pending for the views on
 * its view, so a chain needs no more than that. A view that could mix commits is refreshed at the end of a {@link Round}.
 * Whoever takes several locks takes a view's before its sources'.
 */
final class Refreshes {
    /** The most rows that a refresh may read and still count as small: a few milliseconds of work. */
    static final long SMALL_ROWS = 100_000;

    private final Store store;
    private final Executor executor;
    private final QueryLimits limits;
    private final InstantSource clock;
    private final Refresher refresher;

    Refreshes(Store store, Executor executor, QueryLimits limits, InstantSource clock, Refresher refresher) {
        this.store = store;
        this.executor = executor;
        // A view that ran out of time would never catch up.
        this.limits = limits.withoutTimeout();
        this.clock = clock;
        this.refresher = refresher;
    }

    /** Does a statement's work on a view that the caller has locked, once the views that lead to it are up to date. */
    <T> T withJob(LiveView view, QueryContext context, Function<RefreshJob, T> work) {
        ViewChain chain = chainOf(view);
        if (chain == null || chain.upstream().isEmpty()) {
            return work.apply(job(view, context, null));
        }
        try (Round round = roundFor(context, view, chain)) {
            if (round.catalog().table(view.id) instanceof Table table) {
                ViewChain.of(round.catalog(), table).requireOneCommit();
            }
            return work.apply(job(view, context, round));
        }
    }

    /** The database with some views, and those that lead to them, at its commit. Null if that is more than a small job. */
    @Nullable
    Snapshot align(List<Table> links) {
        if (refresher.isClosed()
                || links.stream().anyMatch(link -> refresher.live(link.id()).isLarge || isStalled(link))) {
            return null;
        }
        Round round = round(
                links,
                LiveView::lockSoon,
                (member, within) -> apply(member, refresher.isBackground() ? SMALL_ROWS : Long.MAX_VALUE, within));
        return round == null ? null : round.snapshot();
    }

    /**
     * The database with a view, and those that lead to it, at its commit, however much work that is for a statement. Null if
     * one of them does not come free in a moment. A view that is stopped stays as it is.
     */
    @Nullable
    Snapshot catchUp(LiveView view, QueryContext statement) {
        statement.checkCancelled();
        List<Table> links = chainOf(view) instanceof ViewChain chain ? chain.links() : List.of();
        Round round = round(links, LiveView::lockSoon, (member, within) -> applyFor(statement, member, within));
        return round == null ? null : round.snapshot();
    }

    /** Does work that runs plans, under the limits of a background refresh. */
    void query(Consumer<Function<Plan, BatchCursor>> work) {
        try (QueryContext context = executor.newQuery(limits)) {
            work.accept(plan -> executor.run(plan, context));
        }
    }

    /** Whether a view is behind, and no refresh is about to change that. */
    boolean isStalled(Table view) {
        return !view.pending().isEmpty()
                && (ViewSchemas.isStopped(view) || refresher.live(view.id()).failure() != null);
    }

    /** Such a view must follow on the bulk agent, or a steady load would never leave its source free. */
    boolean waitsForLargeView(LiveView view) {
        return chainOf(view) instanceof ViewChain chain
                && chain.canMixCommits()
                && followsPending(chain.view())
                && chain.upstream().stream().anyMatch(link -> refresher.live(link.id()).isLarge);
    }

    /** Works on a view if it is free and due. */
    boolean attempt(LiveView view, long maxRows) {
        boolean canWait = maxRows > SMALL_ROWS;
        if (refresher.isClosed() || !isDue(view, canWait) || !view.lock.tryLock()) {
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
            refresher.release(view);
        }
        return true;
    }

    /** Whether a view has work, and nothing in its way. What would be is a stop, or a source that a round cannot have. */
    boolean canStart(LiveView view, boolean canWait) {
        ViewChain chain = chainOf(view);
        if (chain == null || !followsPending(chain.view()) || ViewSchemas.isStopped(chain.view())) {
            return false;
        }
        return !chain.canMixCommits()
                || chain.upstream().stream()
                        .noneMatch(link -> isStalled(link)
                                || (!canWait && refresher.live(link.id()).lock.isLocked()));
    }

    /** Whether a view has changes pending, and no schedule that they wait for. */
    private static boolean followsPending(Table view) {
        return !view.pending().isEmpty() && !ViewSchemas.isScheduled(view);
    }

    private Round roundFor(QueryContext statement, LiveView view, ViewChain chain) {
        Round round = null;
        while (round == null) {
            statement.checkCancelled();
            round = round(
                    chain.links(),
                    member -> member.lockFor(statement),
                    (member, within) -> member.equals(view) || applyFor(statement, member, within));
        }
        return round;
    }

    private boolean applyFor(QueryContext statement, LiveView source, Round round) {
        try {
            return job(source, statement, round).applyPending(Long.MAX_VALUE);
        } catch (SqlException e) {
            throw e.within(ViewSchemas.named(ViewSchemas.name(round.catalog().require(source.id))));
        }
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
        boolean hadDisk = store.outage() == null;
        try (QueryContext context = executor.newQuery(limits)) {
            view.isWanted = false;
            // A reader may be applying them, and its statement's memory and cancellation are not the view's.
            view.isLarge =
                    !Allowance.UNLIMITED.during(() -> job(view, context, round).applyPending(maxRows));
            return !view.isLarge;
        } catch (RuntimeException | VirtualMachineError e) {
            boolean explainsItself = e instanceof SqlException || e instanceof StoreException;
            boolean lostDisk = hadDisk && e instanceof StoreException && store.outage() != null;
            // A refresh that TRUNCATE overtook, or that was cancelled, has only to start again. So has one that
            // found the disk out of order, since the next keeps its rows in memory.
            if (!lostDisk
                    && !(e instanceof StoreException refused && refused.kind() == StoreException.Kind.CONFLICT)
                    && !(e instanceof SqlException ended && ended.state() == SqlState.QUERY_CANCELED)) {
                view.failed(
                        explainsItself ? String.valueOf(e.getMessage()) : e.toString(),
                        commit,
                        store.clock().instant());
            }
            return false;
        }
    }

    private RefreshJob job(LiveView view, QueryContext context, @Nullable Round round) {
        return new RefreshJob(
                round == null ? store::beginAtHead : () -> round.begin(view),
                executor,
                clock,
                refresher.times,
                view,
                context);
    }

    private @Nullable Round round(List<Table> links, Predicate<LiveView> lock, BiPredicate<LiveView, Round> refresh) {
        return Round.run(
                store,
                refresher,
                links.stream().map(link -> refresher.live(link.id())).toList(),
                lock,
                refresh);
    }

    private boolean isDue(LiveView view, boolean canWait) {
        LiveView.Failure failure = view.failure();
        return (failure == null || !store.clock().instant().isBefore(failure.retryAt())) && canStart(view, canWait);
    }

    /** As a refresh of the view would find it: a round reads only what has been published, and any other the head. */
    private @Nullable ViewChain chainOf(LiveView view) {
        ViewChain chain = chainIn(store.head(), view);
        if (chain == null || !chain.canMixCommits()) {
            return chain;
        }
        try (Snapshot snapshot = store.snapshot()) {
            return chainIn(snapshot.catalog(), view);
        }
    }

    private static @Nullable ViewChain chainIn(Catalog catalog, LiveView view) {
        return catalog.table(view.id) instanceof Table table ? ViewChain.of(catalog, table) : null;
    }

    private long heldBySources(LiveView view, @Nullable Round round) {
        Catalog catalog = round == null ? store.head() : round.catalog();
        return catalog.table(view.id) instanceof Table table
                ? catalog.positionOf(table).held()
                : catalog.commit();
    }
}
