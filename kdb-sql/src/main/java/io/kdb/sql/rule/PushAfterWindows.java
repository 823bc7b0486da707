package io.kdb.sql.rule;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.window.WindowCall;
import io.kdb.sql.window.WindowOperation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Tests the conditions that cannot come before a view's windows right after them, before its rows are made or sorted.
 *
 * <pre>
 * filter day = D                     view moves
 *   view moves                         sort by day
 *     sort by day              ->        filter day = D
 *       window lead(s) by sym              window lead(s) by sym
 * </pre>
 *
 * It takes conditions on plain columns, into views whose other columns are ranks or the values of other rows.
 */
final class PushAfterWindows implements Rule {
    @Override
    public Plan apply(Plan plan) {
        return Plans.transform(
                plan,
                step -> step instanceof Plan.Filter(Plan.Boundary view, Expr condition)
                        ? rewrite(view, Exprs.conditions(condition))
                        : step);
    }

    private static Plan rewrite(Plan.Boundary view, List<Expr> conditions) {
        List<Expr> moving = new ArrayList<>();
        List<Expr> staying = new ArrayList<>();
        for (Expr condition : conditions) {
            boolean moves = SafeConditions.cannotFail(condition)
                    && Exprs.variables(condition).stream().allMatch(column -> isPlain(view.input(), column));
            (moves && onlyPicks(view.input()) ? moving : staying).add(condition);
        }
        if (moving.isEmpty()) {
            return Plans.filter(view, staying);
        }
        Plan inside = new Plan.Boundary(afterWindows(view.input(), moving), view.label(), view.notes())
                .noting("push " + moving.size() + " condition(s) into " + view.label() + " after its windows");
        return Plans.filter(inside, staying);
    }

    /** Whether the view ends in windows, and neither they nor the steps after them compute with values. */
    private static boolean onlyPicks(Plan plan) {
        return switch (plan) {
            case Plan.Window window ->
                window.calls().stream().allMatch(PushAfterWindows::onlyPicks)
                        && (!(window.input() instanceof Plan.Window earlier) || onlyPicks(earlier));
            case Plan.Project project ->
                Assignment.values(project.assignments()).stream().allMatch(Variable.class::isInstance)
                        && onlyPicks(project.input());
            case Plan.Filter _, Plan.Sort _ -> onlyPicks(Plans.inputs(plan).getFirst());
            default -> false;
        };
    }

    private static boolean onlyPicks(WindowCall call) {
        return (call.operation() instanceof WindowOperation.Ranking
                        || call.operation() instanceof WindowOperation.NthValue)
                && call.arguments().stream().allMatch(Variable.class::isInstance);
    }

    private static boolean isPlain(Plan plan, Variable column) {
        if (plan instanceof Plan.Window window) {
            return window.input().outputs().contains(column)
                    && (!(window.input() instanceof Plan.Window earlier) || isPlain(earlier, column));
        }
        return PlainColumns.below(plan, column) instanceof Variable below
                && isPlain(Plans.inputs(plan).getFirst(), below);
    }

    private static Plan afterWindows(Plan plan, List<Expr> conditions) {
        if (plan instanceof Plan.Window) {
            return Plans.filter(plan, conditions);
        }
        Map<Variable, Expr> definitions =
                plan instanceof Plan.Project project ? Assignment.definitions(project.assignments()) : Map.of();
        List<Expr> below = conditions.stream()
                .map(condition -> Exprs.substitute(condition, definitions))
                .toList();
        return Plans.mapInputs(plan, input -> afterWindows(input, below));
    }
}
