package io.kdb.sql.view.impact;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.JoinKeys;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.Subquery;
import io.kdb.sql.plan.TimeMatch;
import io.kdb.store.table.Table;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How far one changed row of a table spreads in a plan's result, for EXPLAIN.
 *
 * @param area only which columns it bounds, and whether a time has an end, has a meaning
 * @param reasons what each step that widens the change does to it, from the table upwards
 */
public record Spread(Area area, List<String> reasons) {
    /** Finds it for the outputs whose bounds are of use, and reads no row. */
    public static Spread of(Plan plan, List<Variable> columns, Table table, Impact.Fills fills) {
        Impact impact = Impact.ofOneRow(plan, columns, table, fills);
        Set<String> reasons = new LinkedHashSet<>();
        collect(plan, impact, reasons);
        List<Area> areas = impact.areas(plan);
        return new Spread(areas.isEmpty() ? Area.EVERYTHING : Area.hull(areas), List.copyOf(reasons));
    }

    private static void collect(Plan step, Impact impact, Set<String> into) {
        if (impact.areas(step).isEmpty()) {
            return;
        }
        Plans.inputs(step).forEach(input -> collect(input, impact, into));
        Set<Subquery> subqueries = new LinkedHashSet<>();
        Plans.expressions(step).forEach(expr -> Exprs.collectOperations(expr, Subquery.class, subqueries));
        if (subqueries.stream()
                .anyMatch(subquery -> !impact.areas(subquery.plan()).isEmpty())) {
            into.add(
                    Plans.inputs(step).size() != 1
                                    || new SubqueryImpact(impact).of(step).contains(Area.EVERYTHING)
                            ? "a subquery can take it to every row around it"
                            : "a subquery takes it to the rows around it that have its value");
        }
        if (reason(step, impact) instanceof String reason) {
            into.add(reason);
        }
    }

    private static @Nullable String reason(Plan step, Impact impact) {
        return switch (step) {
            case Plan.Join join -> ofJoin(join);
            case Plan.TimeJoin join -> impact.areas(join.right()).isEmpty() ? null : ofTimeJoin(join.match());
            case Plan.Aggregate aggregate ->
                aggregate.keys().isEmpty()
                        ? "an aggregate without GROUP BY takes in every row"
                        : "it counts towards its group of " + names(Assignment.targets(aggregate.keys()));
            case Plan.Latest latest -> "it may be the latest row of its " + names(latest.keys());
            case Plan.Window window ->
                window.partitionBy().isEmpty()
                        ? "a window without PARTITION BY takes it to the rows of all keys"
                        : "a window takes it to other rows of its " + names(window.partitionBy());
            case Plan.Fill _ -> "FILL takes it to the gaps around it, and a new first or last bucket to every key";
            case Plan.Limit _ -> "which rows LIMIT keeps depends on all the others";
            case Plan.FirstObservation _ -> "it may be the first observation, which every bucket is aligned to";
            default -> null;
        };
    }

    private static String ofJoin(Plan.Join join) {
        List<Expr> keys =
                JoinKeys.of(join.conditions(), join.left(), join.right()).first();
        return keys.isEmpty()
                ? "a join without an equality can pair it with every row"
                : "a join pairs it with the rows that have the same "
                        + names(keys.stream()
                                .flatMap(key -> Exprs.variables(key).stream())
                                .toList());
    }

    private static String ofTimeJoin(TimeMatch match) {
        return switch (match.reach()) {
            case TimeMatch.Last _ -> "it is the match of the left rows up to the next right row of its key";
            case TimeMatch.Window window ->
                "it is in the windows of the left rows around it"
                        + (window.prevailing() ? ", and prevails up to the next right row of its key" : "");
        };
    }

    private static String names(List<Variable> columns) {
        return columns.stream().map(Variable::name).collect(Collectors.joining(", "));
    }
}
