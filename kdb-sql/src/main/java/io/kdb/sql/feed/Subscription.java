package io.kdb.sql.feed;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.view.MaterializedViews;
import io.kdb.store.Watch;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.table.Change;
import io.kdb.store.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One subscriber's place in a feed. One thread reads it, at its own pace, and any thread may end it. Once it has ended,
 * reading throws a {@link SqlException} with the reason.
 */
public final class Subscription implements AutoCloseable {
    /** Opens the rows of a snapshot event, which then own the moment's snapshot. */
    @FunctionalInterface
    interface SnapshotReader {
        SnapshotRows open(Watch.Moment moment, Table table, Selection selection);
    }

    private final Interest interest;
    private final SnapshotReader reader;
    private final Function<Table, Feed> feeds;
    private final AtomicReference<@Nullable SqlException> ending = new AtomicReference<>();
    private volatile Feed feed;
    private volatile @Nullable SnapshotRows reading;

    private Selection selection;
    private boolean needsSnapshot = true;
    private List<String> notices = List.of();
    private boolean knowsOfFailure;
    private long version;
    private long commit;

    /** @param feeds gives the feed of a view that has replaced the one of {@code feed} */
    Subscription(
            Feed feed, Interest interest, Selection selection, SnapshotReader reader, Function<Table, Feed> feeds) {
        this.feeds = feeds;
        this.feed = feed;
        this.interest = interest;
        this.selection = selection;
        this.reader = reader;
    }

    /** Goes on after a commit without a snapshot, if the feed has all that came since. */
    void resumeAfter(long lastCommit) {
        feed.versionToResumeFrom(lastCommit).ifPresent(found -> {
            version = found;
            commit = lastCommit;
            needsSnapshot = false;
        });
    }

    /** Adds a notice to the next snapshot. */
    void notice(String text) {
        notices = List.of(text);
    }

    /** The next event, which is a heartbeat if there is nothing to tell within some time. */
    public Event next(Duration patience) throws InterruptedException {
        closeSnapshot();
        String failure = feed.failure;
        if (knowsOfFailure != (failure != null)) {
            knowsOfFailure = failure != null;
            notices = failure == null ? List.of() : List.of(failure);
            needsSnapshot = true;
        }
        long deadlineNanos = System.nanoTime() + patience.toNanos();
        while (!needsSnapshot) {
            Watch.Revision revision = feed.await(version, deadlineNanos, () -> ending.get() != null);
            requireOpen();
            if (revision == null) {
                return new Event.Heartbeat(commit);
            }
            if (take(revision) instanceof Event event) {
                return event;
            }
        }
        return snapshot();
    }

    /** Ends the subscription, unless it has ended already, and lets go of all that it holds. */
    public void end(SqlException reason) {
        ending.compareAndSet(null, reason);
        feed.leave(this);
        closeSnapshot();
    }

    @Override
    public void close() {
        if (ending.get() == null) {
            end(new SqlException(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "the subscription is closed"));
        }
    }

    void endIfReadingSince(Instant time) {
        if (reading instanceof SnapshotRows rows && rows.isOpenSince(time)) {
            end(new SqlException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "this subscriber is too slow: it did not read its snapshot within a minute;"
                            + " subscribe again, with a later 'from' or fewer symbols"));
        }
    }

    private Event.@Nullable Change take(Watch.Revision revision) {
        version = revision.version();
        commit = revision.lastCommit();
        Change.Rows listed = null;
        for (Change change : revision.changes()) {
            switch (change) {
                case Change.Rows rows -> listed = rows;
                case Change.Span span -> needsSnapshot |= selection.isHitBy(span);
            }
        }
        return needsSnapshot || listed == null ? null : selection.change(commit, listed);
    }

    private Event.Snapshot snapshot() {
        requireOpen();
        Watch.Moment moment = now();
        SnapshotRows rows;
        try {
            Table table = stillNamed(moment.snapshot().table(feed.tableId));
            selection = new Selection(table, interest);
            version = moment.version();
            commit = table.lastCommit();
            rows = reader.open(moment, table, selection);
        } catch (RuntimeException e) {
            moment.snapshot().close();
            throw e;
        }
        reading = rows;
        if (ending.get() != null) {
            rows.close();
        }
        Event.Snapshot event = new Event.Snapshot(commit, selection.columns(), whileOpen(rows), notices);
        needsSnapshot = false;
        notices = List.of();
        return event;
    }

    /** The database now, in the feed of whichever view has the name by then. */
    private Watch.Moment now() {
        while (true) {
            Watch.Moment moment = feed.watch.now();
            if (!(feed.isOfView
                    && moment.snapshot().table(interest.name()) instanceof Table successor
                    && successor.id() != feed.tableId
                    && MaterializedViews.isView(successor))) {
                return moment;
            }
            moment.snapshot().close();
            moveTo(feeds.apply(successor));
        }
    }

    private void moveTo(Feed next) {
        feed.leave(this);
        feed = next;
        next.subscribers.add(this);
        if (ending.get() != null) {
            next.leave(this);
        }
    }

    /** Rows that fail with the subscription's reason if it ends, so that a part never passes for the whole. */
    private BatchCursor whileOpen(SnapshotRows rows) {
        return () -> {
            Batch batch;
            try {
                batch = rows.next();
            } catch (SqlException e) {
                requireOpen();
                throw e;
            }
            requireOpen();
            return batch;
        };
    }

    private Table stillNamed(@Nullable Table table) {
        if (table == null) {
            throw new SqlException(SqlState.UNDEFINED_TABLE, "'" + interest.name() + "' has been dropped");
        }
        if (!table.schema().name().equalsIgnoreCase(interest.name())) {
            throw new SqlException(
                    SqlState.UNDEFINED_TABLE,
                    "'" + interest.name() + "' has been renamed to '"
                            + table.schema().name() + "'");
        }
        return table;
    }

    private void closeSnapshot() {
        if (reading instanceof SnapshotRows rows) {
            rows.close();
        }
    }

    private void requireOpen() {
        if (ending.get() instanceof SqlException reason) {
            throw reason;
        }
    }
}
