package io.kdb.sql.plan;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.Preimage;
import io.kdb.sql.time.Buckets;
import io.kdb.store.column.DataType;
import io.kdb.store.column.Values;
import org.jspecify.annotations.Nullable;

/**
 * The values of a column from {@code low} to {@code high}, both included, and never NULL. Doubles are given by their
 * {@link Values#orderedBits}.
 */
public record Range(Variable column, long low, long high) {
    /** Finds the range of a column in which an expression over it lies between two values. */
    @FunctionalInterface
    private interface Solver {
        @Nullable
        Range solve(Expr subject, long low, long high);
    }

    public static Range all(Variable column) {
        return new Range(column, Long.MIN_VALUE, Long.MAX_VALUE);
    }

    private static Range none(Variable column) {
        return new Range(column, Long.MAX_VALUE, Long.MIN_VALUE);
    }

    /** The range that means exactly what a comparison with a constant does, or {@code null} for anything else. */
    public static @Nullable Range of(Expr condition) {
        return comparing(condition, Range::exactly);
    }

    /** A range of a column that holds every row which passes a condition, and perhaps more. */
    public static Range around(Variable column, Expr condition) {
        return switch (condition) {
            case Expr.And and -> {
                Range range = all(column);
                for (Expr term : and.terms()) {
                    range = range.intersect(around(column, term));
                }
                yield range;
            }
            case Expr.Or or ->
                or.terms().stream().map(term -> around(column, term)).reduce(none(column), Range::span);
            case Expr.In in
            when in.value().type().form() == DataType.Form.LONG -> {
                Range range = none(column);
                for (Literal candidate : in.candidates()) {
                    range = candidate.value() instanceof Long at ? range.span(new Range(column, at, at)) : range;
                }
                yield orAll(column, loosely(in.value(), range.low, range.high));
            }
            default -> orAll(column, comparing(condition, Range::loosely));
        };
    }

    public boolean isEmpty() {
        return low > high;
    }

    public Range intersect(Range other) {
        return new Range(column, Math.max(low, other.low), Math.min(high, other.high));
    }

    private Range span(Range other) {
        return other.isEmpty() ? this : new Range(column, Math.min(low, other.low), Math.max(high, other.high));
    }

    private static Range orAll(Variable column, @Nullable Range range) {
        return range != null && range.column == column ? range : all(column);
    }

    private static @Nullable Range comparing(Expr condition, Solver solver) {
        if (!(condition instanceof Expr.Call call
                && call.arguments().size() == 2
                && call.arguments().get(1) instanceof Literal literal
                && literal.type().form() == call.arguments().getFirst().type().form())) {
            return null;
        }
        Expr subject = call.arguments().getFirst();
        return switch (literal.value()) {
            case Long number -> comparing(subject, call.name(), number, solver);
            case Double number -> comparing(subject, call.name(), Values.orderedBits(number), solver);
            case null, default -> null;
        };
    }

    private static @Nullable Range comparing(Expr subject, String operator, long value, Solver solver) {
        return switch (operator) {
            case "=" -> solver.solve(subject, value, value);
            case "<=" -> solver.solve(subject, Long.MIN_VALUE, value);
            case ">=" -> solver.solve(subject, value, Long.MAX_VALUE);
            case "<" -> value == Long.MIN_VALUE ? null : solver.solve(subject, Long.MIN_VALUE, value - 1);
            case ">" -> value == Long.MAX_VALUE ? null : solver.solve(subject, value + 1, Long.MAX_VALUE);
            default -> null;
        };
    }

    private static @Nullable Range exactly(Expr subject, long low, long high) {
        return unwrap(subject, low, high, Range::exactly);
    }

    private static @Nullable Range loosely(Expr subject, long low, long high) {
        return Shift.of(subject) == null && Preimage.of(subject, low, high) instanceof Preimage before
                ? loosely(before.argument(), before.low(), before.high())
                : unwrap(subject, low, high, Range::loosely);
    }

    /** Takes one exact step towards the column, and leaves the rest to a solver. */
    private static @Nullable Range unwrap(Expr subject, long low, long high, Solver rest) {
        if (subject instanceof Expr.Bucket(Expr time, Buckets buckets)) {
            // The buckets that start in the range hold the times from the first such start to the end of the last.
            long first = low == Long.MIN_VALUE || buckets.floor(low) == low ? low : buckets.next(low);
            long end = high == Long.MAX_VALUE ? high : buckets.next(high);
            boolean pastTheEnd = first == Long.MAX_VALUE;
            return pastTheEnd ? null : rest.solve(time, first, end == Long.MAX_VALUE ? end : end - 1);
        }
        if (Shift.of(subject) instanceof Shift shift) {
            return rest.solve(shift.time(), shift.before(low), shift.before(high));
        }
        return subject instanceof Variable column ? new Range(column, low, high) : null;
    }
}
