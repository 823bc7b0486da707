package io.kdb.sql.window;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.store.column.DataType;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * One column that a window computes.
 *
 * @param filter which rows an aggregate counts; {@link Literal#TRUE} for all
 */
public record WindowCall(Variable result, WindowOperation operation, List<Expr> arguments, Expr filter, Frame frame) {
    /** A number that rises in the window's order. It is no column of the input; aggregates like first() read it. */
    public static final Variable POSITION = new Variable("$position", DataType.LONG);

    /** The columns of the window's input that the call reads. */
    public Set<Variable> reads() {
        Set<Variable> variables = Exprs.variables(filter);
        arguments.forEach(argument -> Exprs.collectVariables(argument, variables));
        variables.remove(POSITION);
        return variables;
    }

    /** The same call with {@code change} applied to its arguments and its filter. */
    public WindowCall map(UnaryOperator<Expr> change) {
        return new WindowCall(result, operation, arguments.stream().map(change).toList(), change.apply(filter), frame);
    }
}
