package io.kdb.sql.view.impact;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.SortKey;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.time.Interval;
import io.kdb.sql.window.Frame;
import io.kdb.sql.window.WindowCall;

/**
 * A changed row reaches the rows of its own partition, and only the later ones if no frame looks ahead in time. Those end
 * with the partition's bucket, if it has one, or where frames that are measured in time have passed the row.
 */
final class WindowImpact {
    private WindowImpact() {}

    static Area of(Plan.Window window, Area input) {
        Area partitions = input.keeping(window.partitionBy());
        if (window.orderBy().isEmpty()
                || window.calls().stream().anyMatch(call -> call.frame().readsLaterRows())) {
            return withinBuckets(window, input, partitions);
        }
        SortKey order = window.orderBy().getFirst();
        if (order.descending() || !(input.of(order.variable()) instanceof Bound.Times times)) {
            return withinBuckets(window, input, partitions);
        }
        long last = window.calls().stream()
                .mapToLong(call -> lastReached(call, times))
                .max()
                .orElse(times.last());
        for (Variable key : window.partitionBy()) {
            if (Plans.inlineBelowWindows(window, key) instanceof Expr.Bucket(Expr time, Buckets buckets)
                    && time.equals(Plans.inlineBelowWindows(window, order.variable()))) {
                last = Math.min(last, times.unbucketed(buckets).last());
            }
        }
        return partitions.where(order.variable(), new Bound.Times(times.first(), last));
    }

    /** The partitions, with the times that they hold if they are buckets of a column. */
    private static Area withinBuckets(Plan.Window window, Area input, Area partitions) {
        Area area = partitions;
        for (Variable key : window.partitionBy()) {
            if (Plans.inlineBelowWindows(window, key) instanceof Expr.Bucket(Expr time, Buckets buckets)
                    && input.of(key) instanceof Bound.Times starts) {
                for (Variable column : window.input().outputs()) {
                    area = time.equals(Plans.inlineBelowWindows(window, column))
                            ? area.where(column, starts.unbucketed(buckets))
                            : area;
                }
            }
        }
        return area;
    }

    private static long lastReached(WindowCall call, Bound.Times changed) {
        return call.frame() instanceof Frame.Range(Frame.Edge.Offset start, var _)
                        && start.distance() instanceof Interval span
                        && span.isFixed(start.zone())
                        && span.fitsNanos()
                ? changed.moved(0, span.fixedNanos()).last()
                : Long.MAX_VALUE;
    }
}
