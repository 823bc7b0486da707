package io.kdb.sql.view.impact;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.JoinKeys;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.syntax.Span;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.time.Calendars;
import io.kdb.sql.time.Nanos;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** The columns of each step of a plan on which a bound would narrow the result. Only those are worth a look-up. */
final class Wanted {
    private final IdentityHashMap<Plan, Set<Variable>> byStep = new IdentityHashMap<>();
    private final Set<Variable> shown = new HashSet<>();
    private final Buckets buckets;

    /** @param columns the outputs by which the plan's result can be computed in parts */
    Wanted(Plan plan, List<Variable> columns) {
        shown.addAll(columns);
        visit(plan, new HashSet<>(columns));
        buckets = columns.stream()
                .map(column -> Origins.ofTime(plan, column))
                .filter(found -> found != null && found.typicalNanos() >= Nanos.MINUTE)
                .findFirst()
                .orElse(Calendars.utc(1, Span.Unit.MINUTE));
    }

    Set<Variable> of(Plan step) {
        return byStep.getOrDefault(step, Set.of());
    }

    /** Whether an expression is one of the result's own such columns. */
    boolean isShown(Expr expr) {
        return Area.withoutWidening(expr) instanceof Variable column && shown.contains(column);
    }

    /** How finely times are worth telling apart. */
    Buckets buckets() {
        return buckets;
    }

    private void visit(Plan step, Set<Variable> columns) {
        byStep.put(step, columns);
        Set<Variable> below = new HashSet<>(columns);
        switch (step) {
            case Plan.Project project -> below = definitions(project.assignments(), columns);
            case Plan.Aggregate aggregate -> below = definitions(aggregate.keys(), columns);
            case Plan.Latest latest -> below.retainAll(latest.keys());
            case Plan.Limit _ -> below.clear();
            case Plan.Join join -> {
                JoinKeys keys = JoinKeys.of(join.conditions(), join.left(), join.right());
                for (int i = 0; i < keys.first().size(); i++) {
                    below.addAll(Exprs.variables(keys.first().get(i)));
                    below.addAll(Exprs.variables(keys.second().get(i)));
                }
            }
            case Plan.TimeJoin join -> {
                below.addAll(join.match().right().keys());
                below.add(join.match().right().time());
            }
            default -> {}
        }
        for (Plan input : Plans.inputs(step)) {
            visit(input, below);
        }
    }

    private Set<Variable> definitions(List<Assignment> assignments, Set<Variable> columns) {
        Set<Variable> read = new HashSet<>();
        for (Assignment assignment : assignments) {
            if (columns.contains(assignment.target())) {
                Exprs.collectVariables(assignment.value(), read);
            }
            if (shown.contains(assignment.target())
                    && Area.withoutWidening(assignment.value()) instanceof Variable same) {
                shown.add(same);
            }
        }
        return read;
    }
}
