package io.kdb.sql.bind;

import io.kdb.sql.error.Position;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.eval.Evaluators;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.Casts;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.function.Functions;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Gaps;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.print.Printer;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Expressions;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.SampleBy;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The FILL of a SAMPLE BY. It fills the aggregate calls, so whatever is computed from them, HAVING too, sees the filled
 * values.
 */
final class Filling {
    private final BindContext context;
    private final SampleBy clause;
    private final SampledRows sampled;
    private final SelectList list;

    /** The aggregate calls of the select list, as they are written. FILL has an item for each, or one for all. */
    private final List<Expression> listed = new ArrayList<>();

    private final Map<Expression, Assignment> columns = new LinkedHashMap<>();

    private Filling(BindContext context, SampleBy clause, SampledRows sampled, SelectList list) {
        this.context = context;
        this.clause = clause;
        this.sampled = sampled;
        this.list = list;
        for (SelectList.Item item : list.items()) {
            if (item instanceof SelectList.Written written) {
                collectCalls(written.value());
            }
        }
        if (clause.fill().stream().anyMatch(SampleBy.FillNone.class::isInstance)) {
            throw mistake(clause.at(), "FILL(NONE) leaves out whole rows, so it cannot be mixed with other items");
        }
        if (clause.fill().size() > 1 && clause.fill().size() != listed.size()) {
            throw mistake(
                    clause.at(),
                    "FILL has " + clause.fill().size() + " items for " + listed.size()
                            + " aggregate call(s); give one item, or one for each call");
        }
    }

    /** Nothing, if the clause fills nothing. */
    static @Nullable Filling of(SampleBy clause, SampledRows sampled, SelectList list, BindContext context) {
        return clause.fill().stream().allMatch(SampleBy.FillNone.class::isInstance)
                ? null
                : new Filling(context, clause, sampled, list);
    }

    /** The filled column of a call. One outside the select list shares that of the first call with the same value. */
    Variable column(Expression.FunctionCall call, Expr value) {
        if (!listed.contains(call)) {
            for (Assignment column : columns.values()) {
                if (column.value().equals(value)) {
                    return column.target();
                }
            }
        }
        return columns.computeIfAbsent(
                        call, _ -> new Assignment(new Variable(Printer.print(call), value.type()), value))
                .target();
    }

    /** @param keys the outputs of the groups that are their bucket and then their keys */
    Plan over(Plan groups, List<Variable> keys) {
        List<Assignment> values = Assignment.identity(keys);
        values.addAll(columns.values());
        List<Gaps.Filled> filled = new ArrayList<>();
        columns.forEach(
                (call, column) -> filled.add(new Gaps.Filled(column.target(), method(call, column.target(), values))));
        Gaps gaps = new Gaps(
                keys.getFirst(), keys.subList(1, keys.size()), filled, sampled.buckets(), sampled.from(), sampled.to());
        return new Plan.Fill(new Plan.Project(groups, values), gaps);
    }

    private void collectCalls(Expression expression) {
        if (Grouping.isAggregate(expression)) {
            listed.add(expression);
        } else {
            Expressions.children(expression).forEach(this::collectCalls);
        }
    }

    /** @param values gains what the method reads */
    private Gaps.Method method(Expression call, Variable column, List<Assignment> values) {
        int index = clause.fill().size() == 1 ? 0 : listed.indexOf(call);
        if (index < 0) {
            throw mistake(call.at(), "FILL has no item for " + column + "; add it to the select list");
        }
        return switch (clause.fill().get(index)) {
            case SampleBy.FillNone _ -> throw new IllegalStateException("NONE among other items");
            case SampleBy.FillValue(Expression value) -> new Gaps.Constant(constant(value, column));
            case SampleBy.FillPrevious(Name source) ->
                new Gaps.Previous(source == null ? column : source(source, column, values));
            case SampleBy.FillLinear _ -> {
                if (!column.type().isNumber()) {
                    throw mistake(call.at(), "FILL(LINEAR) needs numbers, but " + column + " is " + column.type());
                }
                yield new Gaps.Linear();
            }
        };
    }

    /** A number is refused if the column's type would round it. */
    private Literal constant(Expression written, Variable column) {
        Literal value = ExpressionBinder.ofConstants(context, "FILL").unconverted(written, column.type());
        String misfit =
                "FILL cannot give " + column + ", which is " + column.type() + ", the value " + Printer.print(written);
        if (!value.type().isNumber() || !column.type().isNumber()) {
            return Evaluators.constant(converted(value, column, written.at(), misfit));
        }
        FunctionContext functions = context.functions();
        Literal fitted = Evaluators.constant(Casts.assign(value, column.type(), functions));
        if (Evaluators.constant(Functions.call("<>", List.of(fitted, value), functions))
                .equals(Literal.TRUE)) {
            throw mistake(written.at(), misfit);
        }
        return fitted;
    }

    private Variable source(Name name, Variable column, List<Assignment> values) {
        SelectList.Item item = list.named(new Expression.ColumnName(name.at(), null, name.text()));
        Assignment source = item instanceof SelectList.Written written ? columns.get(written.value()) : null;
        if (source == null) {
            throw mistake(
                    name.at(),
                    "PREV(" + name + ") must name an aggregate of the select list, such as last(px) AS " + name);
        }
        String misfit = "PREV(" + name + ") is " + source.target().type() + " and cannot fill " + column + ", which is "
                + column.type();
        Variable copy = new Variable(name.text(), column.type());
        values.add(new Assignment(copy, converted(source.value(), column, name.at(), misfit)));
        return copy;
    }

    private Expr converted(Expr value, Variable column, Position at, String misfit) {
        try {
            return Casts.implicit(value, column.type(), context.functions());
        } catch (SqlException e) {
            throw new SqlException(SqlState.DATATYPE_MISMATCH, at, misfit).causedBy(e);
        }
    }

    private static SqlException mistake(Position at, String message) {
        return new SqlException(SqlState.INVALID_PARAMETER_VALUE, at, message);
    }
}
