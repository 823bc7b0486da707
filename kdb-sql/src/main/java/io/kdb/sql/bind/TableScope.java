package io.kdb.sql.bind;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.syntax.Expression;
import io.kdb.store.table.Table;
import org.jspecify.annotations.Nullable;

/** A scan of one table, and expressions over its rows. */
public final class TableScope {
    private final BindContext context;
    private final Plan.Scan scan;
    private final Scope scope;

    TableScope(BindContext context, Table table, @Nullable String alias) {
        this.context = context;
        this.scan = Plan.Scan.of(table);
        Relation relation = FromBinder.table(scan);
        this.scope = alias == null
                ? relation.scope()
                : Scope.of(relation.scope().only().named(alias));
    }

    /** Its outputs are all the table's columns, then the arrival number. */
    public Plan.Scan scan() {
        return scan;
    }

    public Expr bind(Expression value) {
        return ExpressionBinder.ofRows(context, scope, "SET").bind(value);
    }

    public Expr condition(Expression condition) {
        return ExpressionBinder.ofRows(context, scope, "WHERE").condition(condition, "WHERE");
    }
}
