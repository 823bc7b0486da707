package io.kdb.sql.view;

import io.kdb.sql.view.definition.ViewChain;
import io.kdb.sql.view.definition.ViewSchemas;
import io.kdb.store.Store;
import io.kdb.store.table.Change;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a reader does about views that lack commits: it helps and waits, and is told if that was not enough. */
final class Freshness {
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(2);

    private final Store store;
    private final Refresher refresher;

    /** How a wait ended. */
    enum Outcome {
        HOLDS,
        /** A view of the chain is stopped, or a refresh that saw the commit has failed. */
        STALLED,
        LATE
    }

    Freshness(Store store, Refresher refresher) {
        this.store = store;
        this.refresher = refresher;
    }

    /** Waits, for two seconds at most, until a view holds every commit up to this one. */
    Outcome await(int viewId, long commit) {
        return await(viewId, commit, LONGEST_WAIT);
    }

    /** Follows the commit down the view's chain. */
    Outcome await(int viewId, long commit, Duration patience) {
        long deadlineNanos = System.nanoTime() + patience.toNanos();
        while (true) {
            long seen = refresher.progress.count();
            LiveView next;
            try (Snapshot snapshot = store.snapshot()) {
                Table view = snapshot.table(viewId);
                Table link = view == null
                        ? null
                        : ViewChain.of(snapshot.catalog(), view).firstLacking(commit);
                if (view == null || link == null) {
                    return Outcome.HOLDS;
                }
                if (ViewSchemas.isStopped(link) || isHeldUp(snapshot, link) || !canRetry(snapshot, link, commit)) {
                    return Outcome.STALLED;
                }
                next = refresher.live(link.id());
            }
            boolean isInTime = refresher.help(next)
                    ? !refresher.isBackground() || System.nanoTime() - deadlineNanos < 0
                    : refresher.progress.awaitPast(seen, deadlineNanos);
            if (!isInTime) {
                return Outcome.LATE;
            }
        }
    }

    /** Has a chain refreshed soon, and returns whether something holds it up. */
    boolean hurry(Snapshot snapshot, Table view) {
        List<Table> links = ViewChain.of(snapshot.catalog(), view).links();
        links.forEach(link -> refresher.want(refresher.live(link.id())));
        return links.stream().anyMatch(refresher.refreshes::isStalled);
    }

    /** The database now, with the views among some tables at its commit if that takes only small refreshes. */
    Snapshot atOneCommit(Collection<Integer> tableIds) {
        Snapshot now = store.snapshot();
        List<Table> views = tableIds.stream()
                .flatMap(id -> Stream.ofNullable(now.table(id)))
                .filter(table -> table.definition().isDerived())
                .toList();
        List<Table> links = ViewChain.linksOf(now.catalog(), views);
        if (links.stream().allMatch(link -> link.pending().isEmpty())) {
            return now;
        }
        now.close();
        return Objects.requireNonNullElseGet(refresher.refreshes.align(links), store::snapshot);
    }

    /** Says how far a view is behind, and why. Null if it holds every commit up to this one. */
    @Nullable
    String notice(Snapshot snapshot, Table view, long commit) {
        ViewChain chain = ViewChain.of(snapshot.catalog(), view);
        Table first = chain.firstLacking(commit);
        if (first == null) {
            return null;
        }
        Change oldest = Objects.requireNonNull(first.pendingChanges().oldest());
        Backlog backlog = Backlog.of(chain.links(), snapshot, store.clock().instant());
        String name = ViewSchemas.named(view.schema().name());
        String behind = backlog.lag().toMillis() + " ms behind '"
                + snapshot.catalog().require(oldest.source()).schema().name() + "', with " + backlog.ranges()
                + " change(s) pending";
        if (invalidity(chain) instanceof String reason) {
            return name + " is invalid and " + behind + ": " + reason;
        }
        Table stopped = chain.links().stream()
                .filter(refresher.refreshes::isStalled)
                .findFirst()
                .orElse(null);
        if (stopped == null) {
            return name + " is " + behind;
        }
        return stopped.id() == view.id()
                ? name + " is stopped and " + behind
                : name + " is " + behind + ": it waits for '" + stopped.schema().name() + "', which is stopped";
    }

    /** Why the last refresh of a view failed, or of one that leads to it. */
    @Nullable
    String invalidity(ViewChain chain) {
        for (Table link : chain.links()) {
            if (refresher.live(link.id()).failure() instanceof LiveView.Failure failure) {
                return link.id() == chain.view().id()
                        ? failure.reason()
                        : "it waits for '" + link.schema().name() + "', which is invalid: " + failure.reason();
            }
        }
        return null;
    }

    private boolean isHeldUp(Snapshot snapshot, Table link) {
        ViewChain chain = ViewChain.of(snapshot.catalog(), link);
        return chain.canMixCommits() && chain.upstream().stream().anyMatch(refresher.refreshes::isStalled);
    }

    /** Ends the back-off of an invalid view if a commit since its failure may have removed the cause. */
    private boolean canRetry(Snapshot snapshot, Table link, long commit) {
        LiveView view = refresher.live(link.id());
        LiveView.Failure failure = view.failure();
        if (failure == null) {
            return true;
        }
        boolean hasChanged = failure.commit() < Math.min(commit, ViewSchemas.lastSourceCommit(snapshot, link));
        if (hasChanged) {
            view.retryAtOnce(store.clock().instant());
        }
        return hasChanged;
    }
}
