package io.kdb.sql.rule;

import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Subquery;
import java.util.List;

/** Applies the rules, each once, in an order in which none creates work for an earlier one. */
public final class Optimizer {
    private static final List<Rule> RULES = List.of(
            new DropUnseenSorts(),
            new PushConditions(),
            new LimitRanks(),
            new AvoidCrossJoins(),
            new GroupBelowJoin(),
            new FoldGroupings(),
            new HoldSmallerSide(),
            new ReadLatestPerKey(),
            new FuseSumOfProducts(),
            new PruneColumns());

    private Optimizer() {}

    /** Moves down the conditions that were added to a plan after it was optimized. */
    public static Plan pushConditions(Plan plan) {
        return new PushConditions().apply(plan);
    }

    public static Plan optimize(Plan plan) {
        Plan optimized =
                Subquery.mapAll(new GroupSubqueries().apply(plan), subquery -> subquery.mapPlans(Optimizer::optimize));
        for (Rule rule : RULES) {
            optimized = rule.apply(optimized);
        }
        return optimized;
    }
}
