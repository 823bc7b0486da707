package io.kdb.sql.rule;

import io.kdb.sql.aggregate.BasicAggregates;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.AggregateCall;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes one grouping of a coarse one over a fine one, so that the fine groups are never built.
 *
 * <pre>
 * aggregate sum(s) by buyer                           view daily
 *   view daily                                   ->     aggregate sum(size) by buyer
 *     aggregate s = sum(size) by day, buyer               scan trades
 *       scan trades
 * </pre>
 *
 * The coarse keys must follow from the fine keys, and each aggregate must be a sum of sums or of counts, a min of mins
 * or a max of maxes.
 */
final class FoldGroupings implements Rule {
    private static final Set<String> REPEATABLE = Set.of("sum", "min", "max");

    @Override
    public Plan apply(Plan plan) {
        return Plans.transform(
                plan,
                step -> step instanceof Plan.Aggregate outer && folded(outer) instanceof Plan.Aggregate one
                        ? withinBoundaries(outer.input(), one)
                        : step);
    }

    /** Whether applying the call to its own results for parts of the rows gives its result for all of them. */
    static boolean isRepeatable(AggregateCall call) {
        return REPEATABLE.contains(call.aggregation().name()) && call.filter().equals(Literal.TRUE);
    }

    /** The one grouping that gives the same rows, or {@code null} if there is none. */
    static Plan.@Nullable Aggregate folded(Plan.Aggregate outer) {
        if (!(belowProjections(outer.input()) instanceof Plan.Aggregate inner)
                || inner.keys().isEmpty()
                || inner.step() != Plan.Aggregate.Step.WHOLE
                || outer.step() != Plan.Aggregate.Step.WHOLE) {
            return null;
        }
        Map<Variable, Expr> innerKeys = Assignment.definitions(inner.keys());
        List<Assignment> keys = new ArrayList<>();
        for (Assignment key : outer.keys()) {
            Expr overGroups = Plans.inline(outer.input(), key.value());
            Expr overRows = Exprs.substitute(overGroups, innerKeys);
            if (!innerKeys.keySet().containsAll(Exprs.variables(overGroups)) || Exprs.isVolatile(overRows)) {
                return null;
            }
            keys.add(new Assignment(key.target(), overRows));
        }
        List<AggregateCall> calls = new ArrayList<>();
        for (AggregateCall call : outer.calls()) {
            AggregateCall source = isRepeatable(call) ? sourceOf(call, outer, inner) : null;
            if (source == null) {
                return null;
            }
            calls.add(AggregateCall.of(call.result(), source.aggregation(), source.arguments(), source.filter()));
        }
        return new Plan.Aggregate(inner.input(), keys, calls);
    }

    /** The inner call that an outer one only continues, if there is one. */
    private static @Nullable AggregateCall sourceOf(AggregateCall call, Plan.Aggregate outer, Plan.Aggregate inner) {
        Expr argument = Plans.inline(outer.input(), call.arguments().getFirst());
        // Over no rows at all, which only a grouping without keys shows, a sum is NULL and a count is 0.
        boolean addsCounts =
                call.aggregation().name().equals("sum") && !outer.keys().isEmpty();
        for (AggregateCall source : inner.calls()) {
            if (source.result().equals(argument)
                    && (source.aggregation().equals(call.aggregation())
                            || (addsCounts && source.aggregation().equals(BasicAggregates.COUNT)))) {
                return source;
            }
        }
        return null;
    }

    private static Plan belowProjections(Plan plan) {
        return switch (plan) {
            case Plan.Project project -> belowProjections(project.input());
            case Plan.Boundary boundary -> belowProjections(boundary.input());
            default -> plan;
        };
    }

    /** Keeps the edges of the views between the two groupings, with what they tell EXPLAIN. */
    private static Plan withinBoundaries(Plan between, Plan.Aggregate one) {
        return switch (between) {
            case Plan.Project project -> withinBoundaries(project.input(), one);
            case Plan.Boundary boundary ->
                new Plan.Boundary(withinBoundaries(boundary.input(), one), boundary.label(), boundary.notes());
            default -> one;
        };
    }
}
