package io.kdb.sql.window;

import io.kdb.sql.aggregate.Aggregates;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.Casts;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.function.Functions;
import io.kdb.sql.function.Placeholder;
import io.kdb.store.column.DataType;
import java.util.List;
import java.util.stream.Collectors;

/**
 * One call of a window function in a query, with what its definition needs to check it and to build its value.
 *
 * @param frame the frame of its window, which most functions ignore
 */
public record WindowSite(
        WindowFunction function,
        List<Expr> arguments,
        Frame frame,
        boolean ignoreNulls,
        FunctionContext context,
        Collector collector) {
    /** Where a call puts the operations that it is made of. */
    @FunctionalInterface
    public interface Collector {
        /** The variable that will hold the result. */
        Variable add(WindowOperation operation, DataType type, List<Expr> arguments, Frame frame);
    }

    /** The value of the call. */
    public Expr value() {
        String parameters = function.parameters();
        int optional = parameters.indexOf('[');
        int least = namesIn(optional < 0 ? parameters : parameters.substring(0, optional));
        int most = namesIn(parameters);
        if (arguments.size() < least || arguments.size() > most) {
            throw mismatch((least == most ? "" : least + " to ") + most + " argument(s)");
        }
        return function.definition().apply(this);
    }

    Expr argument(int index) {
        return arguments.get(index);
    }

    /** An argument that must be a number. */
    Expr number(int index) {
        Expr argument = argument(index);
        if (!argument.type().isNumber() && !argument.type().equals(DataType.NULL)) {
            throw mismatch("numbers");
        }
        return argument;
    }

    Expr real(int index) {
        return real(number(index));
    }

    Expr real(Expr number) {
        return Casts.explicit(number, DataType.DOUBLE, context);
    }

    /** An argument that must be a whole constant; 1 if it is left out. */
    long constant(int index) {
        if (index >= arguments.size()) {
            return 1;
        }
        if (Placeholder.expecting(argument(index), DataType.INT) instanceof Literal(Long value, DataType type)
                && type.isInteger()) {
            return Math.clamp(value, -Frame.Rows.UNBOUNDED, Frame.Rows.UNBOUNDED);
        }
        throw invalid("n must be a whole number that is the same for all rows");
    }

    long positive(int index) {
        long value = constant(index);
        if (value < 1) {
            throw invalid("n must be at least 1, but is " + value);
        }
        return value;
    }

    Expr over(Frame rows, WindowOperation operation, DataType type, Expr... operands) {
        return collector.add(operation, type, List.of(operands), rows);
    }

    Expr count(Frame rows, Expr... operands) {
        return over(rows, WindowOperation.COUNT, DataType.LONG, operands);
    }

    /** An aggregate function of the registry over some frame. */
    Expr aggregate(Frame rows, String name, Expr operand) {
        return Aggregates.bind(
                name,
                List.of(operand),
                Aggregates.Options.NONE,
                List.of(),
                context,
                (aggregation, operands) ->
                        collector.add(new WindowOperation.Aggregate(aggregation), aggregation.type(), operands, rows));
    }

    Expr call(String name, Expr... operands) {
        return Functions.call(name, List.of(operands), context);
    }

    Expr choose(Expr condition, Expr result, Expr otherwise) {
        return Functions.choose(List.of(condition), List.of(result), otherwise, context);
    }

    private static int namesIn(String parameters) {
        return parameters.isEmpty()
                ? 0
                : (int) parameters.chars().filter(c -> c == ',').count() + 1;
    }

    private SqlException invalid(String reason) {
        return new SqlException(SqlState.INVALID_PARAMETER_VALUE, "in " + function.signature() + ", " + reason);
    }

    private SqlException mismatch(String wanted) {
        String given =
                arguments.stream().map(argument -> argument.type().toString()).collect(Collectors.joining(", "));
        return new SqlException(
                SqlState.UNDEFINED_FUNCTION, function.signature() + " takes " + wanted + ", but got (" + given + ")");
    }
}
