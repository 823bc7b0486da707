package io.kdb.sql.bind;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.print.Printer;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Select;
import io.kdb.store.column.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** LATEST ON, and the time column that a clause works on. */
final class TimeClauses {
    private TimeClauses() {}

    static Relation latestOn(Relation rows, Select.LatestOn clause, BindContext context) {
        Variable time = timeColumn(rows.scope(), clause.time(), "LATEST ON");
        ExpressionBinder binder = ExpressionBinder.ofRows(context, rows.scope(), "LATEST ON");
        Projection projection = new Projection();
        rows.plan().outputs().forEach(projection::keep);
        List<Variable> keys = clause.partitionBy().stream()
                .map(key -> projection.variableFor(binder.bind(key), Printer.print(key)))
                .distinct()
                .toList();
        return rows.withPlan(projection.over(rows.plan())).inOrderOf(time).lastOfEach(keys);
    }

    static Variable timeColumn(Scope scope, Expression.ColumnName column, String clause) {
        Variable time = scope.resolve(column).variable();
        if (!time.type().equals(DataType.TIMESTAMP)) {
            throw new SqlException(
                    SqlState.DATATYPE_MISMATCH,
                    column.at(),
                    clause + " needs a TIMESTAMP column, but '" + column.name() + "' is " + time.type());
        }
        return time;
    }

    /** The designated time if the query can see it, or else the first TIMESTAMP column, if there is one. */
    static @Nullable Variable visibleTime(Relation rows) {
        List<Variable> times = rows.scope().fields().stream()
                .map(Field::variable)
                .filter(column -> column.type().equals(DataType.TIMESTAMP))
                .toList();
        Variable designated = rows.order().time();
        if (designated != null && times.contains(designated)) {
            return designated;
        }
        return times.isEmpty() ? null : times.getFirst();
    }
}
