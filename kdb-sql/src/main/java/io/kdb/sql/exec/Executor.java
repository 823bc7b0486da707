package io.kdb.sql.exec;

import io.kdb.sql.budget.Allowance;
import io.kdb.sql.budget.MemoryBudget;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.Subquery;
import io.kdb.sql.subquery.Answers;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Runs plans on the caller's thread, helped by a pool that all queries share. */
public final class Executor implements AutoCloseable {
    /** The share of the heap that all queries together may hold; the rest is for tails, buffers and garbage. */
    private static final double HEAP_SHARE = 0.5;

    private final int helpers;
    private final ExecutorService pool;
    private final MemoryBudget memory;

    /**
     * @param threads how many threads may work on one query, its caller among them
     * @param memoryBytes what all queries together may hold
     */
    public Executor(int threads, long memoryBytes) {
        helpers = threads - 1;
        pool = Executors.newFixedThreadPool(
                Math.max(1, helpers),
                Thread.ofPlatform().name("kdb-query-", 0).daemon().factory());
        memory = new MemoryBudget(
                memoryBytes,
                "all queries together need more than their share of the heap (%s, --max-total-memory); try again"
                        + " later, or give KDB a larger heap");
    }

    /** The default for the memory of all queries together. */
    public static long heapShare() {
        return (long) (Runtime.getRuntime().maxMemory() * HEAP_SHARE);
    }

    public QueryContext newQuery(QueryLimits limits) {
        return new QueryContext(limits, memory, pool, helpers);
    }

    /** A query that runs on its caller's thread alone, and leaves the pool to others. */
    public QueryContext newLoneQuery(QueryLimits limits) {
        return new QueryContext(limits, memory, pool, 0);
    }

    /** The plan's rows. Nothing is computed until they are read. Close the cursor before the plan's snapshot. */
    public BatchCursor run(Plan plan, QueryContext context) {
        Allowance allowance = context.allowance();
        BatchCursor rows =
                allowance.during(() -> Plans.operations(plan, Subquery.class).isEmpty()
                        ? new Planner(context).open(plan)
                        : new SubqueryCursor(plan, context));
        return new BatchCursor() {
            @Override
            public @Nullable Batch next() {
                return allowance.<@Nullable Batch>during(rows::next);
            }

            @Override
            public void close() {
                rows.close();
            }
        };
    }

    /** For what a statement holds before it runs. */
    public Allowance newAllowance() {
        return new Allowance(memory, () -> {});
    }

    /** About how many rows a plan reads from tables, taking them to be evenly spread over time and keys. */
    public static long estimateRowsRead(Plan plan) {
        return RowsRead.estimate(plan);
    }

    /** Whether a plan's parts can be opened again, and then give the same rows. */
    static boolean isRepeatable(Plan plan) {
        return !Plans.isVolatile(plan) && Plans.operations(plan, Answers.class).isEmpty() && readsOnlyTables(plan);
    }

    /** Whether a plan is repeatable, and little more than scans. */
    static boolean isQuickToRepeat(Plan plan) {
        return isLittleMoreThanScans(plan) && isRepeatable(plan);
    }

    private static boolean isLittleMoreThanScans(Plan plan) {
        return switch (plan) {
            case Plan.Scan scan -> !scan.latestPerKey();
            case Plan.Filter _, Plan.Project _, Plan.Boundary _, Plan.Union _ ->
                Plans.inputs(plan).stream().allMatch(Executor::isLittleMoreThanScans);
            default -> false;
        };
    }

    /** Other sources may be streams, and the right side of a time join may be let go of after its first use. */
    private static boolean readsOnlyTables(Plan plan) {
        return !(plan instanceof Plan.Rows || plan instanceof Plan.TimeJoin)
                && Plans.inputs(plan).stream().allMatch(Executor::readsOnlyTables);
    }

    /** The bytes that all running queries have counted. */
    public long memoryInUse() {
        return memory.used();
    }

    @Override
    public void close() {
        pool.shutdown();
    }
}
