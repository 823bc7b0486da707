package io.kdb.sql.session;

import io.kdb.sql.bind.Catalog;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.view.MaterializedViews;
import io.kdb.store.table.Table;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a statement can name in FROM. It notes the materialized views that have work pending. */
final class SnapshotCatalog implements Catalog {
    private final Execution execution;
    private final Set<String> viewsBehind = new LinkedHashSet<>();

    SnapshotCatalog(Execution execution) {
        this.execution = execution;
    }

    Set<String> viewsBehind() {
        return viewsBehind;
    }

    @Override
    public @Nullable Table table(String name) {
        Table table = execution.snapshot().table(name);
        if (table != null && MaterializedViews.isView(table) && !table.pending().isEmpty()) {
            viewsBehind.add(table.schema().name());
        }
        return table;
    }

    @Override
    public @Nullable Plan tableFunction(String name, List<Literal> arguments) {
        if (!name.equals("materialized_views")) {
            return null;
        }
        if (!arguments.isEmpty()) {
            throw new SqlException(SqlState.UNDEFINED_FUNCTION, name + "() takes no arguments");
        }
        return execution.engine().views().describe(execution.snapshot());
    }
}
