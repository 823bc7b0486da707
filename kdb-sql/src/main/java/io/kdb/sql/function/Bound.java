package io.kdb.sql.function;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.time.Timestamps;
import io.kdb.store.column.DataType;
import io.kdb.store.column.DataType.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * A constant placed among the integers or the timestamps, where it may fall between two of them or beyond them all.
 *
 * @param value a value of the type with no other between it and the constant
 * @param side whether the constant is below that value (-1), is that value (0) or is above it (1)
 */
record Bound(Literal value, int side) {
    private static final BigDecimal LEAST = BigDecimal.valueOf(Long.MIN_VALUE);
    private static final BigDecimal GREATEST = BigDecimal.valueOf(Long.MAX_VALUE);

    static boolean isConstant(Expr expr) {
        return written(expr) != null;
    }

    /** The bound, or {@code null} unless this is a constant to be compared with integers or timestamps. */
    static @Nullable Bound of(Expr constant, DataType type, ZoneId zone) {
        Literal literal = written(constant);
        if (literal == null || literal.value() == null) {
            return null;
        }
        if (type.isInteger() && (constant.type().isNumber() || Coercions.isUntyped(constant))) {
            return amongIntegers(literal.value());
        }
        if (type.kind() != Kind.TIMESTAMP) {
            return null;
        }
        if (literal.value() instanceof String text && literal.type().kind() == Kind.STRING) {
            return amongTimestamps(Timestamps.parseInstant(text, zone));
        }
        return literal.type().kind() == Kind.DATE
                ? amongTimestamps(Conversions.startOfDay((Long) literal.value(), zone))
                : null;
    }

    /** A literal, or the literal under a cast that was left unfolded because no timestamp holds it. */
    private static @Nullable Literal written(Expr expr) {
        Expr inner = expr instanceof Expr.Call call && call.name().equals(Casts.NAME)
                ? call.arguments().getFirst()
                : expr;
        return inner instanceof Literal literal ? literal : null;
    }

    private static Bound amongIntegers(Object value) {
        return switch (value) {
            case Long integer -> integer(integer, 0);
            case Double number when Double.isFinite(number) -> amongIntegers(new BigDecimal(number));
            case Double number -> number < 0 ? integer(Long.MIN_VALUE, -1) : integer(Long.MAX_VALUE, 1);
            case BigDecimal exact -> {
                BigDecimal near = exact.max(LEAST).min(GREATEST).setScale(0, RoundingMode.FLOOR);
                yield integer(near.longValueExact(), exact.compareTo(near));
            }
            default -> amongIntegers(ValueText.parseDecimal((String) value));
        };
    }

    private static Bound integer(long value, int side) {
        return new Bound(new Literal(value, DataType.LONG), side);
    }

    private static Bound amongTimestamps(Instant instant) {
        long near = Nanos.saturated(instant);
        return new Bound(new Literal(near, DataType.TIMESTAMP), Nanos.fits(instant) ? 0 : Long.signum(near));
    }
}
