package io.kdb.sql.plan;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.time.Interval;
import io.kdb.sql.time.Nanos;
import io.kdb.store.column.DataType;
import org.jspecify.annotations.Nullable;

/** A time moved by a constant span, such as {@code ts - INTERVAL '10 seconds'}. It keeps the order of the times. */
public record Shift(Expr time, long nanos) {
    /** The shift that an expression is, if it is one. A day is left out, since its length depends on the zone. */
    public static @Nullable Shift of(Expr expr) {
        if (expr instanceof Expr.Call call
                && (call.name().equals("+") || call.name().equals("-"))
                && call.arguments().getFirst().type().equals(DataType.TIMESTAMP)
                && call.arguments().getLast() instanceof Literal(Interval span, var _)
                && span.months() == 0
                && span.days() == 0
                && span.fitsNanos()) {
            return new Shift(call.arguments().getFirst(), call.name().equals("+") ? span.nanos() : -span.nanos());
        }
        return null;
    }

    /** The time that is moved to a bound. The ends of the range, which stand for no bound, stay where they are. */
    long before(long bound) {
        return bound == Long.MIN_VALUE || bound == Long.MAX_VALUE ? bound : Nanos.saturatedAdd(bound, -nanos);
    }
}
