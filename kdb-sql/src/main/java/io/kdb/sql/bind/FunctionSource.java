package io.kdb.sql.bind;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.eval.Evaluators;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.ArrayExpressions;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.function.Functions;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.syntax.FromItem;
import io.kdb.store.column.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

/** A call in FROM: of a {@link SetFunction}, of a scalar function, which gives one row, or of a list of the catalog. */
final class FunctionSource {
    private final FromItem.FunctionSource call;
    private final BindContext context;
    private final List<Expr> arguments;

    /** {@code before} has the columns of the sources to its left. */
    FunctionSource(FromItem.FunctionSource call, Scope before, BindContext context) {
        this.call = call;
        this.context = context;
        arguments = call.arguments().stream()
                .map(ExpressionBinder.ofRows(context, before, "FROM")::bind)
                .toList();
    }

    Relation alone() {
        Relation rows = over(ValuesBinder.oneEmptyRow(), false);
        Variable first = rows.scope().fields().getFirst().variable();
        return SetFunction.find(call.name()) == SetFunction.GENERATE_SERIES
                ? rows.withOrder(
                        new RowOrder(List.of(), first.type().equals(DataType.TIMESTAMP) ? first : null, Set.of(first)))
                : rows;
    }

    /** A call that reads the left side runs for each of its rows. Any other is joined like a table. */
    Relation joinedTo(Relation left, FromItem.Joined join) {
        if (arguments.stream().allMatch(argument -> Exprs.variables(argument).isEmpty())) {
            return JoinBinder.bind(join, left, alone(), context);
        }
        Relation rows = over(left, join.type() == FromItem.JoinType.LEFT);
        JoinMatch match = new JoinMatch(context, join.at(), join.type(), left.scope(), rows.scope(), join.match());
        Expr condition = Functions.and(match.conditions());
        if (join.type() != FromItem.JoinType.INNER
                && !(join.type() == FromItem.JoinType.LEFT && condition.equals(Literal.TRUE))) {
            throw new SqlException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    join.at(),
                    call.name()
                            + "() reads the left side of its join, which must be an inner join or LEFT JOIN ... ON TRUE");
        }
        return match.relation(rows.filter(condition).plan(), rows.order());
    }

    /** The plan has the columns of the input too, but the scope has only the call's. */
    private Relation over(Relation input, boolean keepEveryRow) {
        try {
            if (SetFunction.find(call.name()) instanceof SetFunction function) {
                return expanded(function, input, keepEveryRow);
            }
            Expr value = ExpressionBinder.scalarCall(call.name(), arguments, context);
            return value == null ? listed() : withColumns(input, List.of(value), new Literal(1L, DataType.LONG));
        } catch (SqlException e) {
            throw e.at(call.at());
        }
    }

    private Relation expanded(SetFunction function, Relation input, boolean keepEveryRow) {
        FunctionContext functions = context.functions();
        Expansion expansion = new Expansion(functions);
        List<Expr> values = function == SetFunction.UNNEST && arguments.size() > 1
                ? arguments.stream()
                        .map(array -> expansion.add(function, List.of(array)))
                        .toList()
                : List.of(expansion.add(function, arguments));
        Expr ordinal = call.withOrdinality() ? expansion.ordinal() : Literal.NULL;
        if (keepEveryRow) {
            ordinal = Functions.choose(List.of(expansion.hasValue()), List.of(ordinal), null, functions);
            expansion.keepEveryRow();
        }
        return withColumns(expansion.over(input), values, ordinal);
    }

    /** As in PostgreSQL, a record gives a column for each field, and an alias without columns names an only column too. */
    private Relation withColumns(Relation rows, List<Expr> values, Expr ordinal) {
        Projection projection = new Projection();
        List<Field> fields = new ArrayList<>();
        BiConsumer<String, Expr> column = (name, value) -> fields.add(new Field(name, projection.add(value, name)));
        for (Expr value : values) {
            if (value.type().kind() == DataType.Kind.RECORD) {
                List.of("x", "n")
                        .forEach(name -> column.accept(name, ArrayExpressions.field(value, name, context.functions())));
            } else {
                column.accept(
                        call.alias() == null || values.size() > 1
                                ? call.name()
                                : call.alias().name().text(),
                        value);
            }
        }
        if (call.withOrdinality()) {
            column.accept("ordinality", ordinal);
        }
        rows.plan().outputs().forEach(projection::keep);
        return new Relation(projection.over(rows.plan()), scope(fields), rows.order());
    }

    private Relation listed() {
        if (!arguments.stream().allMatch(argument -> Exprs.variables(argument).isEmpty()) || call.withOrdinality()) {
            throw unknown();
        }
        Plan plan = context.catalog()
                .tableFunction(
                        call.name(),
                        arguments.stream().map(Evaluators::constant).toList());
        if (plan == null) {
            throw unknown();
        }
        return new Relation(plan, scope(Field.of(plan.outputs())), RowOrder.NONE);
    }

    private SqlException unknown() {
        String form = call.withOrdinality() ? " that takes WITH ORDINALITY" : "";
        return new SqlException(SqlState.UNDEFINED_FUNCTION, "unknown table function '" + call.name() + "'" + form);
    }

    private Scope scope(List<Field> fields) {
        return Scope.of(new Source(call.name(), call.name() + "()", fields).as(call.alias()));
    }
}
