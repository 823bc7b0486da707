package io.kdb.sql.exec;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.SortKey;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.KeyScan;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A plan of projections over a scan of a table that is stored by a key, and so can be read key by key. */
record KeyedRows(Plan plan, Plan.Scan scan, Variable key) {
    static @Nullable KeyedRows of(Plan plan) {
        if (!(Plans.scanBelow(plan) instanceof Plan.Scan scan) || scan.latestPerKey()) {
            return null;
        }
        int column = scan.table().schema().keyColumn();
        Variable key = column == TableSchema.NO_COLUMN ? null : scan.variableOf(column);
        return key == null ? null : new KeyedRows(plan, scan, key);
    }

    boolean isKey(Variable output) {
        return Plans.inline(plan, output).equals(key);
    }

    /** Whether the rows of one key are stored in this order. */
    boolean isOrderOfEachKey(List<SortKey> sortKeys) {
        List<Expr> order = new ArrayList<>();
        for (SortKey sortKey : sortKeys) {
            Expr column = Plans.inline(plan, sortKey.variable());
            if (sortKey.descending()) {
                return false;
            } else if (!column.equals(key) && !order.contains(column)) {
                order.add(column);
            }
        }
        return order.equals(Stream.of(scan.table().schema().clockColumn(), ScanSpec.ARRIVAL)
                .distinct()
                .map(scan::variableOf)
                .toList());
    }

    /** Whether reading the keys in ascending order gives this order. */
    boolean isSortedBy(List<SortKey> sortKeys) {
        SortKey first = sortKeys.getFirst();
        return isKey(first.variable()) && !first.nullsFirst() && isOrderOfEachKey(sortKeys);
    }

    /** The rows in parts of whole keys; {@code null} if the stored rows do not keep the keys apart. */
    @Nullable
    Parts read(KeyScan.Order order, Set<Variable> columns, QueryContext context) {
        return operators(order, columns, context) instanceof Parts parts ? context.measure(plan, parts) : null;
    }

    private @Nullable Parts operators(KeyScan.Order order, Set<Variable> columns, QueryContext context) {
        if (plan instanceof Plan.Scan) {
            return TableScan.byKey(scan, order, columns, context);
        }
        KeyedRows below = new KeyedRows(Plans.inputs(plan).getFirst(), scan, key);
        if (!(plan instanceof Plan.Project(Plan input, List<Assignment> all))) {
            return below.read(order, columns, context);
        }
        List<Assignment> used =
                all.stream().filter(one -> columns.contains(one.target())).toList();
        Parts rows = below.read(order, Plans.needs(new Plan.Project(input, used), columns), context);
        return rows == null ? null : RowSteps.project(rows, used);
    }
}
