package io.kdb.sql.view.retain;

import io.kdb.sql.plan.OuterValue;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.ScanBounds;
import io.kdb.sql.plan.Subquery;
import io.kdb.sql.rule.Optimizer;
import io.kdb.sql.time.Period;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Remnant} of each scan of a bound plan, those in its subqueries too. A remnant's slot is its place among those
 * of its source, so stored views rely on the same choice each time.
 */
public final class Remnants {
    private final Plan plan;
    private final List<Remnant> all = new ArrayList<>();

    public Remnants(Plan plan) {
        this.plan = plan;
        find(plan);
    }

    /** Those of one table, in the order of their slots. */
    public List<Remnant> of(int source) {
        return all.stream()
                .filter(remnant -> remnant.scan().table().id() == source)
                .toList();
    }

    /**
     * Optimizes a plan that is made of steps of the bound one, so that it gives what it would if nothing had been dropped.
     * If its conditions keep it clear of a table's dropped times, it reads that table alone.
     */
    public Plan optimize(Plan steps, Retained retained) {
        Plan present = Optimizer.optimize(steps);
        Map<Plan, Plan> restored = new HashMap<>();
        Plans.scans(present).stream()
                .filter(scan ->
                        readsAny(scan, retained.droppedTimes(scan.table().id())))
                .map(scan -> scan.table().id())
                .distinct()
                .forEach(source -> addReadings(source, retained, restored));
        return restored.isEmpty() ? present : Optimizer.optimize(replace(steps, restored));
    }

    /** The bound plan, with every step that has a remnant reading it. */
    public Plan restored(Retained retained) {
        Map<Plan, Plan> readings = new HashMap<>();
        all.stream()
                .map(remnant -> remnant.scan().table().id())
                .distinct()
                .forEach(source -> addReadings(source, retained, readings));
        return replace(plan, readings);
    }

    private void addReadings(int source, Retained retained, Map<Plan, Plan> readings) {
        List<Remnant> remnants = of(source);
        for (int slot = 0; slot < remnants.size(); slot++) {
            if (retained.table(source, slot) instanceof Table table) {
                readings.put(remnants.get(slot).step(), remnants.get(slot).reading(table));
            }
        }
    }

    private static boolean readsAny(Plan.Scan scan, List<Period> times) {
        if (times.isEmpty()) {
            return false;
        }
        ScanBounds bounds = ScanBounds.of(scan);
        return times.stream().anyMatch(period -> period.from() <= bounds.to() && bounds.from() <= period.to());
    }

    private static Plan replace(Plan step, Map<Plan, Plan> readings) {
        if (readings.get(step) instanceof Plan reading) {
            return reading;
        }
        return Plans.mapExpressions(
                Plans.mapInputs(step, input -> replace(input, readings)),
                expr -> Subquery.mapAll(expr, subquery -> subquery.mapPlans(inner -> replace(inner, readings))));
    }

    private void find(Plan step) {
        Remnant remnant = remnantAt(step);
        if (remnant == null) {
            Plans.inputs(step).forEach(this::find);
            Plans.expressions(step)
                    .forEach(expr -> Subquery.mapAll(expr, subquery -> {
                        find(subquery.plan());
                        return subquery;
                    }));
        } else if (all.stream().noneMatch(known -> known.step().equals(step))) {
            all.add(remnant);
        }
    }

    private @Nullable Remnant remnantAt(Plan step) {
        if (!(scanUnder(step) instanceof Plan.Scan scan)) {
            return null;
        }
        boolean keepsRows = switch (step) {
            case Plan.Scan _ -> true;
            case Plan.Filter filter -> filter.input().equals(scan);
            case Plan.Latest latest ->
                latest.outputs().containsAll(scan.outputs())
                        && latest.sequence().equals(scan.variableOf(ScanSpec.ARRIVAL));
            default -> false;
        };
        if (keepsRows) {
            return new KeptRows(step, scan, () -> Optimizer.columnsRead(plan, scan.table()));
        }
        return step instanceof Plan.Aggregate aggregate && KeptStates.suits(aggregate)
                ? new KeptStates(aggregate, scan)
                : null;
    }

    /** The scan that a step reads through filters and projections, if none of them depends on anything but the row. */
    private static Plan.@Nullable Scan scanUnder(Plan step) {
        if (step instanceof Plan.Scan scan) {
            return scan;
        }
        List<Plan> inputs = Plans.inputs(step);
        if (inputs.size() != 1
                || Plans.expressions(step).stream()
                        .anyMatch(expr -> Subquery.occursIn(expr) || OuterValue.occursIn(expr))) {
            return null;
        }
        return switch (inputs.getFirst()) {
            case Plan.Scan _, Plan.Filter _, Plan.Project _, Plan.Boundary _ -> scanUnder(inputs.getFirst());
            default -> null;
        };
    }
}
