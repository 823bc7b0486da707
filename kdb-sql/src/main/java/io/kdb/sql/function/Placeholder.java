package io.kdb.sql.function;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Operation;
import io.kdb.sql.time.Interval;
import io.kdb.store.column.DataType;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A parameter while its statement is bound without values. At first it is a NULL of no type, and the first conversion
 * that it meets settles its type.
 */
public final class Placeholder implements Operation {
    /** How far the binding of a statement goes beyond what its parameters' places say. Each includes those before it. */
    public enum Guess {
        NONE,
        /** It stands for a plain value such as 1, for the places that take no NULL. */
        SAMPLE,
        /** Taken from a time, it is an interval and not another time, as in {@code ts > now() - $1}. */
        INTERVAL
    }

    private final Guess guess;
    private @Nullable DataType type;

    public Placeholder(@Nullable DataType type, Guess guess) {
        this.type = type;
        this.guess = guess;
    }

    /** Absent until something has asked for one. */
    public @Nullable DataType type() {
        return type;
    }

    /** What to bind in the parameter's place. Text stays open, as a text literal does. */
    public Expr standIn() {
        return type == null || type.isText() ? new Expr.Call(this, List.of(), DataType.NULL) : as(type);
    }

    /** For a place that converts nothing: tells a placeholder the type. Any other expression stays as it is. */
    public static Expr expecting(Expr expr, DataType type) {
        return expr instanceof Expr.Call(Placeholder placeholder, var _, var _) ? placeholder.as(type) : expr;
    }

    /** For a place that takes only certain texts, such as units: gives a placeholder one of them. */
    public static Expr orText(Expr expr, String sample) {
        return expr instanceof Expr.Call(Placeholder _, var _, var _) ? new Literal(sample, DataType.STRING) : expr;
    }

    /** The right operand of a subtraction. */
    public static Expr takenFrom(Expr left, Expr right) {
        return left.type().equals(DataType.TIMESTAMP)
                        && right instanceof Expr.Call(Placeholder placeholder, var _, var _)
                        && placeholder.guess == Guess.INTERVAL
                ? placeholder.as(DataType.INTERVAL)
                : right;
    }

    private Expr as(DataType wanted) {
        if (type == null) {
            type = wanted;
        }
        return wanted.isText()
                ? new Expr.Call(this, List.of(), wanted)
                : new Literal(guess == Guess.NONE ? null : sample(wanted), wanted);
    }

    /** A value of no type as one of a type. */
    static Expr convert(Expr untyped, DataType wanted) {
        Expr converted = expecting(untyped, wanted);
        return converted.type().equals(wanted) ? converted : new Literal(null, wanted);
    }

    private static @Nullable Object sample(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN, INT, LONG, TIMESTAMP, DATE -> 1L;
            case DOUBLE -> 1.0;
            case DECIMAL -> BigDecimal.ZERO.setScale(type.scale());
            case INTERVAL -> Interval.ofUnit("second");
            default -> null;
        };
    }

    @Override
    public String name() {
        return "parameter";
    }

    @Override
    public Kernel newKernel(Expr.Call call) {
        return new RowKernel(call.type(), ZoneOffset.UTC, false, _ -> null);
    }
}
