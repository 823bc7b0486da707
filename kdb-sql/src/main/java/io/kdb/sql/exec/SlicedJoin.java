package io.kdb.sql.exec;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.JoinKeys;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.rule.TimeRanges;
import io.kdb.store.column.DataType;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A join on equal times whose held side is too large to hold at once. Each slice of the probing side meets only the held
 * rows of its own range of time, which are computed for it alone.
 *
 * @param trace how the probing side's time follows its table's
 */
record SlicedJoin(Plan.Join join, Expr probingTime, Expr heldTime, Clocks.Trace trace) {
    /** The way to slice a join, or {@code null} if it has none or needs none. */
    static @Nullable SlicedJoin of(Plan.Join join, Clocks clocks, long mostHeldRows) {
        JoinKeys keys = JoinKeys.of(join.conditions(), join.probing(), join.held());
        for (int i = 0; i < keys.first().size(); i++) {
            Expr heldTime = keys.second().get(i);
            if (heldTime.type().equals(DataType.TIMESTAMP)
                    && clocks.trace(join.probing(), keys.first().get(i)) instanceof Clocks.Trace trace
                    && trace.slices() != null
                    // A time that has a trace is never NULL, so every held row belongs to a slice.
                    && clocks.trace(join.held(), heldTime) != null
                    && Executor.estimateRowsRead(join.held()) > mostHeldRows
                    && !Plans.isVolatile(join.held())
                    && TimeRanges.reachScans(join.held(), heldTime)) {
                return new SlicedJoin(join, keys.first().get(i), heldTime, trace);
            }
        }
        return null;
    }

    /** The join's parts, over those of the probing side, which has just been planned. */
    Parts parts(Parts probing, Set<Variable> needed, Set<Variable> wanted, QueryContext context) {
        long[] starts = Objects.requireNonNull(trace.slices()).lastStarts();
        List<Variable> heldLayout =
                join.held().outputs().stream().filter(needed::contains).toList();
        List<Variable> layout = Stream.concat(probing.layout().stream(), heldLayout.stream())
                .filter(wanted::contains)
                .toList();
        return new Parts(layout, probing.count(), part -> {
            long from = part == 0 ? Long.MIN_VALUE : starts[part];
            long to = part + 1 == probing.count() ? Long.MAX_VALUE : starts[part + 1] - 1;
            Plan range = TimeRanges.narrowed(join.held(), heldTime, from, to, List.of());
            Parts held = context.measure(join.held(), new Planner(context).parts(range, heldLayout));
            Parts slice = Parts.single(probing.layout(), () -> probing.open(part));
            return HashJoin.parts(join, slice, new HashJoin.Held(held, null, 0), wanted, context)
                    .open(0);
        });
    }
}
