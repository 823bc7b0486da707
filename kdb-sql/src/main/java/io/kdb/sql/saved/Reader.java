package io.kdb.sql.saved;

import io.kdb.sql.bind.Catalog;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.plan.Plan;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.table.Snapshot;

/** A statement that reads or defines views, as far as they need to know it. */
public interface Reader {
    /** The tables as the statement sees them, with its transaction's own writes. */
    Catalog tables();

    /** The tables without any uncommitted row, which is all that a cache may see. */
    Catalog committedTables();

    /** The committed state that the statement reads. */
    Snapshot committed();

    FunctionContext functions();

    /** Optimizes and starts a plan, within the statement's limits. The caller closes the cursor. */
    BatchCursor open(Plan plan);
}
