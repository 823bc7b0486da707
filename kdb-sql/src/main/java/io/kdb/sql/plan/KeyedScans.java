package io.kdb.sql.plan;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Variable;
import io.kdb.store.schema.TableSchema;
import java.util.List;

/** Follows a column down to the tables that are stored by it. */
public final class KeyedScans {
    private KeyedScans() {}

    /** The scans that may leave out the rows of some keys, with no effect on the plan's rows for other values of a column. */
    public static List<Plan.Scan> under(Plan plan, Expr column) {
        if (!(column instanceof Variable variable) || !plan.outputs().contains(variable)) {
            return List.of();
        }
        return switch (plan) {
            case Plan.Scan scan -> isKey(scan, variable) ? List.of(scan) : List.of();
            case Plan.Filter _, Plan.Boundary _, Plan.Sort _, Plan.Union _ -> underAll(Plans.inputs(plan), variable);
            case Plan.Project project -> underDefinition(project.input(), project.assignments(), variable);
            case Plan.Aggregate aggregate -> underDefinition(aggregate.input(), aggregate.keys(), variable);
            case Plan.Latest latest -> underDefinition(latest.input(), Assignment.identity(latest.keys()), variable);
            case Plan.TimeJoin join -> under(join.left(), variable);
            case Plan.Join join ->
                switch (join.kind()) {
                    case INNER -> underAll(Plans.inputs(join), variable);
                    case LEFT -> under(join.left(), variable);
                    case RIGHT -> under(join.right(), variable);
                    case FULL -> List.of();
                };
            default -> List.of();
        };
    }

    private static boolean isKey(Plan.Scan scan, Variable column) {
        int key = scan.table().schema().keyColumn();
        return key != TableSchema.NO_COLUMN && column.equals(scan.variableOf(key));
    }

    private static List<Plan.Scan> underAll(List<Plan> inputs, Variable column) {
        return inputs.stream().flatMap(input -> under(input, column).stream()).toList();
    }

    private static List<Plan.Scan> underDefinition(Plan input, List<Assignment> assignments, Variable column) {
        return Assignment.definitions(assignments).get(column) instanceof Expr value ? under(input, value) : List.of();
    }
}
