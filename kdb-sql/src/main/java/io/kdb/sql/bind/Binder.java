package io.kdb.sql.bind;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Query;
import io.kdb.sql.syntax.Select;
import io.kdb.store.table.Table;
import org.jspecify.annotations.Nullable;

/** Gives syntax its meaning. What has none gets a {@link SqlException} with its position. */
public final class Binder {
    private final BindContext context;

    public Binder(BindContext context) {
        this.context = context;
    }

    /** The query's rows, in the order in which its reader must see them. */
    public BoundQuery bind(Query query) {
        return new QueryBinder(context).bind(query).sorted().visible();
    }

    /** The same rows in any order. */
    public BoundQuery bindUnordered(Query query) {
        return new QueryBinder(context).bind(query).visible();
    }

    /** The same rows in any order, with the columns that give their order. */
    public OrderedQuery bindWithOrder(Query query) {
        Relation rows = new QueryBinder(context).bind(query);
        BoundQuery shown = rows.visible();
        return new OrderedQuery(
                rows.plan(), shown.plan().outputs(), shown.names(), rows.order().keys());
    }

    /** The query of a view, as a source for other queries. */
    public BoundView bindView(String name, Query query) {
        return new BoundView(name, new QueryBinder(context).bind(query));
    }

    /** Whether each row of a query is one row of its one source, which it at most filters and sorts. */
    public static boolean isRowByRow(Query query) {
        if (!query.with().isEmpty() || query.limit() != null || query.offset() != null) {
            return false;
        }
        return query.body() instanceof Query inner
                ? isRowByRow(inner)
                : query.body() instanceof Select select && new SelectShape(select, query.orderBy()).isRowByRow();
    }

    /** False while a statement is bound only to find its types, when a NULL may stand for a parameter. */
    public boolean hasValues() {
        return context.parameters().stream().allMatch(Literal.class::isInstance);
    }

    /** The rows of one table, for an UPDATE or a DELETE. */
    public TableScope scope(Table table, @Nullable String alias) {
        return new TableScope(context, table, alias);
    }

    /** An expression that reads no column. It is a {@link Literal} unless it is volatile or has a subquery. */
    public Expr constant(Expression expression) {
        return ExpressionBinder.ofConstants(context, "VALUES or DEFAULT").bind(expression);
    }
}
