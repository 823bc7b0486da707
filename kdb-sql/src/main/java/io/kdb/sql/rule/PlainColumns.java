package io.kdb.sql.rule;

import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import org.jspecify.annotations.Nullable;

/** Follows a column down through the steps that treat each row on its own, as those above a view's windows do. */
final class PlainColumns {
    private PlainColumns() {}

    /** The column of the step's input that it passes on as this one, if it is such a step and does. */
    static @Nullable Variable below(Plan plan, Variable column) {
        return switch (plan) {
            case Plan.Project project ->
                Assignment.definitions(project.assignments()).get(column) instanceof Variable below ? below : null;
            case Plan.Boundary _, Plan.Filter _, Plan.Sort _ -> column;
            default -> null;
        };
    }

    /** The window that only such steps follow, within one view. */
    static Plan.@Nullable Window lastWindow(Plan plan) {
        return switch (plan) {
            case Plan.Window window -> window;
            case Plan.Project _, Plan.Filter _, Plan.Sort _ ->
                lastWindow(Plans.inputs(plan).getFirst());
            default -> null;
        };
    }
}
