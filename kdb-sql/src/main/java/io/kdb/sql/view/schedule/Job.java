package io.kdb.sql.view.schedule;

import io.kdb.sql.exec.QueryContext;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.view.schedule.ScheduleStatus.State;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The state of one view's schedule. The {@link Scheduler}'s lock guards it. */
final class Job {
    private static final long FIRST_RETRY = Nanos.SECOND;
    private static final long LONGEST_RETRY = 5 * Nanos.MINUTE;

    /** Failures in a row, of which the last was at {@code atNanos}. */
    private record Failure(String reason, int count, long atNanos) {
        long retryAt() {
            return atNanos + Math.min(FIRST_RETRY << Math.min(count - 1, 20), LONGEST_RETRY);
        }
    }

    final int id;
    final String name;

    Set<Integer> upstream = Set.of();

    boolean isStopped;

    /** Whether a statement has asked for a refresh that has not begun. */
    boolean isRequested;

    /** Of the refresh that is running. */
    @Nullable
    QueryContext running;

    /** Whether a statement asked for the refresh that is running. */
    boolean runsOnRequest;

    /** How many refreshes have begun. */
    int attempts;

    private Timetable timetable;
    private LastRefresh last;
    private @Nullable Outcome outcome;
    private @Nullable Failure failure;
    private @Nullable Long lastAttempt;
    private boolean isCancelled;
    private long successes;
    private long rowsRead;

    /** What the timetable counts from: the last refresh, unless one was cancelled or the clock was set back since. */
    private LastRefresh origin;

    private long period;
    private long delayNanos;

    /** When it was first found due. It waits only for refreshes that were due by then, or a busy view would starve it. */
    private long dueSince = Timetable.NEVER;

    Job(Scheduler.Entry entry) {
        id = entry.id();
        name = entry.name();
        timetable = entry.timetable();
        last = entry.last();
        origin = last;
        lastAttempt = last.hasHappened() ? last.startNanos() : null;
        countFrom(last);
        if (last.isMissing()) {
            period = Long.MIN_VALUE;
        }
    }

    void follow(Scheduler.Entry entry) {
        upstream = entry.upstream();
        if (!timetable.hasTimesOf(entry.timetable())) {
            timetable = entry.timetable();
            countFrom(origin);
        }
        if (entry.isStopped() && !isStopped) {
            cancel();
        }
        isStopped = entry.isStopped();
    }

    /** When its next refresh should begin, if nothing is in the way. */
    long nextNanos(long now) {
        if (isRequested) {
            return now;
        }
        if (isStopped) {
            return Timetable.NEVER;
        }
        return failure == null ? Nanos.saturatedAdd(period, delayNanos) : failure.retryAt();
    }

    /**
     * Takes note of the time, and returns whether a refresh should begin. After a small step back of the clock no period
     * runs twice; after one of more than the interval the schedule starts afresh, and does not wait for the old time.
     */
    boolean isDue(long now) {
        if (origin.finishNanos() > Nanos.saturatedAdd(now, timetable.intervalNanos())) {
            countFrom(LastRefresh.none(now));
        }
        if (failure != null && failure.atNanos() > now) {
            failure = new Failure(failure.reason(), failure.count(), now);
        }
        boolean isDue = running == null && nextNanos(now) <= now;
        dueSince = isDue ? Math.min(dueSince, now) : Timetable.NEVER;
        return isDue;
    }

    /** Whether a view that depends on this one, and is due, has to wait. One that was asked for waits for no mishap. */
    boolean holdsUp(Job dependent) {
        boolean owes = period <= dependent.dueSince || error() != null;
        return isAskedFor() || (owes && !(dependent.isRequested && (running == null || isTroubled())));
    }

    boolean isTroubled() {
        return isStopped || failure != null;
    }

    boolean isAskedFor() {
        return isRequested || (running != null && runsOnRequest);
    }

    /** Whether the refresh with a number is over. */
    boolean hasEnded(int attempt) {
        return attempts > attempt || (attempts == attempt && running == null);
    }

    void begin(QueryContext context, long now) {
        running = context;
        attempts++;
        lastAttempt = now;
        isCancelled = false;
        dueSince = Timetable.NEVER;
    }

    void cancel() {
        isRequested = false;
        if (running != null) {
            isCancelled = true;
            running.cancel();
        }
    }

    void succeeded(Outcome done) {
        outcome = done;
        successes++;
        rowsRead += done.rowsRead();
        last = done.refresh();
        failure = null;
        isCancelled = false;
        countFrom(last);
    }

    /** A refresh has failed, and the statement that ran it says so. The schedule goes on as if it had never begun. */
    void withdrawn() {
        isCancelled = false;
    }

    /** A refresh that was cancelled gives up its period, unless the view was stopped: that one runs at the start. */
    void failed(String reason, long now) {
        if (!isCancelled) {
            failure = new Failure(reason, failure == null ? 1 : failure.count() + 1, now);
        } else if (!isStopped) {
            failure = null;
            countFrom(LastRefresh.none(now));
        }
    }

    /** Why the last refresh did not finish, if it did not. */
    @Nullable
    String error() {
        if (isCancelled && running == null) {
            return "the refresh was cancelled";
        }
        return failure == null ? null : failure.reason();
    }

    /** Why its rows are older than its schedule promises, if the fault is its own. */
    @Nullable
    String trouble() {
        if (isStopped) {
            return "is stopped";
        }
        return error() == null ? null : "was not refreshed: " + error();
    }

    ScheduleStatus status(long now, @Nullable Job blocker, @Nullable String trouble) {
        long next = nextNanos(now);
        return new ScheduleStatus(
                state(next, blocker != null),
                last,
                outcome,
                successes,
                rowsRead,
                lastAttempt,
                next == Timetable.NEVER || running != null ? null : next,
                failure == null ? 0 : failure.count(),
                error(),
                blocker == null ? null : blocker.name,
                trouble);
    }

    private State state(long next, boolean isBlocked) {
        if (running != null) {
            return State.RUNNING;
        }
        if (isTroubled()) {
            return isStopped ? State.STOPPED : State.FAILING;
        }
        if (isBlocked) {
            return State.WAITING;
        }
        return next == Timetable.NEVER ? State.IDLE : State.SCHEDULED;
    }

    private void countFrom(LastRefresh refresh) {
        origin = refresh;
        period = timetable.next(refresh.startNanos(), refresh.finishNanos());
        delayNanos = timetable.randomDelayNanos();
    }
}
