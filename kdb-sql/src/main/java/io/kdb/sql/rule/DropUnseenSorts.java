package io.kdb.sql.rule;

import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;

/**
 * Drops a sort whose order only an aggregation would get, such as that of each part of a UNION.
 *
 * <pre>
 * aggregate count()            aggregate count()
 *   union all           ->       union all
 *     sort by ts                   scan ticks
 *       scan ticks
 * </pre>
 */
final class DropUnseenSorts implements Rule {
    @Override
    public Plan apply(Plan plan) {
        return Plans.transform(
                plan, step -> step instanceof Plan.Aggregate ? Plans.mapInputs(step, DropUnseenSorts::unsorted) : step);
    }

    private static Plan unsorted(Plan plan) {
        return switch (plan) {
            case Plan.Sort sort -> unsorted(sort.input());
            case Plan.Filter _, Plan.Project _, Plan.Boundary _, Plan.Union _ ->
                Plans.mapInputs(plan, DropUnseenSorts::unsorted);
            default -> plan;
        };
    }
}
