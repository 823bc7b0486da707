package io.kdb.sql.view.impact;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.Subquery;
import io.kdb.sql.rule.Optimizer;
import io.kdb.store.table.Change;
import io.kdb.store.table.Table;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows changes from the scans of a bound plan up to its result. Outside the areas that it finds for a step, the step
 * gives the same rows as before any of the changes and after each, in the same order among themselves. An area may be larger
 * than it need be, never smaller.
 */
public final class Impact {
    /** Knows the keys and the groups below some fills, on which it depends how far a change reaches. */
    @FunctionalInterface
    public interface Fills {
        /** The areas of a fill's rows that changed areas of its groups reach, or {@code null} if they may be any. */
        @Nullable
        List<Area> reachedBy(Plan.Fill fill, List<Area> groups);
    }

    private final Plan root;
    private final List<Change> changes;
    private final @Nullable Table imagined;
    private final Wanted wanted;
    private final Lookups lookups;
    private final Fills fills;
    private final SubqueryImpact subqueries = new SubqueryImpact(this);
    private final IdentityHashMap<Plan, List<Area>> known = new IdentityHashMap<>();
    private final Map<Integer, Set<Integer>> columnsByTable = new HashMap<>();

    /** @param imagined a table in which one row is taken to have changed */
    private Impact(
            Plan root,
            List<Variable> columns,
            List<Change> changes,
            @Nullable Table imagined,
            Lookups lookups,
            Fills fills) {
        this.fills = fills;
        this.root = root;
        this.changes = changes;
        this.imagined = imagined;
        this.lookups = lookups;
        wanted = new Wanted(root, columns);
    }

    /**
     * The areas of a plan's result that hold every row which some changes have added or removed. They may overlap.
     *
     * @param columns the outputs whose bounds are of use
     */
    public static List<Area> of(Plan plan, List<Variable> columns, List<Change> changes, Lookups lookups, Fills fills) {
        return new Impact(plan, columns, changes, null, lookups, fills).areas(plan);
    }

    /** What one changed row of a table would reach. It reads nothing, and only which columns are bounded has a meaning. */
    static Impact ofOneRow(Plan plan, List<Variable> columns, Table table, Fills fills) {
        return new Impact(plan, columns, List.of(), table, Lookups.imagined(), fills);
    }

    /** Whether a plan has a step whose rows depend on those of other times. */
    public static boolean hasWindowOrFill(Plan plan) {
        return plan instanceof Plan.Window
                || plan instanceof Plan.Fill
                || Plans.inputs(plan).stream().anyMatch(Impact::hasWindowOrFill);
    }

    List<Area> areas(Plan plan) {
        List<Area> areas = known.get(plan);
        if (areas == null) {
            areas = find(plan);
            known.put(plan, areas);
        }
        return areas;
    }

    /** @param step the step that matches the rows with others */
    Partners partners(Plan step, Plan rows, List<? extends Expr> keys, List<Area> changed) {
        return new Partners(step, rows, keys, changed, wanted, lookups);
    }

    /** Whether a plan is known to have the rows that it had, with the same values in those of some columns that are its. */
    boolean leavesAlone(Plan plan, Set<Variable> columns) {
        Plan.Scan scan = Plans.scanBelow(plan);
        if (scan == null
                || imagined != null
                || !Plans.operations(plan, Subquery.class).isEmpty()) {
            return false;
        }
        Set<Integer> read = new HashSet<>();
        for (Variable column : plan.outputs().stream().filter(columns::contains).toList()) {
            for (Variable origin : Exprs.variables(Plans.inline(plan, column))) {
                if (!scan.outputs().contains(origin)) {
                    return false;
                }
                read.add(scan.columns().get(scan.outputs().indexOf(origin)));
            }
        }
        return new ChangedRows(scan.table(), changes).leaveAlone(read);
    }

    private List<Area> find(Plan plan) {
        if (Plans.inputs(plan).size() != 1 && subqueries.hasChanged(plan)) {
            return List.of(Area.EVERYTHING);
        }
        return switch (plan) {
            case Plan.Scan scan -> changed(scan);
            case Plan.Filter _, Plan.Sort _, Plan.Boundary _, Plan.Numbering _, Plan.Series _ ->
                below(plan, area -> area);
            case Plan.Union _ -> below(plan, area -> area.keeping(plan.outputs()));
            case Plan.Project project -> below(plan, area -> area.through(project.assignments()));
            case Plan.Aggregate aggregate -> below(plan, area -> area.through(aggregate.keys()));
            case Plan.Latest latest -> below(plan, area -> area.keeping(latest.keys()));
            case Plan.Window window -> below(plan, area -> WindowImpact.of(window, area));
            case Plan.Join join -> JoinImpact.of(join, this);
            case Plan.TimeJoin join -> TimeJoinImpact.of(join, areas(join.left()), areas(join.right()), lookups);
            case Plan.Fill fill
            when fills.reachedBy(fill, areas(fill.input())) instanceof List<Area> reached -> reached;
            default -> below(plan, _ -> Area.EVERYTHING);
        };
    }

    /** A row for which a subquery may have another value counts as a changed one. */
    private List<Area> below(Plan plan, UnaryOperator<Area> step) {
        List<Plan> inputs = Plans.inputs(plan);
        return Stream.concat(
                        inputs.stream().flatMap(input -> areas(input).stream()),
                        inputs.size() == 1 ? subqueries.of(plan).stream() : Stream.empty())
                .map(step)
                .distinct()
                .toList();
    }

    private List<Area> changed(Plan.Scan scan) {
        if (imagined != null) {
            return scan.table().id() == imagined.id() ? List.of(ChangedRows.ofOneRow(scan)) : List.of();
        }
        return new ChangedRows(scan.table(), changes).areas(scan, () -> columnsRead(scan.table()));
    }

    private Set<Integer> columnsRead(Table table) {
        return columnsByTable.computeIfAbsent(table.id(), _ -> Optimizer.columnsRead(root, table));
    }
}
