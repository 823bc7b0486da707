package io.kdb.sql.feed;

import io.kdb.sql.error.Spelling;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.exec.Executor;
import io.kdb.sql.exec.QueryLimits;
import io.kdb.sql.view.MaterializedViews;
import io.kdb.store.Store;
import io.kdb.store.Watch;
import io.kdb.store.agent.WakeableAgent;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The change feeds of one database. A commit wakes one thread, which moves the changes into each feed's buffer and wakes
 * the subscribers, so a writer's cost does not depend on how many they are or how fast they read. Any thread may use it.
 */
public final class Feeds implements AutoCloseable {
    private static final long SWEEP_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Store store;
    private final Executor executor;
    private final MaterializedViews views;
    private final QueryLimits limits;
    private final InstantSource clock;
    private final Map<Integer, Feed> byTable = new ConcurrentHashMap<>();
    private final WakeableAgent agent =
            new WakeableAgent("kdb-feed", this::doWork, () -> byTable.isEmpty() ? Long.MAX_VALUE : SWEEP_NANOS);

    /**
     * The last commit that a view's feed which is no more may have given out. A view's rows and their ids can change
     * without a new commit, in a rebuild or after a crash, and only that feed could have told.
     */
    private long lastForgottenCommit;

    private boolean started;
    private boolean closed;

    public Feeds(Store store, Executor executor, MaterializedViews views, QueryLimits limits, InstantSource clock) {
        this.store = store;
        this.executor = executor;
        this.views = views;
        this.limits = limits.withoutTimeout();
        this.clock = clock;
        lastForgottenCommit = lastCommit();
    }

    /**
     * Subscribes to a table or a materialized view. Like any read, it first waits for a view that is behind.
     *
     * @param resumeAfter the commit of the last event that the subscriber took in before, if any
     */
    public Subscription subscribe(Interest interest, @Nullable Long resumeAfter) {
        String notice = views.awaitFresh(interest.name(), lastCommit());
        Subscription subscription = join(interest, resumeAfter);
        if (notice != null) {
            subscription.notice(notice);
        }
        agent.wake();
        return subscription;
    }

    /** How many subscriptions are open. */
    public int subscribers() {
        return byTable.values().stream()
                .mapToInt(feed -> feed.subscribers.size())
                .sum();
    }

    /** Brings every feed up to date on this thread, and ends what is overdue. It leaves no work, and so returns 0. */
    public synchronized int doWork() {
        for (Feed feed : byTable.values()) {
            try {
                feed.advance();
                if (feed.isAbandoned()) {
                    discard(feed, "nobody reads this feed");
                } else if (feed.isOfView && !feed.subscribers.isEmpty()) {
                    feed.failure = hurryView(feed.tableId);
                }
            } catch (RuntimeException | VirtualMachineError e) {
                // A revision is lost, so nobody may go on from here.
                discard(feed, "the feed failed: " + e.getMessage());
            }
        }
        return 0;
    }

    /** Ends every subscription. */
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            byTable.values().forEach(feed -> discard(feed, "the database is closed"));
        }
        agent.close();
    }

    private synchronized Subscription join(Interest interest, @Nullable Long resumeAfter) {
        requireOpen();
        try (Snapshot snapshot = store.snapshot()) {
            Table table = find(snapshot, interest.name());
            Selection selection = new Selection(table, interest);
            doWork();
            Feed known = byTable.get(table.id());
            Feed feed = known == null ? open(table) : known;
            Subscription subscription = new Subscription(feed, interest, selection, this::read, this::feedOf);
            if (known != null && resumeAfter != null) {
                subscription.resumeAfter(resumeAfter);
            }
            feed.subscribers.add(subscription);
            return subscription;
        }
    }

    private synchronized Feed feedOf(Table table) {
        requireOpen();
        return byTable.get(table.id()) instanceof Feed known ? known : open(table);
    }

    private void requireOpen() {
        if (closed) {
            throw new SqlException(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "the database is closed");
        }
    }

    private SnapshotRows read(Watch.Moment moment, Table table, Selection selection) {
        return new SnapshotRows(
                moment.snapshot(), table, selection, executor, executor.newQuery(limits), clock.instant());
    }

    private Feed open(Table table) {
        if (!started) {
            started = true;
            store.onPublish(() -> {
                if (!byTable.isEmpty()) {
                    agent.wake();
                }
            });
            agent.start();
        }
        Watch watch = store.watch(table.id());
        if (watch == null) {
            throw new SqlException(
                    SqlState.UNDEFINED_TABLE, "'" + table.schema().name() + "' has been dropped");
        }
        try (Snapshot snapshot = store.snapshot()) {
            // The table may have taken the name of a view, whose subscribers must not resume here.
            if (byTable.values().stream().anyMatch(old -> old.isOfView && snapshot.table(old.tableId) == null)) {
                lastForgottenCommit = snapshot.commit();
            }
        }
        Feed feed = new Feed(table, watch, lastForgottenCommit, store.clock());
        byTable.put(table.id(), feed);
        return feed;
    }

    private void discard(Feed feed, String reason) {
        byTable.remove(feed.tableId);
        feed.watch.close();
        feed.subscribers.forEach(
                subscriber -> subscriber.end(new SqlException(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, reason)));
        if (feed.isOfView) {
            lastForgottenCommit = lastCommit();
        }
    }

    /**
     * A subscriber is a reader that is always there, so its view does not pause for a bulk load.
     *
     * @return a notice if the view is invalid
     */
    private @Nullable String hurryView(int tableId) {
        try (Snapshot snapshot = store.snapshot()) {
            return snapshot.table(tableId) instanceof Table table && MaterializedViews.isBehind(snapshot, table)
                    ? views.readWithoutWaiting(snapshot, table.schema().name())
                    : null;
        }
    }

    private long lastCommit() {
        try (Snapshot snapshot = store.snapshot()) {
            return snapshot.commit();
        }
    }

    private static Table find(Snapshot snapshot, String name) {
        if (snapshot.table(name) instanceof Table table) {
            return table;
        }
        if (snapshot.properties().containsKey(name)) {
            throw new SqlException(
                    SqlState.WRONG_OBJECT_TYPE,
                    "'" + name + "' is a view that stores no rows; subscribe to a table or a materialized view");
        }
        List<String> names =
                snapshot.tables().stream().map(table -> table.schema().name()).toList();
        throw new SqlException(
                SqlState.UNDEFINED_TABLE,
                "table or materialized view '" + name + "' does not exist" + Spelling.suggestion(name, names));
    }
}
