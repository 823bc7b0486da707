package io.kdb.sql.feed;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.store.Watch;
import io.kdb.store.Watch.Revision;
import io.kdb.store.table.Table;
import java.time.Instant;
import java.time.InstantSource;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The changes of one table, and those who read them. It outlives its last subscriber, who may come back. */
final class Feed {
    final int tableId;
    final boolean isOfView;
    final Watch watch;
    final Set<Subscription> subscribers = ConcurrentHashMap.newKeySet();

    /** What readers of the view are told while it cannot be refreshed. */
    volatile @Nullable String failure;

    private final InstantSource clock;
    private final RecentChanges recent;

    /** For a view, commit numbers up to this one may have been given out for other rows than they stand for here. */
    private final long lastAmbiguousCommit;

    private volatile Instant lastLeft;

    Feed(Table table, Watch watch, long lastAmbiguousCommit, InstantSource clock) {
        tableId = table.id();
        isOfView = table.definition().isDerived();
        this.watch = watch;
        this.lastAmbiguousCommit = lastAmbiguousCommit;
        this.clock = clock;
        recent = new RecentChanges(watch.start());
        lastLeft = clock.instant();
    }

    /** Takes in what has been committed, and lets go of what is too old. For one thread at a time. */
    void advance() {
        for (Revision next = poll(); next != null; next = poll()) {
            synchronized (this) {
                recent.add(next, clock.instant());
                notifyAll();
            }
        }
        Instant now = clock.instant();
        synchronized (this) {
            recent.trim(now);
        }
        Instant overdue = now.minus(RecentChanges.MAX_AGE);
        subscribers.forEach(subscriber -> subscriber.endIfReadingSince(overdue));
    }

    /** Whether nobody has been here for so long that nobody could resume. */
    boolean isAbandoned() {
        return subscribers.isEmpty() && lastLeft.plus(RecentChanges.MAX_AGE).isBefore(clock.instant());
    }

    synchronized OptionalLong versionToResumeFrom(long commit) {
        OptionalLong version = recent.firstVersionOf(commit);
        boolean isSafe = version.isPresent()
                && !(isOfView && commit <= lastAmbiguousCommit)
                && !recent.isReplacedAfter(version.getAsLong());
        return isSafe ? version : OptionalLong.empty();
    }

    /** The revision after a version. Null if none comes before the deadline, or once the caller has been ended. */
    synchronized @Nullable Revision await(long version, long deadlineNanos, BooleanSupplier isEnded)
            throws InterruptedException {
        while (!isEnded.getAsBoolean()) {
            if (!recent.reachesBackTo(version)) {
                throw new SqlException(
                        SqlState.PROGRAM_LIMIT_EXCEEDED,
                        "this subscriber is too slow: it fell behind by more than a minute or 64 MiB of changes;"
                                + " subscribe again, perhaps to fewer symbols");
            }
            Revision next = recent.after(version);
            long leftNanos = deadlineNanos - System.nanoTime();
            if (next != null || leftNanos <= 0) {
                return next;
            }
            TimeUnit.NANOSECONDS.timedWait(this, leftNanos);
        }
        return null;
    }

    synchronized void leave(Subscription subscriber) {
        lastLeft = clock.instant();
        subscribers.remove(subscriber);
        notifyAll();
    }

    private @Nullable Revision poll() {
        return watch.poll(RecentChanges.MAX_BYTES);
    }
}
