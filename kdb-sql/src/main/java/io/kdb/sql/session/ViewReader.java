package io.kdb.sql.session;

import io.kdb.sql.bind.Catalog;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.saved.Reader;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.table.Snapshot;
import java.util.function.Consumer;

/** A statement, as the saved views see it. */
record ViewReader(Execution execution, Consumer<String> viewsBehind) implements Reader {
    @Override
    public Catalog tables() {
        return new SnapshotCatalog(execution, execution::snapshot, viewsBehind);
    }

    @Override
    public Catalog committedTables() {
        execution.noteCachedViewRead();
        return new SnapshotCatalog(execution, execution::committed, viewsBehind);
    }

    @Override
    public Snapshot committed() {
        return execution.committed();
    }

    @Override
    public FunctionContext functions() {
        return execution.functions();
    }

    @Override
    public BatchCursor open(Plan plan) {
        return execution.engine().executor().run(execution.optimize(plan), execution.query());
    }
}
