package io.kdb.sql.budget;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The memory that a statement takes outside its operators: its text, its syntax, its plan, and the values that its
 * functions make. The sizes are estimates. The binder and the functions are too many to hand one to, so they ask for the
 * {@link #current} one, which also tells them when to stop. Any thread may use it.
 */
public final class Allowance implements AutoCloseable {
    /** Counts nothing and never stops: for stored definitions, which have been allowed once. */
    public static final Allowance UNLIMITED = new Allowance(null, () -> {});

    /** The unit in which it draws on the budget. The first is free, so a small statement is never refused. */
    public static final int STEP_BYTES = 64 << 10;

    private static final String REFUSAL = "the statement, or the values that it makes, need more memory than is free of"
            + " the %s for all queries (--max-total-memory); split it, load rows with kdb import, or give KDB a larger heap";
    private static final ScopedValue<Allowance> CURRENT = ScopedValue.newInstance();

    private final @Nullable MemoryBudget budget;
    private final Runnable cancellation;
    private final Map<Thread, Map<Object, Long>> held = new HashMap<>();
    private volatile long spent;
    private long drawn;

    /** @param cancellation throws if the statement is to stop */
    public Allowance(@Nullable MemoryBudget budget, Runnable cancellation) {
        this.budget = budget;
        this.cancellation = cancellation;
    }

    public static Allowance current() {
        return CURRENT.orElse(UNLIMITED);
    }

    /** Does some work on this thread with this as the current allowance. */
    public <T extends @Nullable Object> T during(Supplier<T> work) {
        return ScopedValue.where(CURRENT, this).call(work::get);
    }

    public void run(Runnable work) {
        ScopedValue.where(CURRENT, this).run(work);
    }

    public void checkCancelled() {
        cancellation.run();
    }

    /** Counts more memory, or fails if there is none or if the statement is to stop. */
    public void spend(long bytes) {
        if (budget != null) {
            synchronized (this) {
                resize(spent + bytes);
            }
        }
    }

    /** Counts what an owner holds on this thread, in the place of what it held there before. */
    public void hold(Object owner, long bytes) {
        if (budget != null) {
            synchronized (this) {
                Map<Object, Long> owners = held.computeIfAbsent(Thread.currentThread(), _ -> new IdentityHashMap<>());
                resize(spent + bytes - owners.getOrDefault(owner, 0L));
                owners.put(owner, bytes);
            }
        }
    }

    /** Fails unless so much more is free just now. A growing array needs that while it is copied. */
    public void requireRoom(long bytes) {
        if (budget != null && bytes > STEP_BYTES) {
            budget.reserve(bytes, REFUSAL);
            budget.release(bytes);
        }
    }

    public long spent() {
        return spent;
    }

    /** Gives back all but so many bytes. */
    public void keepOnly(long bytes) {
        if (budget != null) {
            synchronized (this) {
                held.clear();
                resize(Math.min(spent, bytes));
            }
        }
    }

    @Override
    public void close() {
        keepOnly(0);
    }

    private void resize(long total) {
        long needed = total / STEP_BYTES * STEP_BYTES;
        if (budget != null && needed > drawn) {
            checkCancelled();
            budget.reserve(needed - drawn, REFUSAL);
        } else if (budget != null && needed < drawn) {
            budget.release(drawn - needed);
        }
        drawn = needed;
        spent = total;
    }
}
