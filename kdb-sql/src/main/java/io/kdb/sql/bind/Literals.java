package io.kdb.sql.bind;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.function.ValueText;
import io.kdb.store.column.DataType;
import java.math.BigDecimal;
import java.util.List;

/** The values of numbers and bind parameters. */
final class Literals {
    /** Any number of this many characters fits a LONG, or comes back from a DOUBLE with the same digits. */
    private static final int ALWAYS_EXACT = 15;

    private Literals() {}

    /** INT or LONG if whole, else DOUBLE; but DECIMAL where those would lose a digit and no exponent is written. */
    static Literal number(String text) {
        boolean exponent = text.indexOf('e') >= 0 || text.indexOf('E') >= 0;
        boolean whole = !exponent && text.indexOf('.') < 0;
        if (text.length() <= ALWAYS_EXACT || exponent) {
            return whole ? integer(Long.parseLong(text)) : approximate(text);
        }
        if (text.length() > ValueText.LONGEST_NUMBER) {
            return approximate(text);
        }
        BigDecimal exact = new BigDecimal(text);
        if (whole && exact.unscaledValue().bitLength() < Long.SIZE) {
            return integer(exact.longValueExact());
        }
        int precision = Math.max(exact.precision(), exact.scale());
        if (precision > DataType.MAX_DECIMAL_PRECISION
                || (!whole && BigDecimal.valueOf(exact.doubleValue()).compareTo(exact) == 0)) {
            return approximate(text);
        }
        return new Literal(exact, DataType.decimal(precision, exact.scale()));
    }

    static Expr parameter(int number, List<? extends Expr> given) {
        if (number > given.size()) {
            throw new SqlException(
                    SqlState.UNDEFINED_PARAMETER,
                    "parameter $" + number + " has no value (" + given.size() + " given)");
        }
        return given.get(number - 1);
    }

    private static Literal integer(long value) {
        return new Literal(value, value == (int) value ? DataType.INT : DataType.LONG);
    }

    private static Literal approximate(String text) {
        double value = Double.parseDouble(text);
        if (Double.isInfinite(value)) {
            throw new SqlException(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "the number is too large for a DOUBLE");
        }
        return new Literal(value, DataType.DOUBLE);
    }
}
