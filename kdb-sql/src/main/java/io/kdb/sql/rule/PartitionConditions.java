package io.kdb.sql.rule;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.Range;
import io.kdb.sql.time.Buckets;
import java.util.List;

/** Tells the conditions that keep or drop whole partitions of a window, and so may be tested before it. */
final class PartitionConditions {
    private PartitionConditions() {}

    static boolean decidesWholePartitions(Plan.Window window, Expr condition) {
        List<Expr> keys = window.partitionBy().stream()
                .map(key -> Plans.inlineBelowWindows(window, key))
                .toList();
        Expr defined = Plans.inlineBelowWindows(window, condition);
        return isMadeOf(keys, defined)
                || (Range.of(defined) instanceof Range range
                        && keys.stream().anyMatch(key -> isWholeBuckets(range, key)));
    }

    private static boolean isWholeBuckets(Range range, Expr key) {
        return key instanceof Expr.Bucket(Expr time, Buckets buckets)
                && time.equals(range.column())
                && (range.low() == Long.MIN_VALUE || buckets.floor(range.low()) == range.low())
                && (range.high() == Long.MAX_VALUE || buckets.next(range.high()) == range.high() + 1);
    }

    private static boolean isMadeOf(List<Expr> keys, Expr expr) {
        return keys.contains(expr)
                || (!(expr instanceof Variable)
                        && Exprs.children(expr).stream().allMatch(part -> isMadeOf(keys, part)));
    }
}
