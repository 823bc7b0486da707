package io.kdb.sql.bind;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.OuterValue;
import io.kdb.sql.print.Printer;
import io.kdb.sql.syntax.Expression;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The values that one subquery takes from the query around it. */
final class Correlation {
    private final Function<Expression.ColumnName, @Nullable Expr> outerColumns;
    private final Map<String, Variable> parameters = new HashMap<>();
    private final Map<Variable, Expr> arguments = new HashMap<>();

    Correlation(Function<Expression.ColumnName, @Nullable Expr> outerColumns) {
        this.outerColumns = outerColumns;
    }

    /** A column of an outer query, as the subquery reads it. */
    @Nullable
    Expr find(Expression.ColumnName column) {
        return outerColumns.apply(column) instanceof Expr value
                ? OuterValue.of(parameters.computeIfAbsent(Printer.print(column), _ -> parameter(column.name(), value)))
                : null;
    }

    /** Any other value of the outer query, as the subquery reads it. */
    Expr pass(Expr value) {
        return OuterValue.of(parameter(value instanceof Variable column ? column.name() : "value", value));
    }

    /** A parameter that is not ours came in with an entry of WITH from further out, and is passed on as it is. */
    Expr argumentFor(Variable parameter) {
        return arguments.getOrDefault(parameter, OuterValue.of(parameter));
    }

    private Variable parameter(String name, Expr value) {
        Variable parameter = new Variable(name, value.type());
        arguments.put(parameter, value);
        return parameter;
    }
}
