package io.kdb.sql.bind;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.Casts;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.syntax.FromItem;
import io.kdb.store.column.DataType;
import java.util.List;
import java.util.Set;

/** {@code generate_series(start, stop[, step])} in FROM. */
final class SeriesBinder {
    static final String NAME = "generate_series";

    private SeriesBinder() {}

    static Relation bind(FromItem.FunctionSource call, BindContext context) {
        ExpressionBinder binder = ExpressionBinder.ofConstants(context, "FROM");
        List<Expr> arguments = call.arguments().stream().map(binder::bind).toList();
        // As in PostgreSQL, an alias without columns names the only one too.
        String name = call.alias() == null ? NAME : call.alias().name().text();
        Plan.Series series;
        try {
            series = series(name, arguments, context.functions());
        } catch (SqlException e) {
            throw e.at(call.at());
        }
        Variable value = series.value();
        Source source = new Source(NAME, NAME + "()", List.of(new Field(name, value)));
        // The rows come in their order by themselves, so it needs no keys, and no sort that would hold them.
        RowOrder order = new RowOrder(List.of(), value.type().equals(DataType.TIMESTAMP) ? value : null, Set.of(value));
        return new Relation(series, Scope.of(source.as(call.alias())), order);
    }

    private static Plan.Series series(String name, List<Expr> arguments, FunctionContext functions) {
        if (arguments.size() < 2 || arguments.size() > 3) {
            throw mismatch();
        }
        Expr step = arguments.size() == 3 ? arguments.getLast() : new Literal(1L, DataType.INT);
        boolean numbers =
                arguments.stream().anyMatch(argument -> argument.type().isNumber());
        if (!numbers && arguments.size() < 3) {
            throw mismatch();
        }
        for (Expr argument : arguments) {
            if (numbers
                    && !argument.type().isNumber()
                    && !(argument instanceof Literal literal
                            && (literal.value() == null || literal.type().isText()))) {
                throw mismatch();
            }
        }
        DataType type =
                numbers ? Casts.commonType(List.of(arguments.get(0), arguments.get(1), step)) : DataType.TIMESTAMP;
        return new Plan.Series(
                Plans.ONE_ROW,
                new Variable(name, type),
                Casts.implicit(arguments.get(0), type, functions),
                Casts.implicit(arguments.get(1), type, functions),
                Casts.implicit(step, numbers ? type : DataType.INTERVAL, functions),
                functions.zone());
    }

    private static SqlException mismatch() {
        return new SqlException(
                SqlState.UNDEFINED_FUNCTION,
                NAME + "(start, stop[, step]) takes two or three numbers, or two times and an interval");
    }
}
