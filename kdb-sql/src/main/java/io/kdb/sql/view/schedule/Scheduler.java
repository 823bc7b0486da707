package io.kdb.sql.view.schedule;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.exec.QueryContext;
import io.kdb.sql.time.Nanos;
import io.kdb.store.agent.WakeableAgent;
import io.kdb.store.io.StoreException;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Starts the refreshes that are due. One thread sleeps until the next of them, and each runs on a thread of its own, so
 * that a slow one holds up nothing else. A view has one refresh at a time. Any thread may use it.
 */
public final class Scheduler implements AutoCloseable {
    static final int MAX_RUNNING = 4;

    /** Nothing announces that the clock was set forward, or that the machine slept, so no sleep is longer than this. */
    private static final long LONGEST_SLEEP = Nanos.MINUTE;

    /** A statement is cancelled through a flag, which one that waits has to look at. */
    private static final long CANCEL_CHECK = 100 * Nanos.MILLISECOND;

    /** How long a closing database waits for the refreshes that no statement asked for. */
    private static final long LAST_CHANCE = 2 * Nanos.SECOND;

    private final InstantSource clock;
    private final Supplier<QueryContext> contexts;
    private final BiFunction<Integer, QueryContext, Outcome> refresh;
    private final boolean background;
    private final Map<Integer, Job> jobs = new TreeMap<>();
    private final WakeableAgent timer = new WakeableAgent("kdb-view-schedule", this::startDue, this::nanosToSleep);
    private int threads;
    private boolean closed;

    /**
     * A view as the store has it.
     *
     * @param upstream the views with schedules whose refreshes come before its own
     */
    public record Entry(
            int id, String name, Timetable timetable, Set<Integer> upstream, boolean isStopped, LastRefresh last) {}

    /**
     * @param contexts gives the limits of a refresh that no statement runs
     * @param refresh refreshes the view with an id
     * @param background whether it has threads; if not, {@link #doWork} and waiting statements run what is due
     */
    public Scheduler(
            InstantSource clock,
            Supplier<QueryContext> contexts,
            BiFunction<Integer, QueryContext, Outcome> refresh,
            boolean background) {
        this.clock = clock;
        this.contexts = contexts;
        this.refresh = refresh;
        this.background = background;
    }

    public void start() {
        if (background) {
            timer.start();
        }
    }

    /** Makes these its views. A refresh of one that is gone, or newly stopped, is cancelled. */
    public synchronized void load(List<Entry> entries) {
        Map<Integer, Job> old = new TreeMap<>(jobs);
        jobs.clear();
        for (Entry entry : entries) {
            Job job = Objects.requireNonNullElseGet(old.remove(entry.id()), () -> new Job(entry));
            job.follow(entry);
            jobs.put(job.id, job);
        }
        old.values().forEach(Job::cancel);
        changed();
    }

    /** Takes note of the refresh with which a view was created. */
    public void report(int id, Outcome outcome) {
        change(id, job -> {
            if (outcome.refresh().hasHappened() && job.attempts == 0) {
                job.succeeded(outcome);
            }
        });
    }

    /** Has a view refreshed soon, even if it is stopped. */
    public void request(int id) {
        change(id, job -> job.isRequested = true);
    }

    /** Returns whether a refresh was running or asked for. */
    public synchronized boolean cancel(int id) {
        Job job = require(id);
        boolean hadAny = job.running != null || job.isRequested;
        change(id, Job::cancel);
        return hadAny;
    }

    public synchronized void awaitIdle(int id, QueryContext context) {
        Job job = require(id);
        await(() -> job.running == null, context);
    }

    /** Runs a statement's refresh on this thread, once the view is free. A failure is the statement's alone. */
    public Outcome runNow(int id, QueryContext context, Supplier<Outcome> work) {
        Job job;
        synchronized (this) {
            job = require(id);
            awaitIdle(id, context);
            job.begin(context, now());
            job.runsOnRequest = true;
        }
        Consumer<Job> result = Job::withdrawn;
        try {
            Outcome outcome = work.get();
            result = done -> done.succeeded(outcome);
            return outcome;
        } finally {
            end(job, result);
        }
    }

    /** Waits for the refresh of a view that is running or due, and fails if that does not succeed. */
    public void awaitRefresh(int id, QueryContext context) {
        doWorkWithoutThreads();
        synchronized (this) {
            Job job = require(id);
            int begun = job.attempts + (job.running == null || job.isRequested ? 1 : 0);
            await(() -> !jobs.containsKey(id) || job.hasEnded(begun) || !isExpected(job), context);
            String trouble = job.isStopped && job.error() == null ? null : trouble(job);
            if (trouble != null) {
                throw new SqlException(
                        SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "materialized view '" + job.name + "' " + trouble);
            }
        }
    }

    /** Absent for a view without a schedule. */
    public synchronized @Nullable ScheduleStatus status(int id) {
        Job job = jobs.get(id);
        return job == null ? null : job.status(now(), blocker(job), trouble(job));
    }

    /** Runs, on this thread, each refresh that is due, but no view's twice. Returns how many there were. */
    public int doWork() {
        Set<Job> done = new HashSet<>();
        while (claim(job -> !done.contains(job)) instanceof Job job) {
            done.add(job);
            run(job);
        }
        return done.size();
    }

    /**
     * Finishes what statements have asked for, and gives the rest that is due a moment. Otherwise nothing would ever be
     * refreshed in a database that only short-lived processes open.
     */
    public void finish() {
        doWorkWithoutThreads();
        long deadline = System.nanoTime() + LAST_CHANCE;
        synchronized (this) {
            timer.wake();
            while (jobs.values().stream()
                    .anyMatch(job -> isExpected(job) && (job.isAskedFor() || System.nanoTime() - deadline < 0))) {
                pause();
            }
        }
    }

    /** Cancels the refreshes that are running, and waits for their threads. They are due again at the next opening. */
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            jobs.values().forEach(Job::cancel);
            while (threads > 0) {
                pause();
            }
        }
        timer.close();
    }

    private synchronized int startDue() {
        while (threads < MAX_RUNNING && claim(_ -> true) instanceof Job job) {
            Thread.ofPlatform().name("kdb-view-" + job.name).daemon().start(() -> {
                try {
                    run(job);
                } finally {
                    threadEnded();
                }
            });
            threads++;
        }
        return 0;
    }

    private synchronized void threadEnded() {
        threads--;
        changed();
    }

    /** A view that is due and has not begun waits for the end of another refresh, which wakes the timer. */
    private synchronized long nanosToSleep() {
        long now = now();
        long sleep = Long.MAX_VALUE;
        for (Job job : jobs.values()) {
            long next = job.nextNanos(now);
            boolean waitsForAnother = next <= now && (threads >= MAX_RUNNING || blocker(job) != null);
            if (next != Timetable.NEVER && job.running == null && !waitsForAnother && !closed) {
                sleep = Math.min(sleep, Math.clamp(Nanos.saturatedAdd(next, -now), 0, LONGEST_SLEEP));
            }
        }
        return sleep;
    }

    /** Begins the refresh that has been due for longest, among those that can begin. */
    private synchronized @Nullable Job claim(Predicate<Job> wanted) {
        long now = now();
        List<Job> due = jobs.values().stream().filter(job -> job.isDue(now)).toList();
        Job first = due.stream()
                .filter(job -> !closed && wanted.test(job) && blocker(job) == null)
                .min(Comparator.comparingLong(job -> job.nextNanos(now)))
                .orElse(null);
        if (first != null) {
            first.runsOnRequest = first.isRequested;
            first.isRequested = false;
            first.begin(contexts.get(), now);
        }
        return first;
    }

    private void run(Job job) {
        Consumer<Job> result = Job::withdrawn;
        try (QueryContext context = Objects.requireNonNull(job.running)) {
            Outcome outcome = refresh.apply(job.id, context);
            result = done -> done.succeeded(outcome);
        } catch (RuntimeException | VirtualMachineError e) {
            String reason = e instanceof SqlException || e instanceof StoreException ? e.getMessage() : null;
            result = failed -> failed.failed(reason == null ? e.toString() : reason, now());
        } finally {
            end(job, result);
        }
    }

    private synchronized void end(Job job, Consumer<Job> result) {
        result.accept(job);
        job.running = null;
        changed();
    }

    /** The view whose refresh one that is due waits for; a troubled one before others. */
    private @Nullable Job blocker(Job job) {
        return !job.isDue(now())
                ? null
                : job.upstream.stream()
                        .map(jobs::get)
                        .filter(other -> other != null && other.holdsUp(job))
                        .max(Comparator.comparing(Job::isTroubled))
                        .orElse(null);
    }

    private @Nullable String trouble(Job job) {
        if (job.trouble() != null) {
            return job.trouble();
        }
        Job blocker = blocker(job);
        String cause = blocker == null || blocker.isAskedFor() ? null : trouble(blocker);
        return blocker == null || cause == null ? null : "waits for '" + blocker.name + "', which " + cause;
    }

    /** Whether a refresh is running, or will begin without anyone's help as soon as others have ended. */
    private boolean isExpected(Job job) {
        return job.running != null
                || (!closed && job.isDue(now()) && (job.isRequested || blocker(job) == null || trouble(job) == null));
    }

    private void doWorkWithoutThreads() {
        if (!background) {
            doWork();
        }
    }

    private void await(BooleanSupplier condition, QueryContext context) {
        timer.wake();
        while (!condition.getAsBoolean()) {
            context.checkCancelled();
            pause();
        }
    }

    private void pause() {
        try {
            TimeUnit.NANOSECONDS.timedWait(this, CANCEL_CHECK);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SqlException(SqlState.QUERY_CANCELED, "the wait for a refresh was interrupted");
        }
    }

    private synchronized void change(int id, Consumer<Job> change) {
        if (jobs.get(id) instanceof Job job) {
            change.accept(job);
            changed();
        }
    }

    private void changed() {
        notifyAll();
        timer.wake();
    }

    private Job require(int id) {
        Job job = jobs.get(id);
        if (job == null) {
            throw new SqlException(SqlState.UNDEFINED_TABLE, "the materialized view has been dropped");
        }
        return job;
    }

    private long now() {
        return Nanos.saturated(clock.instant());
    }
}
