package io.kdb.sql.bind;

import io.kdb.sql.aggregate.Aggregates;
import io.kdb.sql.aggregate.Aggregation;
import io.kdb.sql.error.Position;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.AggregateCall;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.OuterValue;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.print.Printer;
import io.kdb.sql.syntax.CallOptions;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Expressions;
import io.kdb.sql.syntax.OrderItem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The groups of one SELECT. It collects the aggregates of the expressions that are bound at its level. */
final class Grouping implements Level {
    private final BindContext context;
    private final Relation input;
    private final List<Assignment> keys;
    private final Map<Variable, Expr> keyDefinitions;
    private final @Nullable Variable sampled;
    private final @Nullable Filling filling;
    private final Map<List<Object>, Variable> results = new HashMap<>();
    private final List<AggregateCall> calls = new ArrayList<>();

    /** Where each column that is no key was last named. It is an error unless it ends up inside a computed key. */
    private final Map<Variable, Position> ungrouped = new HashMap<>();

    /** Made for the first aggregate that needs the order of the rows. */
    private Relation.@Nullable Sequenced sequenced;

    /** With a {@code sampled} column, the first key is its bucket. */
    Grouping(
            BindContext context,
            Relation input,
            List<Assignment> keys,
            @Nullable Variable sampled,
            @Nullable Filling filling) {
        this.context = context;
        this.input = input;
        this.keys = keys;
        this.keyDefinitions = Assignment.definitions(keys);
        this.sampled = sampled;
        this.filling = filling;
    }

    static boolean isAggregate(Expression expression) {
        return expression instanceof Expression.FunctionCall call
                && call.options().over() == null
                && Aggregates.exists(call.name());
    }

    static boolean hasAggregate(Expression expression) {
        return Expressions.contains(expression, Grouping::isAggregate);
    }

    /** One row for each group, with the keys and the aggregates so far. None of them has a name yet. */
    Relation groups() {
        Plan rows = sequenced == null ? input.plan() : sequenced.plan();
        Plan groups = new Plan.Aggregate(rows, keys, calls());
        return new Relation(
                filling == null ? groups : filling.over(groups, Assignment.targets(keys)), Scope.EMPTY, groupOrder());
    }

    RowOrder groupOrder() {
        return input.order().ofGroups(keys);
    }

    List<AggregateCall> calls() {
        return List.copyOf(calls);
    }

    @Override
    public Expr column(Variable column, Position at) {
        if (column.equals(sampled)) {
            return keys.getFirst().target();
        }
        if (!keyDefinitions.containsKey(column)) {
            ungrouped.put(column, at);
        }
        return column;
    }

    @Override
    public boolean offers(Variable column) {
        return keys.stream().anyMatch(key -> Exprs.contains(key.value(), column::equals));
    }

    @Override
    public Expr recognise(Expr part) {
        if (part instanceof Literal || part instanceof Variable || keys.isEmpty()) {
            return part;
        }
        Expr overInput = Exprs.substitute(part, keyDefinitions);
        for (Assignment key : keys) {
            if (key.value().equals(overInput)) {
                return key.target();
            }
        }
        return part;
    }

    @Override
    public void check(Expr whole) {
        for (Variable column : Exprs.variables(whole)) {
            Position at = ungrouped.get(column);
            if (at != null) {
                String place = sampled == null ? "GROUP BY" : "the select list by itself";
                throw new SqlException(
                        SqlState.GROUPING_ERROR,
                        at,
                        "column '" + column.name() + "' must be in " + place + " or inside an aggregate, such as last("
                                + Printer.name(column.name()) + ")");
            }
        }
    }

    @Override
    public Expr aggregate(Expression.FunctionCall call) {
        Expr value = valueOf(call);
        return filling == null ? value : filling.column(call, value);
    }

    private Expr valueOf(Expression.FunctionCall call) {
        CallOptions options = call.options();
        ExpressionBinder binder = ExpressionBinder.ofRows(context, input.scope(), "another aggregate");
        Aggregates.Options aggregated = options(call, binder);
        List<Expr> arguments = call.arguments().stream().map(binder::bind).toList();
        // By the standard, such an aggregate would be computed over the groups of the outer query.
        if (arguments.stream().anyMatch(OuterValue::occursIn)
                && arguments.stream()
                        .allMatch(argument -> Exprs.variables(argument).isEmpty())) {
            throw new SqlException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    call.name()
                            + "() in a subquery must read a column of that subquery; compute it in the outer query");
        }
        Expr filter = options.filter() == null ? Literal.TRUE : binder.condition(options.filter(), "FILTER");
        List<Expr> order = Aggregates.isOrdered(call.name()) ? order() : List.of();
        return Aggregates.bind(
                call.name(),
                arguments,
                aggregated,
                order,
                context.functions(),
                (aggregation, operands) -> collect(aggregation, operands, filter));
    }

    static Aggregates.Options options(Expression.FunctionCall call, ExpressionBinder binder) {
        CallOptions options = call.options();
        if (options.star() && !call.name().equals("count")) {
            throw new SqlException(
                    SqlState.UNDEFINED_FUNCTION, "only count takes *; " + call.name() + "() needs a value");
        }
        if (options.ignoreNulls()) {
            throw new SqlException(
                    SqlState.SYNTAX_ERROR, "IGNORE NULLS is not for aggregates; use first_not_null or last_not_null");
        }
        return new Aggregates.Options(
                options.distinct(), orderKeys(options.orderBy(), binder), orderKeys(options.withinGroup(), binder));
    }

    private static List<Aggregates.OrderKey> orderKeys(List<OrderItem> items, ExpressionBinder binder) {
        return items.stream()
                .map(item -> new Aggregates.OrderKey(binder.bind(item.key()), item.descending(), item.nullsFirst()))
                .toList();
    }

    private List<Expr> order() {
        if (sequenced == null) {
            // Rows with no order of their own, such as a UNION's, still have an earliest and a latest.
            Variable time = input.order().keys().isEmpty() ? TimeClauses.visibleTime(input) : null;
            sequenced = (time == null ? input : input.inOrderOf(time)).sequenced();
        }
        return List.of(sequenced.time(), sequenced.sequence());
    }

    private Variable collect(Aggregation aggregation, List<Expr> arguments, Expr filter) {
        List<Object> meaning = List.of(aggregation, arguments, filter);
        if (!Exprs.isVolatile(filter)
                && arguments.stream().noneMatch(Exprs::isVolatile)
                && results.get(meaning) instanceof Variable known) {
            return known;
        }
        String argument =
                arguments.isEmpty() ? "*" : arguments.getFirst() instanceof Variable column ? column.name() : "...";
        Variable result = new Variable(aggregation.name() + "(" + argument + ")", aggregation.type());
        calls.add(AggregateCall.of(result, aggregation, arguments, filter));
        results.put(meaning, result);
        return result;
    }
}
