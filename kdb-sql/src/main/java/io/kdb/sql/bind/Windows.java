package io.kdb.sql.bind;

import io.kdb.sql.aggregate.Aggregates;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.SortKey;
import io.kdb.sql.print.Printer;
import io.kdb.sql.syntax.CallOptions;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Expressions;
import io.kdb.sql.syntax.OrderItem;
import io.kdb.sql.syntax.Select;
import io.kdb.sql.syntax.WindowSpec;
import io.kdb.sql.window.Frame;
import io.kdb.sql.window.WindowCall;
import io.kdb.sql.window.WindowFunction;
import io.kdb.sql.window.WindowFunctions;
import io.kdb.sql.window.WindowOperation;
import io.kdb.sql.window.WindowSite;
import io.kdb.store.column.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The windows of one SELECT, over its rows or its groups. It collects the window calls of the expressions that are
 * bound at its level, and leaves all else to the level below.
 */
final class Windows implements Level.Above {
    private final BindContext context;
    private final Level below;
    private final ExpressionBinder operands;
    private final RowOrder order;
    private final NamedWindows named;

    /** The keys of all windows. */
    private final Projection keys = new Projection();

    private final Map<List<Object>, Variable> results = new HashMap<>();
    private final Map<Arrangement, List<WindowCall>> calls = new LinkedHashMap<>();

    /** Calls that need their rows arranged in the same way are computed together. */
    private record Arrangement(List<Variable> partitionBy, List<SortKey> orderBy) {}

    /**
     * Starts with no calls.
     *
     * @param operands binds at the level below
     * @param order the order that the rows or groups have, which decides ties
     */
    Windows(BindContext context, Select select, Level below, ExpressionBinder operands, RowOrder order) {
        this.context = context;
        this.below = below;
        this.operands = operands;
        this.order = order;
        named = new NamedWindows(select.windows());
    }

    static boolean isWindowCall(Expression expression) {
        return expression instanceof Expression.FunctionCall call
                && (call.options().over() != null || WindowFunctions.find(call.name()) != null);
    }

    static boolean hasWindowCall(SelectList.Item item) {
        return item instanceof SelectList.Written written
                && Expressions.contains(written.value(), Windows::isWindowCall);
    }

    /** Whether WINDOW or QUALIFY has an aggregate, which makes the SELECT a grouped one. */
    static boolean hasAggregate(Select select) {
        Stream<Expression> keys = select.windows().stream()
                .map(Select.NamedWindow::spec)
                .flatMap(spec -> Stream.concat(
                        spec.partitionBy().stream(), spec.orderBy().stream().map(OrderItem::key)));
        return Stream.concat(keys, Stream.ofNullable(select.qualify())).anyMatch(Grouping::hasAggregate);
    }

    /** The rows with the results of the calls so far. */
    Relation over(Relation rows) {
        if (calls.isEmpty()) {
            return rows;
        }
        List<Assignment> computed = Assignment.identity(rows.plan().outputs());
        keys.assignments().stream()
                .filter(key -> !(key.value() instanceof Variable))
                .forEach(computed::add);
        Plan plan =
                computed.size() == rows.plan().outputs().size() ? rows.plan() : new Plan.Project(rows.plan(), computed);
        List<SortKey> ownOrder = order.keys();
        if (ownOrder.isEmpty() && calls.size() > 1) {
            // Rows without an order count as they come, and not as an earlier window has left them.
            Variable sequence = new Variable("$sequence", DataType.LONG);
            plan = new Plan.Numbering(plan, sequence);
            ownOrder = List.of(SortKey.ascending(sequence));
        }
        for (Map.Entry<Arrangement, List<WindowCall>> entry : calls.entrySet()) {
            Arrangement by = entry.getKey();
            List<SortKey> ties = new ArrayList<>(ownOrder);
            ties.removeIf(tie -> by.partitionBy.contains(tie.variable())
                    || by.orderBy.stream().anyMatch(key -> key.variable().equals(tie.variable())));
            plan = new Plan.Window(plan, by.partitionBy, by.orderBy, ties, List.copyOf(entry.getValue()));
        }
        return rows.withPlan(plan);
    }

    @Override
    public Expr window(Expression.FunctionCall call) {
        WindowFunction function = WindowFunctions.find(call.name());
        checkOptions(call, function);
        WindowSpec over = call.options().over();
        WindowSpec spec =
                over == null ? new WindowSpec(call.at(), null, List.of(), List.of(), null) : named.resolve(over);
        Arrangement by = arrangement(spec, function != null && function.family() == WindowFunction.Family.MARKET);
        Frame frame = WindowFrames.bind(
                spec.frame(),
                by.orderBy.stream().map(key -> key.variable().type()).toList(),
                context);
        if (function == null) {
            return aggregateOver(call, by, frame);
        }
        WindowSite.Collector collector = (operation, type, arguments, rows) -> collect(
                by, new WindowCall(result(operation, type, arguments), operation, arguments, Literal.TRUE, rows));
        List<Expr> arguments = call.arguments().stream().map(operands::bind).toList();
        return new WindowSite(function, arguments, frame, call.options().ignoreNulls(), context.functions(), collector)
                .value();
    }

    private Expr aggregateOver(Expression.FunctionCall call, Arrangement by, Frame frame) {
        CallOptions options = call.options();
        Aggregates.Options aggregated = Grouping.options(call, operands);
        List<Expr> arguments = call.arguments().stream().map(operands::bind).toList();
        Expr filter = options.filter() == null ? Literal.TRUE : operands.condition(options.filter(), "FILTER");
        return Aggregates.bind(
                call.name(),
                arguments,
                aggregated,
                List.of(WindowCall.POSITION, WindowCall.POSITION),
                context.functions(),
                (aggregation, inputs) -> {
                    WindowOperation operation = new WindowOperation.Aggregate(aggregation);
                    Variable result = result(operation, aggregation.type(), inputs);
                    return collect(by, new WindowCall(result, operation, inputs, filter, frame));
                });
    }

    private static void checkOptions(Expression.FunctionCall call, @Nullable WindowFunction function) {
        CallOptions options = call.options();
        String name = call.name() + "()";
        if (function == null) {
            if (!Aggregates.exists(call.name())) {
                throw new SqlException(
                        SqlState.WRONG_OBJECT_TYPE, name + " is no window function or aggregate, so it takes no OVER");
            }
        } else if (options.over() == null && function.family() != WindowFunction.Family.MARKET) {
            throw new SqlException(SqlState.WINDOWING_ERROR, name + " needs a window; add OVER (ORDER BY ...)");
        } else if (options.star()
                || options.distinct()
                || options.filter() != null
                || !options.orderBy().isEmpty()
                || !options.withinGroup().isEmpty()) {
            throw new SqlException(
                    SqlState.WRONG_OBJECT_TYPE,
                    name + " is not an aggregate, so it takes no *, DISTINCT, ORDER BY or FILTER");
        } else if (options.ignoreNulls() && function.family() != WindowFunction.Family.VALUE) {
            throw new SqlException(SqlState.SYNTAX_ERROR, name + " takes no IGNORE NULLS");
        }
    }

    private Arrangement arrangement(WindowSpec spec, boolean inTimeOrder) {
        List<Variable> partitionBy =
                spec.partitionBy().stream().map(this::key).distinct().toList();
        if (inTimeOrder && spec.orderBy().isEmpty() && order.time() instanceof Variable time) {
            return new Arrangement(partitionBy, List.of(SortKey.ascending(time)));
        }
        return new Arrangement(
                partitionBy,
                spec.orderBy().stream()
                        .map(item -> new SortKey(key(item.key()), item.descending(), item.nullsFirst()))
                        .toList());
    }

    private Variable key(Expression key) {
        return keys.variableFor(operands.bind(key), Printer.print(key));
    }

    private static Variable result(WindowOperation operation, DataType type, List<Expr> arguments) {
        String argument =
                arguments.isEmpty() ? "" : arguments.getFirst() instanceof Variable column ? column.name() : "...";
        return new Variable(operation.label() + "(" + argument + ")", type);
    }

    private Variable collect(Arrangement by, WindowCall call) {
        boolean shareable =
                !Exprs.isVolatile(call.filter()) && call.arguments().stream().noneMatch(Exprs::isVolatile);
        List<Object> meaning = List.of(by, call.operation(), call.arguments(), call.filter(), call.frame());
        if (shareable && results.putIfAbsent(meaning, call.result()) instanceof Variable known) {
            return known;
        }
        calls.computeIfAbsent(by, _ -> new ArrayList<>()).add(call);
        return call.result();
    }

    @Override
    public Level below() {
        return below;
    }
}
