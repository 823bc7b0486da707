package io.kdb.sql.view.impact;

import io.kdb.sql.expr.Exprs;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.Subquery;
import io.kdb.store.table.Change;
import io.kdb.store.table.Table;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Follows changes from the scans of a bound plan up to its result. Outside the areas that it finds for a step, the step
 * gives the same rows as before, in the same order among themselves. An area may be larger than it need be, never smaller.
 */
public final class Impact {
    /** Knows the keys and the groups below some fills, on which it depends how far a change reaches. */
    @FunctionalInterface
    public interface Fills {
        /** The areas of a fill's rows that changed areas of its groups reach, or {@code null} if they may be any. */
        @Nullable
        List<Area> reachedBy(Plan.Fill fill, List<Area> groups);
    }

    private final Function<Plan.Scan, List<Area>> changed;
    private final Fills fills;

    private Impact(Function<Plan.Scan, List<Area>> changed, Fills fills) {
        this.changed = changed;
        this.fills = fills;
    }

    /** The areas of a plan's result that hold every row which some changes have added or removed. They may overlap. */
    public static List<Area> of(Plan plan, List<Change> changes, Fills fills) {
        return new Impact(scan -> ChangedRows.of(scan, changes), fills).areas(plan);
    }

    /** The areas that one new row in a table would reach. Only which columns they bound has a meaning. */
    public static List<Area> ofOneRow(Plan plan, Table table) {
        return new Impact(
                        scan -> scan.table().id() == table.id() ? List.of(ChangedRows.ofOneRow(scan)) : List.of(),
                        (_, _) -> null)
                .areas(plan);
    }

    private List<Area> areas(Plan plan) {
        if (hasChangedSubquery(plan)) {
            return List.of(Area.EVERYTHING);
        }
        return switch (plan) {
            case Plan.Scan scan -> changed.apply(scan);
            case Plan.Filter _, Plan.Sort _, Plan.Boundary _, Plan.Numbering _, Plan.Series _ ->
                below(plan, area -> area);
            case Plan.Union _ -> below(plan, area -> area.keeping(plan.outputs()));
            case Plan.Project project -> below(plan, area -> area.through(project.assignments()));
            case Plan.Aggregate aggregate -> below(plan, area -> area.through(aggregate.keys()));
            case Plan.Latest latest -> below(plan, area -> area.keeping(latest.keys()));
            case Plan.Window window -> below(plan, area -> WindowImpact.of(window, area));
            case Plan.Join join -> JoinImpact.of(join, areas(join.left()), areas(join.right()));
            case Plan.TimeJoin join -> JoinImpact.of(join, areas(join.left()), areas(join.right()));
            case Plan.Fill fill
            when fills.reachedBy(fill, areas(fill.input())) instanceof List<Area> reached -> reached;
            default -> below(plan, _ -> Area.EVERYTHING);
        };
    }

    private List<Area> below(Plan plan, UnaryOperator<Area> step) {
        return Plans.inputs(plan).stream()
                .flatMap(input -> areas(input).stream())
                .map(step)
                .distinct()
                .toList();
    }

    private boolean hasChangedSubquery(Plan step) {
        Set<Subquery> subqueries = new HashSet<>();
        Plans.expressions(step).forEach(expr -> Exprs.collectOperations(expr, Subquery.class, subqueries));
        return subqueries.stream().anyMatch(subquery -> !areas(subquery.plan()).isEmpty());
    }
}
