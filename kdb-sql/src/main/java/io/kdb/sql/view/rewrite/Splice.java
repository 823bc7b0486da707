package io.kdb.sql.view.rewrite;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.ScanBounds;
import io.kdb.sql.rule.TimeRanges;
import io.kdb.sql.time.Period;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The two ways to compute a part of an answer, and how such parts are put together.
 *
 * @param fromView a plan with one scan, of the view
 * @param fromTable a plan with the same outputs and one scan, of the table
 * @param join makes the answer from parts that are in time order
 */
record Splice(Plan fromView, Plan fromTable, Function<List<Plan>, Plan> join) {
    /** The parts are rows of the answer. */
    static Splice ofRows(Request request, Plan.Project fromView) {
        Variable time = request.outputs().stream()
                .filter(output -> output.value().equals(request.time()))
                .map(Assignment::target)
                .findFirst()
                .orElse(null);
        return new Splice(fromView, request.top(), parts -> union(parts, time));
    }

    /** The parts are states of the groups, which are merged. */
    static Splice ofStates(Request request, Plan.Aggregate grouping, Plan.Aggregate fromView) {
        List<Assignment> keys = Assignment.identity(Assignment.targets(grouping.keys()));
        return new Splice(
                fromView,
                grouping,
                parts -> new Plan.Project(
                        parts.size() == 1
                                ? parts.getFirst()
                                : new Plan.Aggregate(
                                        union(
                                                parts.stream()
                                                        .map(Splice::toStates)
                                                        .toList(),
                                                request.time()),
                                        keys,
                                        grouping.calls(),
                                        Plan.Aggregate.Step.FINAL),
                        request.outputs()));
    }

    /** The same in place of the scan of a larger plan. */
    Splice below(Plan top) {
        return new Splice(fromView, fromTable, parts -> Plans.mapScans(top, _ -> join.apply(parts)));
    }

    /** The parts that read the view at some times and the table at others, in time order. */
    List<Plan> parts(TimeSet ofView, TimeSet ofTable) {
        Map<Long, Plan> byStart = new TreeMap<>();
        ofView.periods().forEach(period -> byStart.put(period.from(), within(fromView, period, Plan.Scan::conditions)));
        Table table = Plans.scans(fromTable).getFirst().table();
        for (Period period : ofTable.periods()) {
            if (!table.partitions(period.from(), period.to()).isEmpty()) {
                byStart.put(
                        period.from(),
                        within(fromTable, period, scan -> ScanBounds.of(scan).residual()));
            }
        }
        return List.copyOf(byStart.values());
    }

    private static Plan within(Plan plan, Period period, Function<Plan.Scan, List<Expr>> kept) {
        return Plans.mapScans(plan, scan -> scanWithin(scan, period, kept.apply(scan)));
    }

    private static Plan.Scan scanWithin(Plan.Scan scan, Period period, List<Expr> others) {
        List<Variable> outputs = new ArrayList<>(scan.outputs());
        List<Integer> columns = new ArrayList<>(scan.columns());
        int clock = scan.table().schema().clockColumn();
        if (!columns.contains(clock)) {
            columns.add(clock);
            outputs.add(Objects.requireNonNull(Plan.Scan.of(scan.table()).variableOf(clock)));
        }
        Variable time = outputs.get(columns.indexOf(clock));
        List<Expr> conditions = new ArrayList<>();
        if (period.from() != Long.MIN_VALUE) {
            conditions.add(TimeRanges.compare(time, ">=", period.from()));
        }
        if (period.to() != Long.MAX_VALUE) {
            conditions.add(TimeRanges.compare(time, "<=", period.to()));
        }
        conditions.addAll(others);
        return new Plan.Scan(scan.table(), outputs, columns, conditions, false);
    }

    private static Plan toStates(Plan part) {
        Plan.Aggregate whole = (Plan.Aggregate) part;
        return new Plan.Aggregate(whole.input(), whole.keys(), whole.calls(), Plan.Aggregate.Step.PARTIAL);
    }

    private static Plan union(List<Plan> parts, @Nullable Variable time) {
        return parts.size() == 1 ? parts.getFirst() : new Plan.Union(parts, time);
    }
}
