package io.kdb.sql.view.impact;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Shift;
import io.kdb.sql.time.Buckets;
import io.kdb.store.column.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of a relation that are within all of some bounds. A column without a bound may hold anything. */
public record Area(Map<Variable, Bound> bounds) {
    static final Area EVERYTHING = new Area(Map.of());

    /** What follows for the value of an expression, if anything does. */
    public @Nullable Bound of(Expr expr) {
        if (Shift.of(expr) instanceof Shift(Expr time, long nanos)) {
            return of(time) instanceof Bound.Times times ? times.moved(nanos, nanos) : null;
        }
        return switch (withoutWidening(expr)) {
            case Variable column -> bounds.get(column);
            case Expr.Bucket(Expr time, Buckets buckets) ->
                of(time) instanceof Bound.Times times ? times.bucketed(buckets) : null;
            default -> null;
        };
    }

    /** This area, with what follows for a column from a bound on an expression of it. */
    Area where(Expr expr, @Nullable Bound bound) {
        return switch (withoutWidening(expr)) {
            case Variable column
            when bound != null -> {
                Map<Variable, Bound> more = new HashMap<>(bounds);
                more.putIfAbsent(column, bound);
                yield new Area(more);
            }
            case Expr.Bucket(Expr time, Buckets buckets)
            when bound instanceof Bound.Times starts -> where(time, starts.unbucketed(buckets));
            default -> this;
        };
    }

    /** The area of rows that are computed from those of this one. */
    Area through(List<Assignment> columns) {
        Area area = EVERYTHING;
        for (Assignment column : columns) {
            area = area.where(column.target(), of(column.value()));
        }
        return area;
    }

    Area keeping(List<Variable> columns) {
        return through(Assignment.identity(columns));
    }

    /** An expression without the casts that leave a text or an integer as it is. */
    static Expr withoutWidening(Expr expr) {
        if (expr instanceof Expr.Call call && call.name().equals("cast")) {
            Expr value = call.arguments().getFirst();
            boolean keepsValue = value.type().isText()
                    ? call.type().isText()
                    : value.type().isInteger() && call.type().equals(DataType.LONG);
            return keepsValue ? withoutWidening(value) : expr;
        }
        return expr;
    }
}
