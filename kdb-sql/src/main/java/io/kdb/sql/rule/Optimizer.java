package io.kdb.sql.rule;

import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Subquery;
import java.util.List;

/** Applies the rules, each once, in an order in which none creates work for an earlier one. */
public final class Optimizer {
    private static final Rule GROUP_SUBQUERIES = switched(RuleSwitches.GROUP_SUBQUERIES, new GroupSubqueries());

    private static final List<Rule> RULES = List.of(
            switched(RuleSwitches.DROP_SORTS, new DropUnseenSorts()),
            switched(RuleSwitches.PUSH_CONDITIONS, new PushConditions()),
            switched(RuleSwitches.RANK_LIMITS, new LimitRanks()),
            switched(RuleSwitches.LAG_ROWS, new ReadLagRows()),
            switched(RuleSwitches.AFTER_WINDOWS, new PushAfterWindows()),
            switched(RuleSwitches.JOIN_ORDER, new AvoidCrossJoins()),
            switched(RuleSwitches.GROUP_BELOW_JOIN, new GroupBelowJoin()),
            switched(RuleSwitches.FOLD_GROUPINGS, new FoldGroupings()),
            switched(RuleSwitches.HOLD_SMALLER_SIDE, new HoldSmallerSide()),
            switched(RuleSwitches.LATEST_PER_KEY, new ReadLatestPerKey()),
            switched(RuleSwitches.PACKED_SUMS, new SumPackedBlocks()),
            switched(RuleSwitches.PRUNE_COLUMNS, new PruneColumns()));

    private Optimizer() {}

    public static Plan optimize(Plan plan) {
        Plan optimized =
                Subquery.mapAll(GROUP_SUBQUERIES.apply(plan), subquery -> subquery.mapPlans(Optimizer::optimize));
        for (Rule rule : RULES) {
            optimized = rule.apply(optimized);
        }
        return optimized;
    }

    private static Rule switched(RuleSwitches state, Rule rule) {
        return plan -> state.isOn() ? rule.apply(plan) : plan;
    }
}
