package io.kdb.sql.eval;

import io.kdb.store.column.Batch;
import io.kdb.store.column.Vector;

/** A compiled expression. It serves one thread, and uses its buffers again for each batch. */
@FunctionalInterface
public interface Evaluator {
    /** The value for each row, valid until the next call and no longer than the batch. */
    Vector evaluate(Batch batch);
}
