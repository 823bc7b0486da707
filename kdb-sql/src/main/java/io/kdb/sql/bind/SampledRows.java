package io.kdb.sql.bind;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.eval.Evaluators;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.Casts;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.function.Functions;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.SampleBy;
import io.kdb.sql.syntax.Span;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.time.Calendars;
import io.kdb.sql.time.Zones;
import io.kdb.store.column.DataType;
import java.time.DayOfWeek;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a SAMPLE BY groups.
 *
 * @param bucket the start of each row's bucket
 * @param buckets all buckets, given the time of the earliest row
 */
record SampledRows(
        Relation rows,
        Variable time,
        Expr bucket,
        LongFunction<Buckets> buckets,
        @Nullable Long from,
        @Nullable Long to) {
    static SampledRows of(Relation input, SampleBy clause, BindContext context) {
        try {
            return bind(input, clause, context);
        } catch (SqlException e) {
            throw e.at(clause.at());
        }
    }

    private static SampledRows bind(Relation input, SampleBy clause, BindContext context) {
        Variable time = TimeClauses.visibleTime(input);
        if (time == null) {
            throw new SqlException(
                    SqlState.DATATYPE_MISMATCH, "SAMPLE BY needs a TIMESTAMP column, and FROM gives none");
        }
        ZoneId zone = clause.timeZone() == null ? context.functions().zone() : Zones.parse(clause.timeZone());
        Long from = limit(clause.from(), "FROM", zone, context);
        Long to = limit(clause.to(), "TO", zone, context);
        Relation rows = input.filter(compare(time, ">=", from, context))
                .filter(compare(time, "<", to, context))
                .inOrderOf(time);
        if (!clause.firstObservation()) {
            Buckets buckets = calendar(clause, from, zone);
            return new SampledRows(rows, time, new Expr.Bucket(time, buckets), _ -> buckets, from, to);
        }
        if (from != null || clause.weekStart() != null) {
            throw new SqlException(
                    SqlState.SYNTAX_ERROR,
                    (from == null ? "WEEK START" : "FROM")
                            + " and ALIGN TO FIRST OBSERVATION both say where buckets start; use one");
        }
        LongFunction<Buckets> buckets = origin ->
                Calendars.from(origin, clause.step().count(), clause.step().unit(), zone);
        Variable bucket = new Variable(time.name(), DataType.TIMESTAMP);
        Relation aligned = rows.withPlan(new Plan.FirstObservation(rows.plan(), time, bucket, buckets))
                .withOrder(rows.order().withTime(bucket));
        return new SampledRows(aligned, time, bucket, buckets, null, to);
    }

    /** A bucket starts at FROM, unless the clause places the buckets in another way. */
    private static Buckets calendar(SampleBy clause, @Nullable Long from, ZoneId zone) {
        Span step = clause.step();
        if (from != null && clause.timeZone() == null && clause.offset() == null && clause.weekStart() == null) {
            return Calendars.from(from, step.count(), step.unit(), zone);
        }
        long offsetNanos = clause.offset() == null ? 0 : Calendars.parseOffset(clause.offset());
        DayOfWeek weekStart = Objects.requireNonNullElse(clause.weekStart(), DayOfWeek.MONDAY);
        return Calendars.of(step.count(), step.unit(), weekStart, zone, offsetNanos);
    }

    /** A text without an offset is read in the zone of the buckets. */
    private static @Nullable Long limit(@Nullable Expression written, String word, ZoneId zone, BindContext context) {
        if (written == null) {
            return null;
        }
        Literal value = ExpressionBinder.ofConstants(context, word).unconverted(written, DataType.TIMESTAMP);
        FunctionContext zoned = context.functions().inZone(zone);
        if (!(Evaluators.constant(Casts.implicit(value, DataType.TIMESTAMP, zoned))
                        .value()
                instanceof Long time)) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE, written.at(), "the " + word + " of SAMPLE BY cannot be NULL");
        }
        return time;
    }

    private static Expr compare(Variable time, String operator, @Nullable Long limit, BindContext context) {
        return limit == null
                ? Literal.TRUE
                : Functions.call(operator, List.of(time, new Literal(limit, DataType.TIMESTAMP)), context.functions());
    }
}
