package io.kdb.sql.plan;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Operation;
import io.kdb.sql.expr.Variable;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A value that a subquery takes from the query around it. It is a call without arguments and not a column, so that the
 * rules treat it as the constant that it is during one run of the subquery.
 */
public record OuterValue(Variable variable) implements Operation {
    /** {@code inner = outer}, where one side reads no outer value and the other no column. */
    public record Equality(Expr inner, Expr outer) {}

    /** The sides of a condition, if it is such an equality. */
    public static @Nullable Equality equalityIn(Expr condition) {
        if (!(condition instanceof Expr.Call call && call.name().equals("=")) || Exprs.isVolatile(condition)) {
            return null;
        }
        List<Expr> sides =
                occursIn(call.arguments().getFirst()) ? call.arguments().reversed() : call.arguments();
        Expr outer = sides.getLast();
        return !occursIn(sides.getFirst())
                        && occursIn(outer)
                        && Exprs.variables(outer).isEmpty()
                ? new Equality(sides.getFirst(), outer)
                : null;
    }

    public static Expr of(Variable variable) {
        return new Expr.Call(new OuterValue(variable), List.of(), variable.type());
    }

    public static boolean occursIn(Expr expr) {
        return Exprs.contains(expr, part -> part instanceof Expr.Call call && call.operation() instanceof OuterValue);
    }

    /** The variables of the outer values that a plan reads, in order of appearance. */
    public static List<Variable> readBy(Plan plan) {
        return Plans.operations(plan, OuterValue.class).stream()
                .map(OuterValue::variable)
                .toList();
    }

    /** The expression with each outer value replaced. */
    public static Expr replace(Expr expr, Function<Variable, Expr> replacement) {
        return expr instanceof Expr.Call(OuterValue outer, var _, var _)
                ? replacement.apply(outer.variable)
                : Exprs.mapChildren(expr, child -> replace(child, replacement));
    }

    @Override
    public String name() {
        return "outer " + variable.name();
    }

    @Override
    public Kernel newKernel(Expr.Call call) {
        throw new SqlException(
                SqlState.INVALID_COLUMN_REFERENCE,
                "this must be a constant, so it cannot read column '" + variable.name() + "' of the outer query");
    }
}
