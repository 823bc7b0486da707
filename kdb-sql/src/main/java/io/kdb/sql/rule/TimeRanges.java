package io.kdb.sql.rule;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.function.Functions;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.ScanBounds;
import io.kdb.store.column.DataType;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/** Narrows a plan that is already optimized to a range of one of its times. */
public final class TimeRanges {
    private static final FunctionContext UTC = new FunctionContext(ZoneOffset.UTC, 0);

    private TimeRanges() {}

    /**
     * The rows from one time to another, both included, that pass some more conditions. The least and the greatest long
     * leave an end open.
     */
    public static Plan narrowed(Plan plan, Expr time, long from, long to, List<Expr> others) {
        List<Expr> ends = new ArrayList<>();
        if (from > Long.MIN_VALUE || to == Long.MAX_VALUE) {
            ends.add(compare(time, ">=", from));
        }
        if (to < Long.MAX_VALUE) {
            ends.add(compare(time, "<=", to));
        }
        List<Expr> conditions = new ArrayList<>(List.of(Exprs.asOneCondition(Exprs.and(ends))));
        conditions.addAll(others);
        return new PushConditions().apply(Plans.filter(plan, conditions));
    }

    public static Expr compare(Expr time, String operator, long bound) {
        return Functions.call(operator, List.of(time, new Literal(bound, DataType.TIMESTAMP)), UTC);
    }

    /** Whether a range saves reading: it asks for one instant, and sees if that bounds each time series at both ends. */
    public static boolean reachScans(Plan plan, Expr time) {
        List<ScanBounds> before = boundsOfTimeSeries(plan);
        List<ScanBounds> after = boundsOfTimeSeries(narrowed(plan, time, 0, 0, List.of()));
        boolean reached = !before.isEmpty();
        for (int i = 0; reached && i < before.size(); i++) {
            ScanBounds whole = before.get(i);
            ScanBounds part = after.get(i);
            reached = part.from() > part.to() || (part.from() > whole.from() && part.to() < whole.to());
        }
        return reached;
    }

    private static List<ScanBounds> boundsOfTimeSeries(Plan plan) {
        if (plan instanceof Plan.Scan scan) {
            return scan.table().schema().isTimeSeries() ? List.of(ScanBounds.of(scan)) : List.of();
        }
        return Plans.inputs(plan).stream()
                .flatMap(input -> boundsOfTimeSeries(input).stream())
                .toList();
    }
}
