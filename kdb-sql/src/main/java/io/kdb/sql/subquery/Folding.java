package io.kdb.sql.subquery;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.eval.Evaluators;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.function.Functions;
import io.kdb.sql.plan.OuterValue;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Simplifies expressions in which subqueries and outer values have become constants. */
final class Folding {
    private static final Set<String> COMPARISONS = Set.of("=", "<>", "<", "<=", ">", ">=");
    private static final FunctionContext ANY_ZONE = new FunctionContext(ZoneOffset.UTC, 0);

    private Folding() {}

    /** A subquery's plan for one binding of its parameters. */
    static Plan bind(Plan plan, Map<Variable, Literal> values) {
        return Plans.transform(plan, step -> Plans.mapExpressions(step, expr -> bind(expr, values)));
    }

    static Expr bind(Expr expr, Map<Variable, Literal> values) {
        if (expr instanceof Expr.Call(OuterValue outer, var _, var _)) {
            return Objects.requireNonNull(values.get(outer.variable()));
        }
        return OuterValue.occursIn(expr) ? fold(Exprs.mapChildren(expr, child -> bind(child, values))) : expr;
    }

    /** An expression whose children are folded. One that fails stays, as it is an error only if a row reaches it. */
    static Expr fold(Expr expr) {
        List<Expr> children = Exprs.children(expr);
        if (expr instanceof Variable
                || expr instanceof Expr.Call(OuterValue _, var _, var _)
                || Exprs.isVolatile(expr)) {
            return expr;
        }
        if (children.stream().allMatch(Literal.class::isInstance)) {
            try {
                return Evaluators.constant(expr);
            } catch (SqlException _) {
                return expr;
            }
        }
        // Binding it again moves the constant to the right, where scans look for it.
        return expr instanceof Expr.Call call
                        && COMPARISONS.contains(call.name())
                        && children.getFirst() instanceof Literal
                ? Functions.call(call.name(), children, ANY_ZONE)
                : expr;
    }
}
