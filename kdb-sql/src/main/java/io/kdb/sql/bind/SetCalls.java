package io.kdb.sql.bind;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.syntax.Expression;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The level of a select list, whose calls of {@link SetFunction}s multiply the rows after the windows are computed. It
 * leaves all else to the level below.
 */
final class SetCalls implements Level.Above {
    private final Level below;
    private final ExpressionBinder operands;
    private final Expansion expansion;

    /** A call that is written twice, as in the select list and in ORDER BY, is one column. */
    private final Map<List<Object>, Expr> values = new HashMap<>();

    /** {@code operands} binds at the level below. */
    SetCalls(BindContext context, Level below, ExpressionBinder operands) {
        this.below = below;
        this.operands = operands;
        expansion = new Expansion(context.functions());
    }

    Relation over(Relation rows) {
        return expansion.over(rows);
    }

    @Override
    public Expr set(SetFunction function, Expression.FunctionCall call) {
        List<Expr> arguments = call.arguments().stream().map(operands::bind).toList();
        return values.computeIfAbsent(List.of(function, arguments), _ -> expansion.add(function, arguments));
    }

    @Override
    public Expr window(Expression.FunctionCall call) {
        return below.window(call);
    }

    @Override
    public Level below() {
        return below;
    }
}
