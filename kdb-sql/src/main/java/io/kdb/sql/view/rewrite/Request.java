package io.kdb.sql.view.rewrite;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A part of a query that a view might answer: a scan, or a grouping of one with what is computed from its groups.
 *
 * @param top the whole part
 * @param outputs what is wanted of it, over the outputs of the grouping, or without one over those of the scan
 */
record Request(Plan top, List<Assignment> outputs, Plan.@Nullable Aggregate grouping, Plan.Scan scan) {
    static @Nullable Request of(Plan plan, Set<Variable> wanted) {
        Plan step = plan instanceof Plan.Project project ? project.input() : plan;
        if (step instanceof Plan.Aggregate grouping
                && grouping.step() == Plan.Aggregate.Step.WHOLE
                && Plans.scanBelow(grouping.input()) instanceof Plan.Scan scan) {
            List<Assignment> outputs = plan instanceof Plan.Project project
                    ? project.assignments()
                    : Assignment.identity(grouping.outputs());
            return new Request(plan, outputs, grouping, scan);
        }
        return plan instanceof Plan.Scan scan ? ofScan(scan, wanted) : null;
    }

    /** The scan below the grouping, by itself. */
    Request ofScan() {
        Set<Variable> wanted = new HashSet<>(Assignment.targets(outputs));
        for (Plan step = top;
                !(step instanceof Plan.Scan);
                step = Plans.inputs(step).getFirst()) {
            wanted = Plans.needs(step, wanted);
        }
        return ofScan(scan, wanted);
    }

    /** An expression over the input of the grouping, written over the scan. */
    Expr overScan(Expr expr) {
        return grouping == null ? expr : Plans.inline(grouping.input(), expr);
    }

    /** The output of the grouping, or of the scan, that is the table's time or a bucket of it. */
    @Nullable
    Variable time() {
        Variable time = scan.variableOf(scan.table().schema().clockColumn());
        if (grouping == null) {
            return time;
        }
        for (Assignment key : grouping.keys()) {
            Expr value = overScan(key.value());
            if ((value instanceof Expr.Bucket bucket ? bucket.time() : value).equals(time)) {
                return key.target();
            }
        }
        return null;
    }

    private static Request ofScan(Plan.Scan scan, Set<Variable> wanted) {
        List<Assignment> outputs = Assignment.identity(
                scan.outputs().stream().filter(wanted::contains).toList());
        return new Request(new Plan.Project(scan, outputs), outputs, null, scan);
    }
}
