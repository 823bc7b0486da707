package io.kdb.sql.aggregate;

import io.kdb.sql.expr.Expr;
import java.util.function.Function;

/**
 * The declaration of an aggregate function.
 *
 * @param parameters its arguments as a person would write them, such as {@code price, quantity}
 * @param ordered whether its result depends on the order of the rows
 * @param definition its value at one place in a query
 */
public record AggregateFunction(
        String name, String parameters, String help, boolean ordered, Function<AggregateSite, Expr> definition) {
    public String signature() {
        return name + "(" + parameters + ")";
    }
}
