package io.kdb.sql.subquery;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.plan.Plan;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import java.util.function.ToLongFunction;

/** What subqueries need of the query that they are part of. Any thread may call it. */
public interface Host {
    /** Starts a plan that has no subqueries left. */
    BatchCursor open(Plan plan);

    /** Counts more memory, or less if negative, until the query's cursor is closed. */
    void hold(long bytes);

    void checkCancelled();

    /**
     * Reads a plan into memory as a short cut. All its rows may pass a limit, or hold one that fails, where those that
     * the query needs do not; then this returns false, and the caller drops what it has.
     *
     * @param keep takes a batch, and says how much memory all batches so far take
     */
    default boolean tryToKeep(Plan plan, ToLongFunction<Batch> keep) {
        long held = 0;
        try (BatchCursor rows = open(plan)) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                long bytes = keep.applyAsLong(batch);
                hold(bytes - held);
                held = bytes;
            }
            return true;
        } catch (SqlException _) {
            hold(-held);
            checkCancelled();
            return false;
        }
    }
}
