package io.kdb.sql.rule;

import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.LookBack;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives a view's window of lags only the range of time that is wanted of it, and a {@link LookBack} for the rest.
 *
 * <pre>
 * filter day = D                          filter day = D
 *   view moves                              view moves
 *     window lag(s) by sym          ->        window lag(s) by sym
 *       scan ticks                              scan ticks, where day = D
 *                                               scan ticks, where day < D
 * </pre>
 *
 * No lag reads a later row, and only the first row of each partition reads one before the range.
 */
final class ReadLagRows implements Rule {
    @Override
    public Plan apply(Plan plan) {
        return Plans.transform(plan, step -> step instanceof Plan.Filter filter ? rewrite(filter) : step);
    }

    private static Plan rewrite(Plan.Filter filter) {
        for (Variable column : Exprs.variables(filter.condition())) {
            Range range = Range.around(column, filter.condition());
            if (range.low() > Long.MIN_VALUE && narrowed(filter.input(), range, false) instanceof Plan input) {
                return new Plan.Filter(input, filter.condition());
            }
        }
        return filter;
    }

    /** The plan with its last window narrowed to the range, or {@code null} if that cannot be done. */
    private static @Nullable Plan narrowed(Plan plan, Range range, boolean inView) {
        if (plan instanceof Plan.Window window) {
            return inView && suits(window, range.column()) ? lookingBack(window, range) : null;
        }
        if (!(PlainColumns.below(plan, range.column()) instanceof Variable below)) {
            return null;
        }
        Plan input = narrowed(
                Plans.inputs(plan).getFirst(),
                new Range(below, range.low(), range.high()),
                inView || plan instanceof Plan.Boundary);
        if (input == null) {
            return null;
        }
        Plan changed = Plans.mapInputs(plan, _ -> input);
        return changed instanceof Plan.Boundary view && PlainColumns.lastWindow(input) instanceof Plan.Window window
                ? view.noting("the rows of " + view.label() + "'s windows read first: the time range and each"
                        + " partition's last row before it, for lag (" + Math.round(RowEstimates.of(window))
                        + " rows)")
                : changed;
    }

    private static boolean suits(Plan.Window window, Variable time) {
        return window.lookBack() == null
                && LookBack.suits(window)
                && Plans.inline(window.input(), window.orderBy().getFirst().variable())
                        .equals(Plans.inline(window.input(), time))
                && !Plans.isVolatile(window)
                && TimeRanges.reachScans(window.input(), time);
    }

    private static Plan lookingBack(Plan.Window window, Range range) {
        Plan within = TimeRanges.narrowed(window.input(), range.column(), range.low(), range.high(), List.of());
        Plan before = TimeRanges.narrowed(window.input(), range.column(), Long.MIN_VALUE, range.low() - 1, List.of());
        return window.withInput(within).withLookBack(new LookBack(before, range.low()));
    }
}
