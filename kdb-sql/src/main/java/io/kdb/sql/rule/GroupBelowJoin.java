package io.kdb.sql.rule;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.AggregateCall;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.store.column.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Groups a view by the columns that the rest of the query reads of it before it is joined, so that the join meets few
 * rows. {@link FoldGroupings} then merges that grouping with the view's own.
 *
 * <pre>
 * aggregate sum(d.s) by d.buyer, x.sector          aggregate sum(s) by d.buyer, x.sector
 *   join on d.symbol = x.symbol                      join on d.symbol = x.symbol
 *     view daily                              ->       view daily
 *     scan sectors                                       aggregate s = sum(d.s) by buyer, symbol
 *                                                      scan sectors
 * </pre>
 *
 * The rows of such a group all have the same matches, and a sum of sums is the sum, as for min and max.
 */
final class GroupBelowJoin implements Rule {
    /** A view with more rows is grouped only where that cannot make a group of nearly every row. */
    private static final double FEW_ROWS = 1 << 20;

    @Override
    public Plan apply(Plan plan) {
        return Plans.transform(plan, step -> step instanceof Plan.Aggregate aggregate ? rewrite(aggregate) : step);
    }

    private static Plan rewrite(Plan.Aggregate aggregate) {
        Plan input = aggregate.input();
        List<Expr> filters = input instanceof Plan.Filter filter ? List.of(filter.condition()) : List.of();
        if (!((input instanceof Plan.Filter filter ? filter.input() : input) instanceof Plan.Join join)
                || join.kind().keepsRight()
                || aggregate.step() != Plan.Aggregate.Step.WHOLE
                || aggregate.calls().isEmpty()) {
            return aggregate;
        }
        Expr rest = Exprs.and(Stream.of(Assignment.values(aggregate.keys()), filters, join.conditions())
                .flatMap(List::stream)
                .toList());
        for (Plan side : List.of(join.left(), join.right())) {
            if (!Exprs.isVolatile(rest)
                    && side instanceof Plan.Boundary view
                    && grouped(view, Exprs.variables(rest), aggregate.calls()) instanceof Plan.Aggregate early) {
                Plan small = new Plan.Boundary(early, view.label(), view.notes())
                        .noting("aggregates over a joined view: the view grouped first");
                Plan joined = Plans.mapInputs(join, each -> each.outputs().equals(view.outputs()) ? small : each);
                return new Plan.Aggregate(Plans.filter(joined, filters), aggregate.keys(), over(early, aggregate));
            }
        }
        return aggregate;
    }

    /** The view's groups, or {@code null} if they cannot stand for its rows or may be too many. */
    private static Plan.@Nullable Aggregate grouped(Plan.Boundary view, Set<Variable> read, List<AggregateCall> calls) {
        List<Variable> keys = view.outputs().stream().filter(read::contains).toList();
        List<AggregateCall> early = new ArrayList<>();
        for (AggregateCall call : calls) {
            if (!FoldGroupings.isRepeatable(call)
                    || !(call.arguments().getFirst() instanceof Variable column)
                    || !view.outputs().contains(column)) {
                return null;
            }
            Variable result = new Variable(call.result().name(), call.result().type());
            early.add(AggregateCall.of(result, call.aggregation(), call.arguments(), Literal.TRUE));
        }
        Plan.Aggregate grouped = new Plan.Aggregate(view.input(), Assignment.identity(keys), early);
        boolean fewGroups = keys.stream().allMatch(key -> key.type().equals(DataType.SYMBOL))
                || FoldGroupings.folded(grouped) != null
                || RowEstimates.of(view) <= FEW_ROWS;
        // Without keys there would be a group even when the view has no rows.
        return fewGroups && !keys.isEmpty() ? grouped : null;
    }

    /** The calls of the late grouping, over the results of the early one. */
    private static List<AggregateCall> over(Plan.Aggregate early, Plan.Aggregate late) {
        List<AggregateCall> calls = new ArrayList<>();
        for (AggregateCall call : late.calls()) {
            List<Expr> arguments = List.of(early.calls().get(calls.size()).result());
            calls.add(AggregateCall.of(call.result(), call.aggregation(), arguments, Literal.TRUE));
        }
        return calls;
    }
}
