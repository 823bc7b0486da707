package io.kdb.sql.view.impact;

import io.kdb.sql.constraint.TableConstraints;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.JoinKeys;
import io.kdb.sql.plan.JoinKind;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.store.schema.ScanSpec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which columns tell the rows of a bound plan apart. */
public final class Uniqueness {
    private Uniqueness() {}

    /** Of some outputs, as few as do so; {@code null} if all of them together are not known to. */
    public static @Nullable List<Variable> keyAmong(Plan plan, List<Variable> columns) {
        if (!holds(plan, columns)) {
            return null;
        }
        List<Variable> key = new ArrayList<>(columns);
        for (int i = key.size() - 1; i >= 0; i--) {
            Variable tried = key.remove(i);
            if (!holds(plan, key)) {
                key.add(i, tried);
            }
        }
        return key;
    }

    /** Whether no two rows of a plan agree in all of some values, of which those over other columns do not count. */
    static boolean holds(Plan plan, List<? extends Expr> values) {
        List<Expr> columns = values.stream().map(Area::withoutWidening).toList();
        return switch (plan) {
            case Plan.Scan scan -> columns.contains(scan.variableOf(ScanSpec.ARRIVAL)) || hasKey(scan, columns);
            case Plan.Project project ->
                holds(
                        project.input(),
                        project.assignments().stream()
                                .filter(column -> columns.contains(column.target()))
                                .map(Assignment::value)
                                .toList());
            case Plan.Aggregate aggregate -> columns.containsAll(Assignment.targets(aggregate.keys()));
            case Plan.Latest latest -> columns.containsAll(latest.keys());
            case Plan.Fill fill -> columns.containsAll(fill.gaps().order());
            case Plan.Join join -> holdsOfJoin(join, columns);
            case Plan.Rows _, Plan.Union _, Plan.Series _ -> false;
            default -> holds(Plans.inputs(plan).getFirst(), columns);
        };
    }

    /** Whether each row of a join comes from a left row of its own. */
    static boolean followsLeft(Plan.Join join) {
        return !join.kind().keepsRight()
                && holds(
                        join.right(),
                        JoinKeys.of(join.conditions(), join.left(), join.right())
                                .second());
    }

    private static boolean holdsOfJoin(Plan.Join join, List<Expr> columns) {
        boolean ofLeft = holds(join.left(), columns);
        boolean ofRight = holds(join.right(), columns);
        return (ofLeft && followsLeft(join))
                || (ofRight
                        && !join.kind().keepsLeft()
                        && holds(
                                join.left(),
                                JoinKeys.of(join.conditions(), join.left(), join.right())
                                        .first()))
                || (ofLeft && ofRight && join.kind() != JoinKind.FULL);
    }

    /** That of a time series does not count: a view keeps its dropped rows, whose keys the table may get again. */
    private static boolean hasKey(Plan.Scan scan, List<Expr> columns) {
        if (scan.table().schema().isTimeSeries()) {
            return false;
        }
        List<Integer> key = TableConstraints.of(scan.table().schema()).key();
        return !key.isEmpty() && key.stream().allMatch(column -> columns.contains(scan.variableOf(column)));
    }
}
