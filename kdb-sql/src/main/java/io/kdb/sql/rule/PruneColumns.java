package io.kdb.sql.rule;

import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.window.WindowCall;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Drops the columns, expressions and aggregates that nothing reads.
 *
 * <pre>
 * compute sym, total                          compute sym, total
 *   aggregate total, trades by sym     ->       aggregate total by sym
 *     scan ticks (ts, sym, px, qty)               scan ticks (sym, qty)
 * </pre>
 */
final class PruneColumns implements Rule {
    @Override
    public Plan apply(Plan plan) {
        Plan pruned = prune(plan, new HashSet<>(plan.outputs()));
        return pruned.outputs().equals(plan.outputs())
                ? pruned
                : new Plan.Project(pruned, Assignment.identity(plan.outputs()));
    }

    private static Plan prune(Plan plan, Set<Variable> wanted) {
        Plan narrowed = narrow(plan, wanted);
        Set<Variable> needed = Plans.needs(narrowed, wanted);
        return Plans.mapInputs(narrowed, input -> prune(input, needed));
    }

    private static Plan narrow(Plan plan, Set<Variable> wanted) {
        return switch (plan) {
            case Plan.Scan scan -> narrowScan(scan, Plans.needs(scan, wanted));
            case Plan.Project project ->
                new Plan.Project(
                        project.input(),
                        project.assignments().stream()
                                .filter(a -> wanted.contains(a.target()))
                                .toList());
            case Plan.Aggregate aggregate
            when !aggregate.step().writesStates() ->
                aggregate.withCalls(aggregate.calls().stream()
                        .filter(call -> wanted.contains(call.result()))
                        .toList());
            case Plan.TimeJoin join ->
                new Plan.TimeJoin(join.left(), join.right(), join.match().keeping(wanted));
            case Plan.Window window -> {
                List<WindowCall> calls = window.calls().stream()
                        .filter(call -> wanted.contains(call.result()))
                        .toList();
                yield calls.isEmpty() ? narrow(window.input(), wanted) : window.withCalls(calls);
            }
            default -> plan;
        };
    }

    private static Plan narrowScan(Plan.Scan scan, Set<Variable> needed) {
        List<Variable> outputs = new ArrayList<>();
        List<Integer> columns = new ArrayList<>();
        for (int i = 0; i < scan.outputs().size(); i++) {
            if (needed.contains(scan.outputs().get(i))) {
                outputs.add(scan.outputs().get(i));
                columns.add(scan.columns().get(i));
            }
        }
        return new Plan.Scan(scan.table(), outputs, columns, scan.conditions(), scan.latestPerKey());
    }
}
