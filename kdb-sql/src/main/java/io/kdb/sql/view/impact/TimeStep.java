package io.kdb.sql.view.impact;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.plan.Shift;
import io.kdb.sql.syntax.Span;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.time.Calendars;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.time.Zones;
import io.kdb.store.column.DataType;
import java.time.ZoneId;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An expression that takes times which are close together to times or dates which are, in a view's zone of UTC.
 *
 * @param buckets those whose starts its values are
 * @param forwards gives the bound on it that follows from one on its argument
 * @param backwards gives the bound on its argument that follows from one on it
 */
record TimeStep(
        Expr argument, Buckets buckets, UnaryOperator<Bound.Times> forwards, UnaryOperator<Bound.Times> backwards) {
    private static final Buckets DAYS = Calendars.utc(1, Span.Unit.DAY);

    static @Nullable TimeStep of(Expr expr) {
        if (Shift.of(expr) instanceof Shift(Expr time, long nanos)) {
            return new TimeStep(
                    time, Calendars.INSTANTS, times -> times.moved(nanos, nanos), times -> times.moved(-nanos, -nanos));
        }
        return switch (expr) {
            case Expr.Bucket(Expr time, Buckets buckets) -> truncating(time, buckets);
            case Expr.Call call
            when call.name().equals("cast") -> ofCast(call.arguments().getFirst(), call.type());
            case Expr.Call call
            when call.name().equals("timezone")
                    && call.arguments().getFirst() instanceof Literal(String name, var _) -> {
                ZoneId zone = Zones.parse(name);
                yield new TimeStep(
                        call.arguments().getLast(),
                        Calendars.INSTANTS,
                        times -> times.onClocksOf(zone),
                        times -> times.moved(-Nanos.DAY, Nanos.DAY));
            }
            default -> null;
        };
    }

    private static @Nullable TimeStep ofCast(Expr value, DataType type) {
        if (value.type().equals(DataType.TIMESTAMP) && type.equals(DataType.DATE)) {
            return truncating(value, DAYS);
        }
        return value.type().equals(DataType.DATE) && type.equals(DataType.TIMESTAMP)
                ? new TimeStep(value, DAYS, times -> times, times -> times)
                : null;
    }

    private static TimeStep truncating(Expr time, Buckets buckets) {
        return new TimeStep(time, buckets, times -> times.bucketed(buckets), times -> times.unbucketed(buckets));
    }
}
