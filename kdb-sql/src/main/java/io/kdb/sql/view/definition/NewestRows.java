package io.kdb.sql.view.definition;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.Subquery;
import io.kdb.sql.rule.TimeRanges;
import io.kdb.store.column.DataType;
import io.kdb.store.table.Change;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A view that is LATEST ON one table, which has only gained rows. A key's latest row is then among the rows from the first
 * new time on, or else it is the stored one, so the history is not read whatever the query filters or partitions by.
 *
 * @param since the earliest time of a new row
 */
record NewestRows(long since) {
    /** Null unless the plan and the changes are of that kind. */
    static @Nullable NewestRows of(Plan plan, List<Change> changes) {
        if (!suits(plan)) {
            return null;
        }
        int time = Plans.scans(plan).getFirst().table().schema().timeColumn();
        long since = Long.MAX_VALUE;
        for (Change change : changes) {
            if (!(change instanceof Change.Rows rows) || rows.removed().size() > 0) {
                return null;
            }
            for (int row = 0; row < rows.appended().size(); row++) {
                since = Math.min(since, rows.appended().column(time).getLong(row));
            }
        }
        return new NewestRows(since);
    }

    static boolean suits(Plan plan) {
        return switch (plan) {
            case Plan.Project _, Plan.Boundary _ ->
                Plans.operations(plan, Subquery.class).isEmpty()
                        && suits(Plans.inputs(plan).getFirst());
            case Plan.Latest latest -> isTimeOfTable(latest.input(), latest.time());
            default -> false;
        };
    }

    /** The plan over just the recent rows of its table. */
    Plan recent(Plan plan) {
        return Plans.mapScans(plan, scan -> {
            Variable time =
                    Objects.requireNonNull(scan.variableOf(scan.table().schema().timeColumn()));
            return new Plan.Filter(scan, TimeRanges.compare(time, ">=", since));
        });
    }

    /**
     * The rows of the {@link #recent} plan, and the stored ones of the keys that it lacks.
     *
     * @param stored begins with the same columns
     */
    static Plan laidOver(Plan recent, Plan stored, List<Integer> keyColumns) {
        List<Variable> outputs = recent.outputs().stream()
                .map(column -> new Variable(column.name(), column.type()))
                .toList();
        Variable rank = new Variable("$rank", DataType.LONG);
        Plan both = new Plan.Union(List.of(ranked(stored, outputs, rank, 0), ranked(recent, outputs, rank, 1)));
        List<Variable> keys = keyColumns.stream().map(outputs::get).toList();
        return new Plan.Project(new Plan.Latest(both, keys, rank, rank), Assignment.identity(outputs));
    }

    private static Plan ranked(Plan rows, List<Variable> outputs, Variable rank, long value) {
        List<Assignment> columns = new ArrayList<>();
        outputs.forEach(
                output -> columns.add(new Assignment(output, rows.outputs().get(columns.size()))));
        columns.add(new Assignment(rank, new Literal(value, DataType.LONG)));
        return new Plan.Project(rows, columns);
    }

    private static boolean isTimeOfTable(Plan plan, Expr column) {
        return switch (plan) {
            case Plan.Scan scan ->
                scan.table().schema().isTimeSeries()
                        && column.equals(scan.variableOf(scan.table().schema().timeColumn()));
            case Plan.Project project ->
                isTimeOfTable(project.input(), Exprs.substitute(column, Assignment.definitions(project.assignments())));
            case Plan.Filter _, Plan.Boundary _ ->
                isTimeOfTable(Plans.inputs(plan).getFirst(), column);
            default -> false;
        };
    }
}
