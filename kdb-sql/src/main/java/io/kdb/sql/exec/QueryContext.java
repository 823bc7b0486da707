package io.kdb.sql.exec;

import io.kdb.sql.budget.Allowance;
import io.kdb.sql.budget.MemoryBudget;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.plan.Plan;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One running query: its limits, what it has used, and the flag that stops it. Any thread may use it. */
public final class QueryContext implements AutoCloseable {
    private final QueryLimits limits;
    private final MemoryBudget own;
    private final MemoryBudget shared;
    private final Allowance allowance;
    private final ExecutorService pool;
    private final Lanes lanes;
    private final long startNanos = System.nanoTime();
    private final AtomicLong rowsRead = new AtomicLong();
    private volatile boolean cancelled;
    private @Nullable Profile profile;

    QueryContext(QueryLimits limits, MemoryBudget shared, ExecutorService pool, int helpers) {
        this.limits = limits;
        this.shared = shared;
        allowance = new Allowance(shared, this::checkCancelled);
        this.pool = pool;
        lanes = new Lanes(limits.maxMemoryBytes(), helpers + 1);
        own = new MemoryBudget(
                limits.maxMemoryBytes(),
                "the query needs more memory than max_result_memory allows (%s); narrow it, or raise"
                        + " --max-result-memory");
    }

    public QueryLimits limits() {
        return limits;
    }

    public Allowance allowance() {
        return allowance;
    }

    /** Makes the query fail at its next batch. A flag does it, because an interrupt would close shared channels. */
    public void cancel() {
        cancelled = true;
    }

    public void checkCancelled() {
        if (cancelled) {
            throw new SqlException(SqlState.QUERY_CANCELED, "the query was cancelled");
        }
        long timeoutNanos = limits.timeoutNanos();
        if (timeoutNanos != QueryLimits.NO_TIMEOUT && System.nanoTime() - startNanos > timeoutNanos) {
            throw new SqlException(
                    SqlState.QUERY_CANCELED,
                    "the query ran longer than query_timeout allows (" + TimeUnit.NANOSECONDS.toMillis(timeoutNanos)
                            + " ms); narrow it, or raise --query-timeout or the session's statement_timeout");
        }
    }

    /** Counts memory that the query is about to hold, or fails if it may not. */
    public void reserve(long bytes) {
        own.reserve(bytes);
        try {
            shared.reserve(bytes);
        } catch (SqlException refused) {
            own.release(bytes);
            throw refused;
        }
        lanes.observe(own.used());
        if (profile != null) {
            profile.countMemory(bytes);
        }
    }

    public void release(long bytes) {
        own.release(bytes);
        shared.release(bytes);
        if (profile != null) {
            profile.countMemory(-bytes);
        }
    }

    /** Has the steps of a plan measured when it is run. */
    public Profile profile(Plan plan) {
        profile = new Profile(plan);
        return profile;
    }

    /** How many rows the store has handed to the query's finished scans. */
    public long rowsRead() {
        return rowsRead.get();
    }

    /** Gives back whatever memory is still counted, as a plan that failed may have left some. No cursor may be open. */
    public void releaseAll() {
        release(own.used());
        allowance.keepOnly(0);
    }

    @Override
    public void close() {
        releaseAll();
    }

    /** How much more the query could reserve just now. */
    long freeBytes() {
        return Math.min(own.free(), shared.free());
    }

    void checkGroups(long groups) {
        if (groups > limits.maxGroups()) {
            throw new SqlException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "the query makes more groups than max_groups allows (" + limits.maxGroups()
                            + "); narrow it, or raise --max-groups");
        }
    }

    void countRowsRead(long rows) {
        rowsRead.addAndGet(rows);
    }

    int helpers() {
        return lanes.count() - 1;
    }

    Lanes lanes() {
        return lanes;
    }

    void help(Runnable work) {
        if (!pool.isShutdown()) {
            Runnable measured = profile == null ? work : profile.handedOver(work);
            pool.execute(() -> allowance.run(measured));
        }
    }

    void idle(Runnable wait) {
        if (profile == null) {
            wait.run();
        } else {
            profile.idle(wait);
        }
    }

    void measureAs(Plan made, Plan original) {
        if (profile != null) {
            profile.alias(made, original);
        }
    }

    Parts measure(Plan plan, Parts parts) {
        return profile == null ? parts : profile.measure(plan, parts);
    }
}
