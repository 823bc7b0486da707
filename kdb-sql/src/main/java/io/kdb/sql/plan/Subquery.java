package io.kdb.sql.plan;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Operation;
import io.kdb.sql.expr.Variable;
import io.kdb.store.column.DataType;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A query as the operation of an {@link Expr.Call}. The call's arguments give the {@code parameters} their values, and
 * the plan reads those as {@link OuterValue}s, so nothing in it refers to the query around it.
 *
 * @param identity equal for subqueries that give the same for the same arguments
 * @param plan has one output, or none for {@link Kind#EXISTS}
 * @param grouped a way to compute it for all arguments at once, if a rule has found one
 */
public record Subquery(
        Object identity,
        Kind kind,
        Plan plan,
        List<Variable> parameters,
        @Nullable Grouped grouped) implements Operation {
    /** What is asked of the rows. */
    public enum Kind {
        /** The value of the only row, or NULL without one. */
        SCALAR,
        EXISTS,
        /** Whether a row holds the call's one argument. The plan has no parameters. */
        IN
    }

    /**
     * The rows of a subquery for every key. Those of one key are in the subquery's order.
     *
     * @param rows its outputs are the keys, a BOOLEAN that says whether the row counts, and the subquery's own
     * @param probes for each key, the value to look up, over the subquery's parameters as columns
     * @param offset how many of each key's rows to skip, before {@code count} of them are taken
     */
    public record Grouped(Plan rows, List<Expr> probes, long offset, long count) {}

    public static boolean occursIn(Expr expr) {
        return Exprs.contains(expr, part -> part instanceof Expr.Call call && call.operation() instanceof Subquery);
    }

    public Subquery withGrouped(Grouped way) {
        return new Subquery(identity, kind, plan, parameters, way);
    }

    public Subquery mapPlans(UnaryOperator<Plan> change) {
        Grouped changed = grouped == null
                ? null
                : new Grouped(change.apply(grouped.rows), grouped.probes, grouped.offset, grouped.count);
        return new Subquery(identity, kind, change.apply(plan), parameters, changed);
    }

    /** Applies {@code change} to the subqueries of a plan's steps, but not to those within them. */
    public static Plan mapAll(Plan plan, UnaryOperator<Subquery> change) {
        return Plans.operations(plan, Subquery.class).isEmpty()
                ? plan
                : Plans.transform(plan, step -> Plans.mapExpressions(step, expr -> mapAll(expr, change)));
    }

    /** Applies {@code change} to the subqueries of an expression, but not to those within them. */
    public static Expr mapAll(Expr expr, UnaryOperator<Subquery> change) {
        Expr mapped = Exprs.mapChildren(expr, child -> mapAll(child, change));
        return mapped instanceof Expr.Call(Subquery subquery, List<Expr> arguments, DataType type)
                ? new Expr.Call(change.apply(subquery), arguments, type)
                : mapped;
    }

    @Override
    public String name() {
        return switch (kind) {
            case SCALAR -> "subquery";
            case EXISTS -> "exists";
            case IN -> "in_subquery";
        };
    }

    /** The executor replaces every subquery of a plan, so only a constant that is needed before then ends up here. */
    @Override
    public Kernel newKernel(Expr.Call call) {
        throw new SqlException(SqlState.FEATURE_NOT_SUPPORTED, "this must be a constant, so it cannot hold a subquery");
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Subquery that && identity.equals(that.identity);
    }

    @Override
    public int hashCode() {
        return identity.hashCode();
    }
}
