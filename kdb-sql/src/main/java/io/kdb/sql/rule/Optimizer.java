package io.kdb.sql.rule;

import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.Subquery;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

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
            switched(RuleSwitches.LATEST_PER_KEY, new ReadLatestPerKey()));
    private static final List<Rule> LAST_RULES = List.of(
            switched(RuleSwitches.CASE_TO_FILTER, new CaseToFilter()),
            switched(RuleSwitches.PACKED_SUMS, new SumPackedBlocks()),
            switched(RuleSwitches.PRUNE_COLUMNS, new PruneColumns()));

    private Optimizer() {}

    public static Plan optimize(Plan plan) {
        return optimize(plan, RULES);
    }

    /**
     * The same with one more step, which may choose other tables to read. It is given plans whose conditions are in their
     * scans, and that compute nothing needless.
     */
    public static Plan optimize(Plan plan, UnaryOperator<Plan> chooseSources) {
        List<Rule> rules = new ArrayList<>(RULES);
        rules.add(new PruneColumns());
        rules.add(chooseSources::apply);
        return optimize(plan, rules);
    }

    private static Plan optimize(Plan plan, List<Rule> rules) {
        Plan optimized = Subquery.mapAll(
                GROUP_SUBQUERIES.apply(plan), subquery -> subquery.mapPlans(inner -> optimize(inner, rules)));
        for (Rule rule : rules) {
            optimized = rule.apply(optimized);
        }
        for (Rule rule : LAST_RULES) {
            optimized = rule.apply(optimized);
        }
        return optimized;
    }

    /** Whether the rules may go by how many rows the tables have, for a plan without subqueries. */
    public static boolean weighsRows(Plan plan) {
        return plan instanceof Plan.Join
                || plan instanceof Plan.Window
                || Plans.inputs(plan).stream().anyMatch(Optimizer::weighsRows);
    }

    /** Only moves the conditions down, and does so whatever the switches say. */
    public static Plan pushConditions(Plan plan) {
        return new PushConditions().apply(plan);
    }

    /** Only drops what nothing reads, and does so whatever the switches say. */
    public static Plan pruneColumns(Plan plan) {
        return new PruneColumns().apply(plan);
    }

    /** The columns of a table that a plan needs, numbered as in a {@link Plan.Scan}. */
    public static Set<Integer> columnsRead(Plan plan, Table table) {
        return Plans.scans(optimize(plan)).stream()
                .filter(scan -> scan.table().id() == table.id())
                .flatMap(scan -> scan.columns().stream())
                .collect(Collectors.toSet());
    }

    private static Rule switched(RuleSwitches state, Rule rule) {
        return plan -> state.isOn() ? rule.apply(plan) : plan;
    }
}
