package io.kdb.sql.rule;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import java.util.List;

/** Tells the conditions that keep or drop whole partitions of a window, and so may be tested before it. */
final class PartitionConditions {
    private PartitionConditions() {}

    static boolean decidesWholePartitions(Plan.Window window, Expr condition) {
        List<Expr> keys = window.partitionBy().stream()
                .map(key -> definition(window, key))
                .toList();
        return isMadeOf(keys, definition(window, condition));
    }

    private static boolean isMadeOf(List<Expr> keys, Expr expr) {
        return keys.contains(expr)
                || (!(expr instanceof Variable)
                        && Exprs.children(expr).stream().allMatch(part -> isMadeOf(keys, part)));
    }

    /** A key such as {@code date_trunc('day', ts)} is computed once below a query's windows, and again above them. */
    private static Expr definition(Plan plan, Expr expr) {
        return plan instanceof Plan.Window window ? definition(window.input(), expr) : Plans.inline(plan, expr);
    }
}
