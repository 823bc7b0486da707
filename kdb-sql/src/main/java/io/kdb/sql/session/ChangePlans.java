package io.kdb.sql.session;

import io.kdb.sql.bind.TableScope;
import io.kdb.sql.constraint.TableConstraints;
import io.kdb.sql.constraint.TargetColumns;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.WriteStatement;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Plans the rows of an UPDATE or a DELETE, in the layouts of {@link TableWriter}. */
final class ChangePlans {
    private ChangePlans() {}

    static Plan delete(WriteStatement.Delete delete, TableScope scope) {
        List<Assignment> outputs = new ArrayList<>(identity(scope.scan()));
        outputs.addAll(key(scope.scan()));
        return new Plan.Project(matching(scope, delete.where()), outputs);
    }

    static Plan update(WriteStatement.Update update, TargetColumns columns, TableScope scope) {
        Plan.Scan scan = scope.scan();
        List<Expr> values =
                columns.assigned(scan.outputs().subList(0, columns.count()), update.assignments(), scope::bind);
        List<Assignment> outputs = new ArrayList<>(identity(scan));
        for (int column = 0; column < columns.count(); column++) {
            outputs.add(columns.output(column, values.get(column)));
        }
        outputs.addAll(key(scan));
        return new Plan.Project(matching(scope, update.where()), outputs);
    }

    private static Plan matching(TableScope scope, @Nullable Expression where) {
        return where == null ? scope.scan() : new Plan.Filter(scope.scan(), scope.condition(where));
    }

    private static List<Assignment> identity(Plan.Scan scan) {
        TableSchema schema = scan.table().schema();
        Expr key = schema.keyColumn() == TableSchema.NO_COLUMN
                ? new Literal(0L, DataType.LONG)
                : column(scan, schema.keyColumn());
        return List.of(
                named("$clock", column(scan, schema.clockColumn())),
                named("$key", key),
                named("$arrival", column(scan, ScanSpec.ARRIVAL)));
    }

    private static List<Assignment> key(Plan.Scan scan) {
        return TableConstraints.of(scan.table().schema()).key().stream()
                .map(index -> column(scan, index))
                .map(column -> named("$old_" + column.name(), column))
                .toList();
    }

    private static Variable column(Plan.Scan scan, int column) {
        return Objects.requireNonNull(scan.variableOf(column));
    }

    private static Assignment named(String name, Expr value) {
        return new Assignment(new Variable(name, value.type()), value);
    }
}
