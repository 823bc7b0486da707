package io.kdb.sql.rule;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.JoinKeys;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.ScanBounds;
import io.kdb.store.column.DataType;
import io.kdb.store.table.PartitionInfo;
import java.util.List;

/** Rough counts of a plan's rows, good enough to tell a small side of a join from a large one. */
final class RowEstimates {
    private static final double ROWS_OF_UNKNOWN_SOURCE = 1000;
    private static final double SHARE_THAT_PASSES = 0.5;
    private static final double ROWS_PER_GROUP = 10;

    private RowEstimates() {}

    static double of(Plan plan) {
        return switch (plan) {
            case Plan.Scan scan -> ofScan(scan);
            case Plan.Rows _, Plan.Series _ -> ROWS_OF_UNKNOWN_SOURCE;
            case Plan.Filter filter -> of(filter.input()) * SHARE_THAT_PASSES;
            case Plan.Aggregate aggregate -> groups(aggregate.input(), aggregate.keys());
            case Plan.Latest latest -> groups(latest.input(), Assignment.identity(latest.keys()));
            case Plan.Window window -> of(window.input());
            case Plan.Limit limit -> Math.min(of(limit.input()), (double) limit.count());
            case Plan.Join join ->
                JoinKeys.of(join.conditions(), join.left(), join.right())
                                .first()
                                .isEmpty()
                        ? of(join.left()) * of(join.right())
                        : Math.max(of(join.left()), of(join.right()));
            default -> Plans.inputs(plan).stream().mapToDouble(RowEstimates::of).sum();
        };
    }

    private static double ofScan(Plan.Scan scan) {
        ScanBounds bounds = ScanBounds.of(scan);
        double rows = 0;
        for (PartitionInfo partition : bounds.partitions(scan.table())) {
            rows += (double) bounds.expectedRows(scan.table(), partition);
        }
        return bounds.residual().isEmpty() ? rows : rows * SHARE_THAT_PASSES;
    }

    /** Keys that are all symbols of a table make no more groups than their dictionaries allow. */
    private static double groups(Plan input, List<Assignment> keys) {
        Plan.Scan scan = Plans.scanBelow(input);
        double combinations = 1;
        for (Assignment key : keys) {
            combinations *= scan == null ? Double.POSITIVE_INFINITY : values(scan, Plans.inline(input, key.value()));
        }
        return Math.min(combinations, Math.max(1, of(input) / ROWS_PER_GROUP));
    }

    private static double values(Plan.Scan scan, Expr key) {
        return key instanceof Variable column
                        && column.type().equals(DataType.SYMBOL)
                        && scan.outputs().contains(column)
                ? scan.table()
                        .symbols(scan.columns().get(scan.outputs().indexOf(column)))
                        .size()
                : Double.POSITIVE_INFINITY;
    }
}
