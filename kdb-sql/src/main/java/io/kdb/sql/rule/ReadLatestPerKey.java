package io.kdb.sql.rule;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.ScanBounds;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import java.util.Set;

/**
 * Reads only the ends of the symbol runs for LATEST ON the table's own time and key.
 *
 * <pre>
 * latest on ts by sym          latest on ts by sym
 *   scan ticks          ->       scan ticks, the last row of each key
 * </pre>
 *
 * The scan may have conditions on the key and a range of time. Any other could reject a run's last row and accept an
 * earlier one.
 */
final class ReadLatestPerKey implements Rule {
    @Override
    public Plan apply(Plan plan) {
        return Plans.transform(plan, step -> step instanceof Plan.Latest latest ? rewrite(latest) : step);
    }

    private static Plan rewrite(Plan.Latest latest) {
        if (latest.keys().size() != 1 || !(Plans.scanBelow(latest.input()) instanceof Plan.Scan scan)) {
            return latest;
        }
        TableSchema schema = scan.table().schema();
        Variable key = schema.keyColumn() == TableSchema.NO_COLUMN ? null : scan.variableOf(schema.keyColumn());
        if (key == null
                || Plans.inline(latest.input(), latest.keys().getFirst()) != key
                || Plans.inline(latest.input(), latest.time()) != scan.variableOf(schema.clockColumn())
                || Plans.inline(latest.input(), latest.sequence()) != scan.variableOf(ScanSpec.ARRIVAL)) {
            return latest;
        }
        for (Expr condition : ScanBounds.of(scan).residual()) {
            if (Exprs.isVolatile(condition) || !Set.of(key).containsAll(Exprs.variables(condition))) {
                return latest;
            }
        }
        return Plans.mapScans(
                latest, _ -> new Plan.Scan(scan.table(), scan.outputs(), scan.columns(), scan.conditions(), true));
    }
}
