package io.kdb.sql.view.impact;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.JoinKind;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.time.Calendars;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where the columns of a bound plan come from. */
public final class Origins {
    private Origins() {}

    /** If a column is a table's time or a bucket of it, and so never NULL, its buckets. Those of a time are instants. */
    public static @Nullable Buckets ofTime(Plan plan, Expr column) {
        if (!(column instanceof Variable variable)) {
            return TimeStep.of(column) instanceof TimeStep step && ofTime(plan, step.argument()) != null
                    ? step.buckets()
                    : null;
        }
        if (plan instanceof Plan.Scan scan) {
            TableSchema schema = scan.table().schema();
            return schema.isTimeSeries() && variable.equals(scan.variableOf(schema.timeColumn()))
                    ? Calendars.INSTANTS
                    : null;
        }
        if (plan instanceof Plan.FirstObservation first && variable.equals(first.bucket())) {
            return ofTime(first.input(), first.time()) == null ? null : Calendars.INSTANTS;
        }
        Set<@Nullable Buckets> found = new HashSet<>();
        for (Plan input : givers(plan, variable)) {
            found.add(ofTime(input, definition(plan, variable)));
        }
        if (found.isEmpty() || found.contains(null)) {
            return null;
        }
        return found.size() == 1 ? found.iterator().next() : Calendars.INSTANTS;
    }

    /** Whether a column has one value in all rows, as {@code now()} has, and that is not NULL. */
    public static boolean isConstant(Plan plan, Expr column) {
        if (column instanceof Variable variable) {
            List<Plan> givers = givers(plan, variable);
            return !givers.isEmpty()
                    && givers.stream().allMatch(input -> isConstant(input, definition(plan, variable)));
        }
        return column instanceof Expr.Bucket bucket
                ? isConstant(plan, bucket.time())
                : column instanceof Literal literal && literal.value() != null;
    }

    /** Whether a column is the one that a table is clustered by. */
    public static boolean isKeyOfTable(Plan plan, Expr column) {
        if (!(Area.withoutWidening(column) instanceof Variable variable)) {
            return false;
        }
        if (plan instanceof Plan.Scan scan) {
            int key = scan.table().schema().keyColumn();
            return key != TableSchema.NO_COLUMN && variable.equals(scan.variableOf(key));
        }
        return givers(plan, variable).stream().anyMatch(input -> isKeyOfTable(input, definition(plan, variable)));
    }

    /** Whether a column is a table's arrival number, and no row of that table makes more than one row of the plan. */
    public static boolean isArrival(Plan plan, Expr column) {
        return column instanceof Variable variable
                && switch (plan) {
                    case Plan.Scan scan -> variable.equals(scan.variableOf(ScanSpec.ARRIVAL));
                    case Plan.Project _, Plan.Filter _, Plan.Window _, Plan.Latest _, Plan.TimeJoin _ ->
                        isArrival(Plans.inputs(plan).getFirst(), definition(plan, variable));
                    case Plan.Sort _, Plan.Limit _, Plan.Boundary _, Plan.Numbering _ ->
                        isArrival(Plans.inputs(plan).getFirst(), variable);
                    case Plan.Join join -> Uniqueness.followsLeft(join) && isArrival(join.left(), variable);
                    default -> false;
                };
    }

    /** The inputs that a step's column has all its values from. There are none if the step may put NULL in their place. */
    private static List<Plan> givers(Plan plan, Variable column) {
        List<Plan> inputs = switch (plan) {
            case Plan.Join join when join.kind() == JoinKind.FULL -> List.of();
            case Plan.Join join when join.kind() == JoinKind.LEFT -> List.of(join.left());
            case Plan.Join join when join.kind() == JoinKind.RIGHT -> List.of(join.right());
            case Plan.TimeJoin join -> List.of(join.left());
            case Plan.Fill fill when !fill.gaps().order().contains(column) -> List.of();
            default -> Plans.inputs(plan);
        };
        Set<Variable> read = Exprs.variables(definition(plan, column));
        return inputs.stream()
                .filter(input -> input.outputs().containsAll(read))
                .toList();
    }

    private static Expr definition(Plan plan, Variable column) {
        List<Assignment> assignments = switch (plan) {
            case Plan.Project project -> project.assignments();
            case Plan.Aggregate aggregate -> aggregate.keys();
            default -> List.of();
        };
        return Assignment.definitions(assignments).getOrDefault(column, column);
    }
}
