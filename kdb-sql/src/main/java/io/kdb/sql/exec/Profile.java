package io.kdb.sql.exec;

import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.store.column.Batch;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The rows, time and memory of each step of one run of a plan. A thread works for one step at a time, and whatever time
 * passes and whatever memory it reserves meanwhile goes to that step alone, not to those above it.
 */
public final class Profile {
    private final IdentityHashMap<Plan, Step> steps = new IdentityHashMap<>();
    /** One thread's clock for each thread that has worked on the query. */
    private final Map<Thread, Shift> shifts = new ConcurrentHashMap<>();

    private static final class Step {
        final AtomicLong rows = new AtomicLong();
        final AtomicLong nanos = new AtomicLong();
        final AtomicLong bytes = new AtomicLong();
        final AtomicLong peakBytes = new AtomicLong();

        /** False for a step that runs only as copies, as those deep in the right side of a time join do. */
        volatile boolean measured;
    }

    private static final class Shift {
        @Nullable
        Step step;

        long sinceNanos;
    }

    Profile(Plan plan) {
        add(plan);
    }

    /** What a step did. Its time is summed over all threads. */
    public String describe(Plan plan) {
        Step step = steps.get(plan);
        if (step == null || !step.measured) {
            return "";
        }
        return String.format(
                Locale.ROOT,
                "  [%d row(s), %.3f ms, %d KiB]",
                step.rows.get(),
                step.nanos.get() / 1e6,
                Math.ceilDiv(step.peakBytes.get(), 1024));
    }

    Parts measure(Plan plan, Parts parts) {
        Step step = steps.get(plan);
        if (step == null) {
            return parts;
        }
        step.measured = true;
        return new Parts(parts.layout(), parts.count(), part -> new Operator(during(step, () -> parts.open(part))) {
            @Override
            public @Nullable Batch next() {
                Batch batch = during(step, input::next);
                step.rows.addAndGet(batch == null ? 0 : batch.size());
                return batch;
            }

            @Override
            public boolean isClusteredBy(int column) {
                return input.isClusteredBy(column);
            }

            @Override
            public void close() {
                run(step, input::close);
            }
        });
    }

    /** Work for another thread, which counts for the step that this one is working for. */
    Runnable handedOver(Runnable work) {
        Step step = shift().step;
        return () -> run(step, work);
    }

    /** Runs something whose time counts for no step. */
    void idle(Runnable wait) {
        run(null, wait);
    }

    void countMemory(long change) {
        Step step = shift().step;
        if (step != null) {
            step.peakBytes.accumulateAndGet(step.bytes.addAndGet(change), Math::max);
        }
    }

    /** Has the steps of a plan count for those of the one of the same shape that it was made from. */
    void alias(Plan made, Plan original) {
        Step step = steps.get(original);
        if (step != null) {
            steps.put(made, step);
            List<Plan> inputs = Plans.inputs(original);
            for (int i = 0; i < inputs.size(); i++) {
                alias(Plans.inputs(made).get(i), inputs.get(i));
            }
        }
    }

    private void add(Plan plan) {
        steps.put(plan, new Step());
        Plans.inputs(plan).forEach(this::add);
    }

    private void run(@Nullable Step step, Runnable work) {
        Step outer = switchTo(step);
        try {
            work.run();
        } finally {
            switchTo(outer);
        }
    }

    private <T extends @Nullable Object> T during(Step step, Supplier<T> work) {
        Step outer = switchTo(step);
        try {
            return work.get();
        } finally {
            switchTo(outer);
        }
    }

    private @Nullable Step switchTo(@Nullable Step next) {
        Shift shift = shift();
        Step previous = shift.step;
        long now = System.nanoTime();
        if (previous != null) {
            previous.nanos.addAndGet(now - shift.sinceNanos);
        }
        shift.step = next;
        shift.sinceNanos = now;
        return previous;
    }

    private Shift shift() {
        return shifts.computeIfAbsent(Thread.currentThread(), _ -> new Shift());
    }
}
