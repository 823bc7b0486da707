package io.kdb.sql.view.impact;

import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.SortKey;
import io.kdb.sql.window.Frame;

/** A changed row reaches the rows of its own partition, and only the later ones if no frame looks ahead in time. */
final class WindowImpact {
    private WindowImpact() {}

    static Area of(Plan.Window window, Area input) {
        Area partitions = input.keeping(window.partitionBy());
        if (window.orderBy().isEmpty() || window.calls().stream().anyMatch(call -> looksAhead(call.frame()))) {
            return partitions;
        }
        SortKey order = window.orderBy().getFirst();
        return !order.descending() && input.of(order.variable()) instanceof Bound.Times times
                ? partitions.where(order.variable(), times.onwards())
                : partitions;
    }

    private static boolean looksAhead(Frame frame) {
        return switch (frame) {
            case Frame.Rows rows -> rows.end() > 0;
            case Frame.Range range ->
                range.end() instanceof Frame.Edge.Unbounded
                        || (range.end() instanceof Frame.Edge.Offset offset && !offset.preceding());
        };
    }
}
