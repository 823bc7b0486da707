package io.kdb.sql.function;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.store.column.DataType;
import io.kdb.store.column.DataType.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** The types of exact numbers, and fitting values into them. */
public final class Decimals {
    private static final int MOST = DataType.MAX_DECIMAL_PRECISION;
    private static final int INT_DIGITS = 10;
    private static final int LONG_DIGITS = 19;
    private static final int LEAST_QUOTIENT_SCALE = 6;
    private static final int USUAL_QUOTIENT_SCALE = 16;

    private Decimals() {}

    /** A value at a type's scale, rounded half away from zero; an error if it has too many digits. */
    public static BigDecimal fit(BigDecimal value, DataType type) {
        BigDecimal scaled = value.setScale(type.scale(), RoundingMode.HALF_UP);
        if (scaled.precision() > type.precision()) {
            throw Failures.outOfRange(value, type);
        }
        return scaled;
    }

    static int wholeDigits(DataType type) {
        return type.precision() - type.scale();
    }

    /** The type with this many digits on each side of the point. Past 38 in all, the whole digits give way. */
    static DataType type(int wholeDigits, int scale) {
        if (scale > MOST) {
            throw new SqlException(
                    SqlState.NUMERIC_VALUE_OUT_OF_RANGE,
                    "the result needs " + scale + " decimal places and a DECIMAL has at most " + MOST
                            + ": round an operand, or cast it to DOUBLE");
        }
        return DataType.decimal(Math.clamp((long) wholeDigits + scale, 1, MOST), scale);
    }

    static DataType quotientType(int wholeDigits, int leastScale) {
        int room = Math.clamp((long) MOST - wholeDigits, LEAST_QUOTIENT_SCALE, USUAL_QUOTIENT_SCALE);
        return type(wholeDigits, Math.max(leastScale, room));
    }

    /** The narrowest DECIMAL that holds an expression exactly, or {@code null} if none does. */
    static @Nullable DataType holding(Expr expr) {
        if (expr.type().kind() == Kind.DECIMAL) {
            return expr.type();
        }
        if (expr instanceof Literal(Object value, var _)) {
            return switch (value) {
                case null -> type(1, 0);
                case Long integer -> holding(BigDecimal.valueOf(integer));
                case Double number -> Double.isFinite(number) ? holding(shortest(number)) : null;
                case String text -> holding(ValueText.parseDecimal(text));
                default -> null;
            };
        }
        return expr.type().isInteger() ? type(expr.type().kind() == Kind.INT ? INT_DIGITS : LONG_DIGITS, 0) : null;
    }

    /** A finite double by the fewest digits that read back to it. */
    static BigDecimal shortest(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros();
    }

    /** A number in the DECIMAL that just holds it. */
    public static Literal literal(BigDecimal number) {
        int scale = Math.max(number.scale(), 0);
        long precision = Math.max((long) number.precision() - number.scale(), 0) + scale;
        if (precision > DataType.MAX_DECIMAL_PRECISION) {
            throw new SqlException(
                    SqlState.NUMERIC_VALUE_OUT_OF_RANGE,
                    number + " has more than the " + DataType.MAX_DECIMAL_PRECISION + " digits of a DECIMAL");
        }
        return new Literal(number.setScale(scale), DataType.decimal((int) precision, scale));
    }

    private static @Nullable DataType holding(BigDecimal value) {
        int scale = Math.max(0, value.scale());
        int whole = Math.max(0, value.precision() - value.scale());
        return whole + scale <= MOST ? type(whole, scale) : null;
    }
}
