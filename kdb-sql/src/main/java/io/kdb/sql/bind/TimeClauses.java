package io.kdb.sql.bind;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.print.Printer;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.SampleBy;
import io.kdb.sql.syntax.Select;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.time.Calendars;
import io.kdb.sql.time.Zones;
import io.kdb.store.column.DataType;
import java.time.DayOfWeek;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;

/** LATEST ON, and the buckets of SAMPLE BY. */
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

    /** The designated time if the query can see it, or else the first TIMESTAMP column. */
    static Variable sampledTime(Relation rows, SampleBy clause) {
        List<Variable> times = rows.scope().fields().stream()
                .map(Field::variable)
                .filter(column -> column.type().equals(DataType.TIMESTAMP))
                .toList();
        if (times.isEmpty()) {
            throw new SqlException(
                    SqlState.DATATYPE_MISMATCH, clause.at(), "SAMPLE BY needs a TIMESTAMP column, and FROM gives none");
        }
        Variable designated = rows.order().time();
        return designated != null && times.contains(designated) ? designated : times.getFirst();
    }

    static Buckets buckets(SampleBy clause, FunctionContext context) {
        if (clause.fill().stream().anyMatch(item -> !(item instanceof SampleBy.FillNone))) {
            throw Unsupported.feature(clause.at(), "SAMPLE BY with FILL");
        }
        if (clause.from() != null || clause.to() != null) {
            throw Unsupported.feature(clause.at(), "SAMPLE BY with FROM or TO");
        }
        if (clause.firstObservation()) {
            throw Unsupported.feature(clause.at(), "ALIGN TO FIRST OBSERVATION");
        }
        try {
            ZoneId zone = clause.timeZone() == null ? context.zone() : Zones.parse(clause.timeZone());
            long offsetNanos = clause.offset() == null ? 0 : Calendars.parseOffset(clause.offset());
            DayOfWeek weekStart = Objects.requireNonNullElse(clause.weekStart(), DayOfWeek.MONDAY);
            return Calendars.of(clause.step().count(), clause.step().unit(), weekStart, zone, offsetNanos);
        } catch (SqlException e) {
            throw e.at(clause.at());
        }
    }
}
