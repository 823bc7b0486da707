package io.kdb.sql.rule;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Gaps;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Moves each condition as close to the table as it can go, and into the scan where it gets that far.
 *
 * <pre>
 * filter sym = 'A' AND total > 9          filter total > 9
 *   aggregate total by sym         ->       aggregate total by sym
 *     scan ticks                              scan ticks, where sym = 'A'
 * </pre>
 *
 * Conditions keep their order, so one that guards another still runs first: only one that cannot fail overtakes.
 */
final class PushConditions implements Rule {
    @Override
    public Plan apply(Plan plan) {
        return push(plan, List.of());
    }

    private static Plan push(Plan plan, List<Expr> conditions) {
        if (plan instanceof Plan.Filter filter) {
            List<Expr> all = new ArrayList<>(Exprs.conditions(filter.condition()));
            all.addAll(conditions);
            return push(filter.input(), all);
        }
        if (plan instanceof Plan.Join join) {
            return PushIntoJoin.apply(join, conditions, PushConditions::push);
        }
        if (plan instanceof Plan.Scan scan) {
            List<Expr> all = Stream.concat(scan.conditions().stream(), Exprs.conjuncts(Exprs.and(conditions)).stream())
                    .toList();
            return new Plan.Scan(scan.table(), scan.outputs(), scan.columns(), all, scan.latestPerKey());
        }
        List<Expr> moving = new ArrayList<>();
        List<Expr> staying = new ArrayList<>();
        for (Expr condition : conditions) {
            Expr below = below(plan, condition);
            if (below == null || (!staying.isEmpty() && !SafeConditions.cannotFail(below))) {
                staying.add(condition);
            } else {
                moving.add(below);
            }
        }
        Plan pushed = plan instanceof Plan.TimeJoin join
                ? new Plan.TimeJoin(
                        push(join.left(), moving),
                        push(join.right(), TimeJoinConditions.ofRight(join.match(), moving)),
                        join.match())
                : Plans.mapInputs(plan, input -> push(input, moving));
        if (pushed instanceof Plan.Boundary boundary && !moving.isEmpty()) {
            pushed = boundary.noting("push " + moving.size() + " condition(s) into " + boundary.label());
        }
        return Plans.filter(pushed, staying);
    }

    /** The condition in terms of the step's input, or {@code null} if testing it there could change the result. */
    private static @Nullable Expr below(Plan plan, Expr condition) {
        Expr moved = switch (plan) {
            case Plan.Scan _, Plan.Filter _, Plan.Sort _ -> condition;
            case Plan.Rows _, Plan.Limit _, Plan.Numbering _ -> null;
            case Plan.Union _ -> condition;
            case Plan.Series series ->
                SafeConditions.cannotFail(condition)
                        ? inTermsOf(Assignment.identity(series.input().outputs()), condition)
                        : null;
            case Plan.Project project -> inTermsOf(project.assignments(), condition);
            // Without keys there is a row even when the input has none.
            case Plan.Aggregate aggregate -> aggregate.keys().isEmpty() ? null : inTermsOf(aggregate.keys(), condition);
            case Plan.Join _ -> condition;
            case Plan.TimeJoin join -> inTermsOf(Assignment.identity(join.left().outputs()), condition);
            case Plan.Fill(var _, Gaps gaps) ->
                gaps.keysAreIndependent() ? inTermsOf(Assignment.identity(gaps.keys()), condition) : null;
            case Plan.FirstObservation _ -> null;
            case Plan.Window window -> PartitionConditions.decidesWholePartitions(window, condition) ? condition : null;
            case Plan.Latest latest -> inTermsOf(Assignment.identity(latest.keys()), condition);
            case Plan.Boundary boundary -> reachesSource(boundary.input(), condition) ? condition : null;
        };
        return moved == null || Exprs.isVolatile(moved) ? null : moved;
    }

    private static @Nullable Expr inTermsOf(List<Assignment> assignments, Expr condition) {
        Map<Variable, Expr> definitions = Assignment.definitions(assignments);
        return definitions.keySet().containsAll(Exprs.variables(condition))
                ? Exprs.substituteIfSmall(condition, definitions)
                : null;
    }

    /** A condition enters a view only if it passes all of the view's own steps; otherwise nothing would be saved. */
    private static boolean reachesSource(Plan plan, Expr condition) {
        if (plan instanceof Plan.Join) {
            // Below a join it would meet rows that have no match, which the view does not show.
            return SafeConditions.cannotFail(condition);
        }
        if (plan instanceof Plan.Boundary || Plans.inputs(plan).isEmpty()) {
            return true;
        }
        Expr below = below(plan, condition);
        return below != null && reachesSource(Plans.inputs(plan).getFirst(), below);
    }
}
