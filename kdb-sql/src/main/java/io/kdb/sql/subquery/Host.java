package io.kdb.sql.subquery;

import io.kdb.sql.plan.Plan;
import io.kdb.store.column.BatchCursor;

/** What subqueries need of the query that they are part of. Any thread may call it. */
public interface Host {
    /** Starts a plan that has no subqueries left. */
    BatchCursor open(Plan plan);

    /** Counts more memory, or less if negative, until the query's cursor is closed. */
    void hold(long bytes);

    void checkCancelled();
}
