package io.kdb.sql.view.carry;

import io.kdb.sql.exec.Executor;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.ScanBounds;
import io.kdb.sql.rule.Optimizer;
import io.kdb.sql.rule.TimeRanges;
import io.kdb.sql.view.definition.PlanTemplate;
import io.kdb.store.column.BatchCursor;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Computes the rows of a plan that pass some conditions. The optimizer pushes those down as far as it can, and a
 * {@link CarriedStep} at which a range of time arrives takes them further.
 *
 * <pre>
 * filter ts &gt;= T AND sym = 'A'
 *   join                               join
 *     window ema by sym         -&gt;       the window's rows for 'A' from T, from its state before T
 *       scan ticks                       scan sectors, where sym = 'A'
 *     scan sectors
 * </pre>
 */
public final class Narrowing {
    /** So late that only the question for it, and no bound of the query's own, can make a step start that late. */
    private static final long PROBE = Long.MAX_VALUE / 10 * 9;

    /** A plan to run, and about how many rows its carried steps read. */
    public record Rows(Plan plan, long carriedCost) {
        public long cost() {
            return Executor.estimateRowsRead(plan) + carriedCost;
        }
    }

    /** By the leaf that stands for each in the {@link #hollow} plan. */
    private final IdentityHashMap<Plan, CarriedStep> steps = new IdentityHashMap<>();

    private final Plan hollow;
    private final boolean narrows;

    /**
     * Finds the steps that a range of one of a plan's times arrives at.
     *
     * @param carrier gives a step as a carried one, if it can be that
     */
    Narrowing(Plan plan, Variable time, Function<Plan, @Nullable CarriedStep> carrier) {
        Plan probed = pushed(hollowed(plan, carrier), List.of(TimeRanges.compare(time, ">=", PROBE)));
        IdentityHashMap<Plan, CarriedStep> reached = new IdentityHashMap<>();
        filled(probed, (step, stretch) -> {
            if (isProbed(stretch.from())) {
                reached.put(step.step, step);
            }
            return step.step;
        });
        steps.clear();
        hollow = reached.isEmpty() ? plan : hollowed(plan, reached::get);
        narrows = !reached.isEmpty()
                || Plans.scans(probed).stream()
                        .anyMatch(scan -> isProbed(ScanBounds.of(scan).from()));
    }

    /** Whether a shorter range of time is less to read. */
    boolean narrows() {
        return narrows;
    }

    /** The carried steps, each after those below it. */
    List<CarriedStep> steps() {
        List<CarriedStep> all = new ArrayList<>();
        for (CarriedStep step : steps.values()) {
            all.addAll(step.input.steps());
            all.add(step);
        }
        return all;
    }

    Rows where(List<Expr> conditions) {
        long[] cost = {0};
        Plan plan = filled(pushed(hollow, conditions), (step, stretch) -> {
            boolean isEmpty = stretch.from() > stretch.to();
            cost[0] += isEmpty ? 0 : step.cost(stretch);
            return new Plan.Rows(
                    "carried rows", step.step.outputs(), () -> isEmpty ? BatchCursor.EMPTY : step.open(stretch));
        });
        return new Rows(Optimizer.optimize(plan), cost[0]);
    }

    private static boolean isProbed(long from) {
        return from > PROBE / 2;
    }

    /** The edges of subqueries go too, since a condition that cannot reach a table stays outside those. */
    private Plan hollowed(Plan plan, Function<Plan, @Nullable CarriedStep> carrier) {
        if (plan instanceof Plan.Boundary boundary) {
            return hollowed(boundary.input(), carrier);
        }
        if (carrier.apply(plan) instanceof CarriedStep step) {
            Plan leaf = PlanTemplate.gap(plan.outputs());
            steps.put(leaf, step);
            return leaf;
        }
        return Plans.mapInputs(plan, input -> hollowed(input, carrier));
    }

    private static Plan pushed(Plan plan, List<Expr> conditions) {
        return Optimizer.pushConditions(Plans.filter(plan, conditions));
    }

    /** Replaces each leaf, given the stretch that the filter on it lets through. */
    private Plan filled(Plan plan, BiFunction<CarriedStep, Stretch, Plan> rows) {
        if (plan instanceof Plan.Filter(Plan leaf, Expr condition) && steps.get(leaf) instanceof CarriedStep step) {
            return new Plan.Filter(rows.apply(step, step.around(condition)), condition);
        }
        return steps.get(plan) instanceof CarriedStep step
                ? rows.apply(step, step.around(Literal.TRUE))
                : Plans.mapInputs(plan, input -> filled(input, rows));
    }
}
