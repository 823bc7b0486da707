package io.kdb.sql.plan;

import io.kdb.sql.aggregate.Aggregation;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * One aggregate of a {@link Plan.Aggregate}.
 *
 * @param filter which rows count; {@link Literal#TRUE} for all
 * @param state the columns that carry its state from one {@link Plan.Aggregate.Step} to the next
 */
public record AggregateCall(
        Variable result, Aggregation aggregation, List<Expr> arguments, Expr filter, List<Variable> state) {
    public static AggregateCall of(Variable result, Aggregation aggregation, List<Expr> arguments, Expr filter) {
        List<Variable> state = new ArrayList<>();
        aggregation.stateTypes().forEach(type -> state.add(new Variable(result.name() + "$" + state.size(), type)));
        return new AggregateCall(result, aggregation, arguments, filter, state);
    }

    /** The same call with {@code change} applied to its arguments and its filter. */
    public AggregateCall map(UnaryOperator<Expr> change) {
        return new AggregateCall(result, aggregation, Exprs.map(arguments, change), change.apply(filter), state);
    }
}
