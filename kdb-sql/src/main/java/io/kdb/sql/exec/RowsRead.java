package io.kdb.sql.exec;

import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.ScanBounds;
import io.kdb.sql.plan.Subquery;
import io.kdb.sql.plan.TimeMatch;
import io.kdb.sql.rule.TimeRanges;
import io.kdb.sql.time.Nanos;
import io.kdb.store.schema.KeyFilter;
import java.util.ArrayList;
import java.util.List;

/** Tells from a plan how much of its tables it will read. */
public final class RowsRead {
    private RowsRead() {}

    static long estimate(Plan plan) {
        long rows = ofSteps(plan);
        for (Subquery subquery : Plans.operations(plan, Subquery.class)) {
            rows += estimate(subquery.plan());
        }
        return rows;
    }

    /** The scans of an optimized plan that read every row, whatever the tables hold. */
    public static List<Plan.Scan> wholeScans(Plan plan) {
        List<Plan.Scan> scans = new ArrayList<>(wholeScansOfSteps(plan));
        for (Subquery subquery : Plans.operations(plan, Subquery.class)) {
            if (subquery.grouped() instanceof Subquery.Grouped grouped) {
                scans.addAll(wholeScans(grouped.rows()));
            } else if (subquery.parameters().isEmpty()) {
                scans.addAll(wholeScans(subquery.plan()));
            }
        }
        return scans;
    }

    private static long ofSteps(Plan plan) {
        return switch (plan) {
            case Plan.Scan scan -> ofScan(scan);
            case Plan.TimeJoin join -> ofSteps(join.left()) + ofSteps(rightRowsBeside(join));
            default -> Plans.inputs(plan).stream().mapToLong(RowsRead::ofSteps).sum();
        };
    }

    private static long ofScan(Plan.Scan scan) {
        ScanBounds bounds = ScanBounds.of(scan);
        return scan.latestPerKey() && bounds.keys() instanceof KeyFilter keys
                ? keys.values().length
                : new TimeSlices(scan.table(), bounds).rows();
    }

    /** A time join reads its right side for the times of its left, and mostly little before them. */
    private static Plan rightRowsBeside(Plan.TimeJoin join) {
        long from = Plans.scans(join.left()).stream()
                .filter(scan -> scan.table().schema().isTimeSeries())
                .mapToLong(scan -> ScanBounds.of(scan).from())
                .min()
                .orElse(Long.MIN_VALUE);
        if (join.match().reach() instanceof TimeMatch.Window window) {
            from = Nanos.saturatedAdd(from, Math.min(0, window.fromNanos()));
        }
        return from == Long.MIN_VALUE
                ? join.right()
                : TimeRanges.narrowed(join.right(), join.match().right().time(), from, Long.MAX_VALUE, List.of());
    }

    private static List<Plan.Scan> wholeScansOfSteps(Plan plan) {
        if (plan instanceof Plan.Scan scan) {
            ScanBounds bounds = ScanBounds.of(scan);
            boolean isWhole = bounds.from() == Long.MIN_VALUE && bounds.keys() == null && !scan.latestPerKey();
            return isWhole ? List.of(scan) : List.of();
        }
        if (plan instanceof Plan.TimeJoin join
                && TimeRanges.reachScans(join.right(), join.match().right().time())) {
            return wholeScansOfSteps(join.left());
        }
        List<Plan.Scan> scans = new ArrayList<>();
        Plans.inputs(plan).forEach(input -> scans.addAll(wholeScansOfSteps(input)));
        if (plan instanceof Plan.Join join) {
            // Which side is held depends on the sizes of the tables.
            for (boolean holdsLeft : List.of(false, true)) {
                Plan.Join way = new Plan.Join(join.kind(), join.left(), join.right(), join.conditions(), holdsLeft);
                if (HeldKeys.of(way) instanceof HeldKeys keys) {
                    scans.removeIf(keys::reaches);
                }
            }
        }
        return scans;
    }
}
