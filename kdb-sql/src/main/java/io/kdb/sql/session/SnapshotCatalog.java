package io.kdb.sql.session;

import io.kdb.sql.bind.Catalog;
import io.kdb.sql.catalog.SystemCatalog;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.syntax.TypeName;
import io.kdb.sql.view.MaterializedViews;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The tables and table functions that a statement can name. It notes the materialized views that have work pending. */
final class SnapshotCatalog implements Catalog {
    private final Execution execution;
    private final Supplier<Snapshot> snapshot;
    private final Consumer<String> viewsBehind;
    private final SystemCatalog system;

    SnapshotCatalog(Execution execution, Supplier<Snapshot> snapshot, Consumer<String> viewsBehind) {
        this.execution = execution;
        this.snapshot = snapshot;
        this.viewsBehind = viewsBehind;
        system = new SystemCatalog(new StatementViewpoint(execution), execution.functions());
    }

    @Override
    public @Nullable Table table(String name) {
        Table table = snapshot.get().table(name);
        if (table != null) {
            execution.noteRead(table);
        }
        if (table != null && MaterializedViews.isView(table)) {
            execution.noteViewRead(table);
            if (MaterializedViews.isBehind(snapshot.get(), table)) {
                viewsBehind.accept(table.schema().name());
            }
        }
        return table;
    }

    @Override
    public @Nullable Plan tableFunction(String name, List<Literal> arguments) {
        Plan plan = switch (name) {
            case "materialized_views" -> execution.engine().views().describe(snapshot.get());
            case "views" -> ViewLists.views(execution.engine().savedViews(), new ViewReader(execution, _ -> {}));
            case "view_dependencies" -> ViewLists.dependencies(snapshot.get());
            case "view_refreshes" -> RefreshList.plan(execution.engine().views(), snapshot.get());
            case "functions" -> FunctionList.plan(system.functions());
            case "pg_get_keywords" -> SystemCatalog.keywords();
            case "queries" -> RunningQueries.plan(execution.session());
            default -> null;
        };
        if (plan != null && !arguments.isEmpty()) {
            throw new SqlException(SqlState.UNDEFINED_FUNCTION, name + "() takes no arguments");
        }
        return plan;
    }

    @Override
    public @Nullable Plan systemRelation(@Nullable String schema, String name) {
        return system.relation(schema, name);
    }

    @Override
    public @Nullable Expr function(String name, List<Expr> arguments) {
        return system.call(name, arguments);
    }

    @Override
    public @Nullable Expr cast(Expr value, TypeName type) {
        return system.cast(value, type);
    }
}
