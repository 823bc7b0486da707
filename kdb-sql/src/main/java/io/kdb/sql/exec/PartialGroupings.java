package io.kdb.sql.exec;

import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.store.column.DataType;

/** Each part of a grouping makes its groups anew and one thread merges them all, so too many parts cost more than they share. */
final class PartialGroupings {
    private static final int MOST_PARTS = 32;

    /** Making and merging a group costs about as much as ten rows, and should be a small share of a part's work. */
    private static final int ROWS_PER_GROUP = 64;

    private PartialGroupings() {}

    /** The parts of a grouping's input, joined into as many as are worth merging. */
    static Parts of(Parts input, Plan.Aggregate plan) {
        if (plan.keys().isEmpty()) {
            return input;
        }
        long worthwhile = Executor.estimateRowsRead(plan.input()) / (ROWS_PER_GROUP * mostSymbols(plan));
        return input.inRuns(Math.clamp(worthwhile, TimeSlices.ENOUGH_PARTS, MOST_PARTS));
    }

    /** The size of the largest dictionary among the keys, and at least 1. */
    private static long mostSymbols(Plan.Aggregate plan) {
        long most = 1;
        for (Plan.Scan scan : Plans.scans(plan.input())) {
            for (Assignment key : plan.keys()) {
                int output = scan.outputs().indexOf(key.value());
                if (output >= 0 && key.value().type().equals(DataType.SYMBOL)) {
                    most = Math.max(
                            most,
                            scan.table().symbols(scan.columns().get(output)).size());
                }
            }
        }
        return most;
    }
}
