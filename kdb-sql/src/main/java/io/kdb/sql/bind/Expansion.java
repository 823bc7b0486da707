package io.kdb.sql.bind;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.ArrayExpressions;
import io.kdb.sql.function.Casts;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.function.Functions;
import io.kdb.sql.plan.Plan;
import io.kdb.store.column.DataType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Calls of {@link SetFunction}s that run side by side for each row of a relation. Each call is a run of a
 * {@link Plan.Series}, and an expression over that run's value.
 */
final class Expansion {
    private static final Literal ONE = new Literal(1L, DataType.INT);

    private final FunctionContext functions;
    private final List<Plan.Series.Run> runs = new ArrayList<>();

    /** The arrays, which are computed once for each row and not once for each element. */
    private final Projection arrays = new Projection();

    private @Nullable Variable ordinal;

    Expansion(FunctionContext functions) {
        this.functions = functions;
    }

    /** Adds a call, and gives its value. */
    Expr add(SetFunction function, List<Expr> arguments) {
        return switch (function) {
            case GENERATE_SERIES -> series(arguments);
            case GENERATE_SUBSCRIPTS -> subscripts(array(function, arguments, 2), arguments.getLast());
            case UNNEST -> {
                Expr array = array(function, arguments, 1);
                yield call("array_element", array, subscripts(array, ONE));
            }
            case EXPAND_ARRAY -> numbered(array(function, arguments, 1));
        };
    }

    /** The position of each row among those that came from one row, from 1. */
    Variable ordinal() {
        if (ordinal == null) {
            ordinal = new Variable("ordinality", DataType.LONG);
        }
        return ordinal;
    }

    /** Keeps a row for which no call has a value, as LEFT JOIN does. */
    void keepEveryRow() {
        run(new Plan.Series.Run(new Variable("$kept", DataType.INT), ONE, ONE));
    }

    /** Whether any call has a value in a row, which only {@link #keepEveryRow} can make false. */
    Expr hasValue() {
        return Functions.or(runs.stream()
                .map(run -> call("not", call("is_null", run.value())))
                .toList());
    }

    /** Rows that have no keys of order come in their order by themselves, and need no sort that would hold them. */
    Relation over(Relation rows) {
        if (runs.isEmpty()) {
            return rows;
        }
        RowOrder order =
                rows.order().keys().isEmpty() ? rows.order() : rows.order().thenBy(ordinal());
        Plan input = rows.plan();
        if (!arrays.assignments().isEmpty()) {
            input.outputs().forEach(arrays::keep);
            input = arrays.over(input);
        }
        return new Relation(new Plan.Series(input, List.copyOf(runs), ordinal, functions.zone()), rows.scope(), order);
    }

    private Expr array(SetFunction function, List<Expr> arguments, int count) {
        if (arguments.size() != count) {
            throw function.takes(count + " argument(s)");
        }
        Expr array = ArrayExpressions.required(arguments.getFirst(), function.sqlName() + "()", functions);
        return array instanceof Literal || array instanceof Variable ? array : arrays.variableFor(array, "$array");
    }

    private Variable subscripts(Expr array, Expr dimension) {
        return run(new Plan.Series.Run(
                new Variable("subscript", DataType.INT),
                call("array_lower", array, dimension),
                call("array_upper", array, dimension)));
    }

    private Expr numbered(Expr array) {
        Variable position = run(new Plan.Series.Run(new Variable("n", DataType.INT), ONE, call("cardinality", array)));
        return ArrayExpressions.record(call("array_element", array, subscripts(array, ONE)), position, functions);
    }

    private Variable series(List<Expr> arguments) {
        boolean numbers =
                arguments.stream().anyMatch(argument -> argument.type().isNumber());
        if (arguments.size() < (numbers ? 2 : 3)
                || arguments.size() > 3
                || (numbers && !arguments.stream().allMatch(Expansion::canBeNumber))) {
            throw SetFunction.GENERATE_SERIES.takes("two or three numbers, or two times and an interval");
        }
        Expr step = arguments.size() == 3 ? arguments.getLast() : ONE;
        DataType type =
                numbers ? Casts.commonType(List.of(arguments.get(0), arguments.get(1), step)) : DataType.TIMESTAMP;
        return run(new Plan.Series.Run(
                new Variable(SetFunction.GENERATE_SERIES.sqlName(), type),
                Casts.implicit(arguments.get(0), type, functions),
                Casts.implicit(arguments.get(1), type, functions),
                Casts.implicit(step, numbers ? type : DataType.INTERVAL, functions)));
    }

    private static boolean canBeNumber(Expr argument) {
        return argument.type().isNumber()
                || argument.type().equals(DataType.NULL)
                || (argument instanceof Literal literal
                        && (literal.value() == null || literal.type().isText()));
    }

    private Variable run(Plan.Series.Run run) {
        runs.add(run);
        return run.value();
    }

    private Expr call(String name, Expr... arguments) {
        return Functions.call(name, List.of(arguments), functions);
    }
}
