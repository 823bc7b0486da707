package io.kdb.sql.aggregate;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.function.Casts;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.function.Functions;
import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One call of an aggregate function in a query, with what its definition needs to check it and to build its value. */
public record AggregateSite(
        AggregateFunction function,
        List<Expr> arguments,
        List<Expr> order,
        FunctionContext context,
        Aggregates.Collector collector) {

    /** Checks the number of arguments. */
    AggregateSite taking(int count) {
        if (arguments.size() != count) {
            throw mismatch(count + " argument(s)");
        }
        return this;
    }

    Expr argument(int index) {
        return arguments.get(index);
    }

    /** An argument that must be a number. */
    Expr number(int index) {
        Expr argument = argument(index);
        if (argument.type().equals(DataType.NULL)) {
            return cast(argument, DataType.LONG);
        }
        if (!argument.type().isNumber()) {
            throw mismatch("numbers");
        }
        return argument;
    }

    /** An argument that must be a number, as a DOUBLE. */
    Expr real(int index) {
        return cast(number(index), DataType.DOUBLE);
    }

    /** An aggregate that holds some columns, and gets them at the end sorted by those from {@code firstKey} on. */
    Expr overRows(
            String name,
            DataType type,
            List<Expr> columns,
            int firstKey,
            Function<Batch, @Nullable Object> finish,
            @Nullable Supplier<SlidingState> sliding) {
        HeldRows.Shape shape =
                new HeldRows.Shape(Exprs.types(columns), HeldRows.ascending(firstKey, columns.size()), List.of());
        Supplier<Accumulator> accumulators =
                () -> new Summaries<>(type, () -> new HeldRows(shape), rows -> finish.apply(rows.inOrder()));
        return collector.add(Summaries.aggregation(name, type, accumulators).slidingBy(sliding), columns);
    }

    Expr aggregate(Aggregation aggregation, Expr... operands) {
        return collector.add(aggregation, List.of(operands));
    }

    Expr call(String name, Expr... operands) {
        return Functions.call(name, List.of(operands), context);
    }

    Expr cast(Expr value, DataType type) {
        return Casts.explicit(value, type, context);
    }

    SqlException mismatch(String wanted) {
        String given =
                arguments.stream().map(argument -> argument.type().toString()).collect(Collectors.joining(", "));
        return new SqlException(
                SqlState.UNDEFINED_FUNCTION, function.signature() + " takes " + wanted + ", but got (" + given + ")");
    }
}
