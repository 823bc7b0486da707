package io.kdb.sql.rule;

import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.Range;
import io.kdb.sql.window.WindowOperation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Tells a window that only its first ranks are wanted, so that it can turn the other rows away before it sorts.
 *
 * <pre>
 * filter rn <= 5                         filter rn <= 5
 *   window row_number() by sym    ->       window row_number() by sym, rank limit 5
 * </pre>
 *
 * The filter stays: the window may leave out rows past the limit, but need not.
 */
final class LimitRanks implements Rule {
    @Override
    public Plan apply(Plan plan) {
        return Plans.transform(plan, step -> step instanceof Plan.Filter filter ? rewrite(filter) : step);
    }

    private static Plan rewrite(Plan.Filter filter) {
        List<Range> limits = new ArrayList<>();
        for (Variable column : Exprs.variables(filter.condition())) {
            Range range = Range.around(column, filter.condition());
            if (column.type().isInteger() && range.high() < Long.MAX_VALUE) {
                limits.add(range);
            }
        }
        return new Plan.Filter(push(filter.input(), limits), filter.condition());
    }

    private static Plan push(Plan plan, List<Range> limits) {
        List<Range> taken =
                limits.stream().filter(limit -> isRank(plan, limit.column())).toList();
        if (taken.isEmpty()) {
            return plan;
        }
        if (plan instanceof Plan.Window window) {
            return window.withRankLimit(taken.stream().mapToLong(Range::high).reduce(window.rankLimit(), Math::min));
        }
        List<Range> below = taken.stream()
                .map(limit -> new Range(
                        Objects.requireNonNull(PlainColumns.below(plan, limit.column())), limit.low(), limit.high()))
                .toList();
        Plan pushed = Plans.mapInputs(plan, input -> push(input, below));
        return pushed instanceof Plan.Boundary boundary
                ? boundary.noting("push " + taken.size() + " rank limit(s) into " + boundary.label())
                : pushed;
    }

    /** Whether a column is a rank of the last window of a plan, and no step since then depends on the other rows. */
    private static boolean isRank(Plan plan, Variable column) {
        if (plan instanceof Plan.Window window) {
            return window.calls().stream()
                    .anyMatch(call ->
                            call.result().equals(column) && call.operation() instanceof WindowOperation.Ranking);
        }
        return PlainColumns.below(plan, column) instanceof Variable below
                && isRank(Plans.inputs(plan).getFirst(), below);
    }
}
