package io.kdb.sql.view.definition;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.rule.Optimizer;
import io.kdb.sql.view.region.Region;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Table;
import java.util.Arrays;
import java.util.List;

/**
 * An optimized plan with its scan cut out, so that it can run on any snapshot and keeps none of them in memory.
 *
 * @param outputs what the scan gave; {@code columns} and {@code conditions} are the scan's too
 */
public record PlanTemplate(Plan plan, List<Variable> outputs, List<Integer> columns, List<Expr> conditions) {
    static PlanTemplate of(Plan bound) {
        Plan optimized = Optimizer.optimize(bound);
        Plan.Scan scan = Plans.scans(optimized).getFirst();
        Plan hollow = Plans.mapScans(optimized, _ -> gap(scan.outputs()));
        return new PlanTemplate(hollow, scan.outputs(), scan.columns(), scan.conditions());
    }

    /** The place in a plan where {@link #fill} puts the source of its rows. */
    public static Plan gap(List<Variable> outputs) {
        return new Plan.Rows("gap", outputs, () -> BatchCursor.EMPTY);
    }

    static Plan fill(Plan plan, Plan source) {
        return Plans.transform(plan, step -> step instanceof Plan.Rows ? source : step);
    }

    /** The plan over one region of a table. */
    Plan over(Table table, Region region, int keyColumn) {
        Variable key = keyColumn == TableSchema.NO_COLUMN ? null : variableOf(keyColumn);
        List<Expr> all = region.conditions(variableOf(table.schema().timeColumn()), key);
        // After the region's, so that a row of another bucket cannot raise an error in them.
        all.addAll(conditions);
        return fill(plan, new Plan.Scan(table, outputs, columns, all, false));
    }

    /** The plan over rows that have all the table's columns, and then their arrival numbers. */
    Plan over(Batch rows) {
        int[] indexes = new int[columns.size()];
        Arrays.setAll(indexes, i -> columns.get(i) == ScanSpec.ARRIVAL ? rows.columns().length - 1 : columns.get(i));
        Plan source = new Plan.Rows("appended rows", outputs, rows.project(indexes)::cursor);
        return fill(plan, Plans.filter(source, conditions));
    }

    private Variable variableOf(int column) {
        return outputs.get(columns.indexOf(column));
    }
}
