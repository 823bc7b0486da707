package io.kdb.sql.exec;

import io.kdb.sql.plan.Plan;
import io.kdb.sql.subquery.Host;
import io.kdb.sql.subquery.Resolver;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The rows of a plan that has subqueries. They run when the first batch is asked for, before the plan is cut into parts. */
final class SubqueryCursor implements BatchCursor, Host {
    private final Plan plan;
    private final QueryContext context;
    private final AtomicLong held = new AtomicLong();
    private @Nullable BatchCursor rows;

    SubqueryCursor(Plan plan, QueryContext context) {
        this.plan = plan;
        this.context = context;
    }

    @Override
    public @Nullable Batch next() {
        if (rows == null) {
            Plan resolved = new Resolver(this).resolve(plan);
            context.measureAs(resolved, plan);
            rows = open(resolved);
        }
        return rows.next();
    }

    @Override
    public BatchCursor open(Plan resolved) {
        return new Planner(context).open(resolved);
    }

    @Override
    public void hold(long bytes) {
        if (bytes > 0) {
            context.reserve(bytes);
        } else {
            context.release(-bytes);
        }
        held.addAndGet(bytes);
    }

    @Override
    public void checkCancelled() {
        context.checkCancelled();
    }

    @Override
    public void close() {
        try (BatchCursor _ = rows) {
            rows = BatchCursor.EMPTY;
        } finally {
            context.release(held.getAndSet(0));
        }
    }
}
