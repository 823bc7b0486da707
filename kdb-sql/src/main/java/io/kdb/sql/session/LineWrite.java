package io.kdb.sql.session;

import io.kdb.sql.line.LineTarget;
import io.kdb.sql.line.LineWriter;
import io.kdb.sql.line.TableLines;
import io.kdb.store.Store;
import io.kdb.store.table.Mark;
import io.kdb.store.table.Snapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Commits parsed line protocol, with the tables and columns that it needs. */
record LineWrite(List<TableLines> tables, @Nullable String idempotencyKey, Execution execution) {
    private static final String KEY_SERIES = "idempotency-key";

    void run() {
        execution.control().requireNone("line protocol");
        Contention contention = execution.engine().contention();
        List<String> names = tables.stream().map(TableLines::name).toList();
        if (!contention.takeTurns(names, execution, () -> attempt(false))) {
            execution.startOver();
            contention.reshape(names, execution, () -> attempt(true));
        }
    }

    /** Returns false, having written nothing, if a table must be created or widened and this attempt may not. */
    private boolean attempt(boolean mayReshape) {
        Store store = execution.engine().store();
        // The snapshot comes first, so that it never holds the rows of a repeat whose key was not found.
        Snapshot snapshot = execution.transaction().snapshot();
        if (tables.isEmpty() || (idempotencyKey != null && store.findMark(KEY_SERIES, idempotencyKey) != null)) {
            return true;
        }
        List<LineTarget> targets = tables.stream()
                .map(lines -> LineTarget.of(lines, snapshot, store.tableLimits()))
                .toList();
        if (!mayReshape && targets.stream().anyMatch(LineTarget::reshapes)) {
            return false;
        }
        new LineWriter(targets, execution.functions(), null, execution::checkCancelled)
                .write(execution.transaction(), store::begin);
        if (idempotencyKey != null) {
            execution.transaction().setMark(new Mark(KEY_SERIES, idempotencyKey, 0), null);
        }
        execution.commit();
        return true;
    }
}
