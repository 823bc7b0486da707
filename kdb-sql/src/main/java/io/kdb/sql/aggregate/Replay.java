package io.kdb.sql.aggregate;

import io.kdb.sql.eval.Evaluator;
import io.kdb.sql.eval.Evaluators;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.sort.RowOrder;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives any aggregate DISTINCT and ORDER BY. The state is the group's rows; at the end they are put in order, rid of
 * repeats, numbered, and played to the function's own aggregations.
 */
final class Replay {
    private final AggregateSite site;
    private final String name;
    private final HeldRows.Shape shape;

    /** The values that are held, and then the constant arguments, which only tell this call from others. */
    private final List<Expr> operands = new ArrayList<>();

    /** What the function reads as its arguments, and last the number of the row. */
    private final List<Variable> layout = new ArrayList<>();

    private final List<Expr> arguments = new ArrayList<>();
    private int parts;

    Replay(AggregateSite site, boolean distinct, List<Aggregates.OrderKey> orderBy) {
        this.site = site;
        for (Expr argument : site.arguments()) {
            if (argument instanceof Literal && site.arguments().size() > 1) {
                arguments.add(argument);
            } else {
                layout.add(new Variable("argument", argument.type()));
                arguments.add(layout.getLast());
                operands.add(argument);
            }
        }
        if (operands.isEmpty()) {
            layout.add(new Variable("same", DataType.BOOLEAN));
            operands.add(Literal.TRUE);
        }
        List<RowOrder.Key> repeats = distinct ? HeldRows.ascending(0, operands.size()) : List.of();
        List<RowOrder.Key> order = new ArrayList<>();
        StringBuilder text = new StringBuilder(site.function().name()).append(distinct ? " distinct" : "");
        for (Aggregates.OrderKey key : orderBy) {
            order.add(new RowOrder.Key(operands.size(), key.descending(), key.nullsFirst()));
            operands.add(key.value());
            text.append(key.descending() ? " desc" : " asc").append(key.nullsFirst() ? " nulls first" : "");
        }
        order.addAll(HeldRows.ascending(
                operands.size(), operands.size() + site.order().size()));
        operands.addAll(site.order());
        name = text.toString();
        shape = new HeldRows.Shape(Exprs.types(operands), order, repeats);
        operands.addAll(arguments.stream()
                .map(each -> each instanceof Literal ? each : Literal.NULL)
                .toList());
        layout.add(new Variable("$row", DataType.LONG));
    }

    Expr bind() {
        List<Expr> order = List.of(layout.getLast(), layout.getLast());
        return site.function()
                .definition()
                .apply(new AggregateSite(site.function(), arguments, order, site.context(), this::wrap));
    }

    private Variable wrap(Aggregation inner, List<Expr> innerArguments) {
        String partName = parts++ == 0 ? name : name + " part " + parts;
        Aggregation replayed = Summaries.aggregation(partName, inner.type(), () -> {
            List<Evaluator> evaluators = innerArguments.stream()
                    .map(argument -> Evaluators.compile(argument, layout))
                    .toList();
            return new Summaries<>(
                    inner.type(), () -> new HeldRows(shape), rows -> play(rows.inOrder(), inner, evaluators));
        });
        return site.collector().add(replayed.slidingBy(sliding(inner)), List.copyOf(operands));
    }

    /** The parts of sum and avg are a sum and a count of the distinct values themselves. */
    private @Nullable Supplier<SlidingState> sliding(Aggregation inner) {
        if (!Set.of("sum", "avg").contains(site.function().name())) {
            return null;
        }
        DataType valueType = site.argument(0).type();
        DataType sumType = inner.equals(BasicAggregates.COUNT) ? null : inner.type();
        return () -> new SlidingDistinct(valueType, sumType);
    }

    private @Nullable Object play(Batch rows, Aggregation inner, List<Evaluator> evaluators) {
        Vector[] columns = Arrays.copyOf(rows.columns(), layout.size());
        long[] numbers = new long[rows.size()];
        Arrays.setAll(numbers, row -> row);
        columns[columns.length - 1] = new LongVector(numbers);
        Accumulator accumulator = inner.accumulators().get();
        accumulator.resize(1);
        Grouping oneGroup = new Grouping();
        try (BatchCursor batches = new Batch(rows.size(), columns).cursor()) {
            while (batches.next() instanceof Batch batch) {
                oneGroup.setRuns(1, new int[] {batch.size()}, new int[] {0});
                accumulator.add(
                        oneGroup,
                        evaluators.stream().map(each -> each.evaluate(batch)).toArray(Vector[]::new));
            }
        }
        return accumulator.result(1).get(0);
    }
}
