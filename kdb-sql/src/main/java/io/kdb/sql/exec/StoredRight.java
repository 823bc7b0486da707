package io.kdb.sql.exec;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.ScanBounds;
import io.kdb.sql.plan.TimeMatch;
import io.kdb.store.column.DataType;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.schema.KeyFilter;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.KeyHistory;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The right side of a time join whose two sides are both stored by the symbol that it matches, or both by time alone.
 *
 * @param history gives the wanted values, and then the time
 * @param symbols the dictionary of the key, if there is one
 */
record StoredRight(
        KeyHistory history, ScanBounds bounds, @Nullable SymbolTable symbols) {
    /** Returns {@code null} unless the join is of that kind, and its right side takes whole keys and plain columns. */
    static @Nullable StoredRight of(Plan.TimeJoin join, List<Variable> values) {
        TimeMatch match = join.match();
        Plan right = join.right();
        if (!(Plans.scanBelow(right) instanceof Plan.Scan scan)
                || scan.latestPerKey()
                || !comesInRuns(join.left(), match.left().keys(), match.left().time())
                || !isStoredBy(scan, inlined(right, match.right().keys()))
                || !Plans.inline(right, match.right().time()).equals(timeOf(scan))
                || !Plans.inline(right, match.sequence()).equals(scan.variableOf(ScanSpec.ARRIVAL))) {
            return null;
        }
        List<Expr> read = new ArrayList<>(inlined(right, values));
        read.add(Objects.requireNonNull(timeOf(scan)));
        ScanBounds bounds = ScanBounds.of(scan);
        if (!scan.outputs().containsAll(read) || !testsOnlyKeys(bounds)) {
            return null;
        }
        int[] columns = read.stream()
                .mapToInt(column -> scan.columns().get(scan.outputs().indexOf(column)))
                .toArray();
        KeyHistory history = KeyHistory.of(scan.table(), columns, bounds.from(), bounds.to());
        int key = scan.table().schema().keyColumn();
        return history == null
                ? null
                : new StoredRight(
                        history,
                        bounds,
                        key == TableSchema.NO_COLUMN ? null : scan.table().symbols(key));
    }

    /** The key under which the rows of a symbol are stored, or {@link SymbolTable#ABSENT} if none can match it. */
    int keyOf(@Nullable String symbol) {
        int code = symbol == null || symbols == null ? SymbolTable.ABSENT : symbols.find(symbol);
        KeyFilter wanted = bounds.keys();
        return wanted == null || wanted.contains(code) ? code : SymbolTable.ABSENT;
    }

    /** Whether the rows of each key mostly follow each other in time order, as they do in a scan. */
    private static boolean comesInRuns(Plan plan, List<? extends Expr> keys, Expr time) {
        return switch (plan) {
            case Plan.Scan scan ->
                isStoredBy(scan, keys)
                        && timeOf(scan) instanceof Variable clock
                        && Exprs.variables(time).equals(Set.of(clock));
            case Plan.Filter filter -> comesInRuns(filter.input(), keys, time);
            case Plan.TimeJoin join -> comesInRuns(join.left(), keys, time);
            case Plan.Project _, Plan.Boundary _ ->
                comesInRuns(belowProjections(plan), inlined(plan, keys), Plans.inline(plan, time));
            default -> false;
        };
    }

    private static Plan belowProjections(Plan plan) {
        return plan instanceof Plan.Project || plan instanceof Plan.Boundary
                ? belowProjections(Plans.inputs(plan).getFirst())
                : plan;
    }

    private static boolean isStoredBy(Plan.Scan scan, List<? extends Expr> keys) {
        int key = scan.table().schema().keyColumn();
        return key == TableSchema.NO_COLUMN
                ? keys.isEmpty()
                : scan.variableOf(key) instanceof Variable column
                        && column.type().equals(DataType.SYMBOL)
                        && keys.equals(List.of(column));
    }

    /** Whether the bounds on times and keys say all that the scan's conditions do. */
    private static boolean testsOnlyKeys(ScanBounds bounds) {
        List<Expr> residual = bounds.residual().stream().distinct().toList();
        return residual.isEmpty()
                || (residual.size() == 1
                        && bounds.keys() != null
                        && (residual.getFirst() instanceof Expr.In || residual.getFirst() instanceof Expr.Call));
    }

    private static @Nullable Variable timeOf(Plan.Scan scan) {
        TableSchema schema = scan.table().schema();
        return schema.isTimeSeries() ? scan.variableOf(schema.timeColumn()) : null;
    }

    private static List<Expr> inlined(Plan plan, List<? extends Expr> exprs) {
        return exprs.stream().map(expr -> Plans.inline(plan, expr)).toList();
    }
}
