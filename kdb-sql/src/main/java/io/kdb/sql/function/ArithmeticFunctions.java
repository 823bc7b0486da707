package io.kdb.sql.function;

import static io.kdb.sql.function.Signature.takes;
import static io.kdb.sql.function.SqlFunction.function;
import static io.kdb.store.column.DataType.Kind.DATE;
import static io.kdb.store.column.DataType.Kind.DECIMAL;
import static io.kdb.store.column.DataType.Kind.DOUBLE;
import static io.kdb.store.column.DataType.Kind.INTERVAL;
import static io.kdb.store.column.DataType.Kind.LONG;
import static io.kdb.store.column.DataType.Kind.TIMESTAMP;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Operation.Kernel;
import io.kdb.sql.time.Interval;
import io.kdb.store.column.ConstantVector;
import io.kdb.store.column.DataType;
import io.kdb.store.column.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.List;

/** The operators on numbers, times and intervals. */
final class ArithmeticFunctions {
    static final List<SqlFunction> ALL = List.of(
            function(
                    "+",
                    "The sum. Months and days are added on the session zone's calendar.",
                    integers(Arithmetic.ADD),
                    doubles(Arithmetic.ADD),
                    decimals(Arithmetic.ADD),
                    takes(TIMESTAMP, INTERVAL).binds(TIMESTAMP, site -> move(site, Arithmetic.ADD)),
                    takes(INTERVAL, TIMESTAMP).binds(TIMESTAMP, ArithmeticFunctions::exchanged),
                    takes(INTERVAL, INTERVAL)
                            .rows(INTERVAL, row -> row.interval(0).plus(row.interval(1))),
                    takes(DATE, LONG).rows(DATE, row -> plusDays(row.integer(0), row.integer(1))),
                    takes(LONG, DATE).binds(DATE, ArithmeticFunctions::exchanged)),
            function(
                    "-",
                    "The difference, or the negative of one operand.",
                    integers(Arithmetic.SUBTRACT),
                    doubles(Arithmetic.SUBTRACT),
                    decimals(Arithmetic.SUBTRACT),
                    takes(TIMESTAMP, TIMESTAMP).rows(INTERVAL, row -> Interval.between(row.integer(1), row.integer(0))),
                    takes(TIMESTAMP, INTERVAL).binds(TIMESTAMP, site -> move(site, Arithmetic.SUBTRACT)),
                    takes(INTERVAL, INTERVAL)
                            .rows(
                                    INTERVAL,
                                    row -> row.interval(0).plus(row.interval(1).times(-1))),
                    takes(DATE, DATE).rows(LONG, row -> row.integer(0) - row.integer(1)),
                    takes(DATE, LONG).rows(DATE, row -> plusDays(row.integer(0), Math.negateExact(row.integer(1)))),
                    takes(LONG).kernel(LONG, () -> negation(new LongArithmetic(Arithmetic.MULTIPLY, DataType.LONG))),
                    takes(DOUBLE).kernel(DOUBLE, ArithmeticFunctions::negateDoubles),
                    takes(DECIMAL)
                            .binds(
                                    DECIMAL,
                                    site -> site.rows(
                                            site.argument(0).type(),
                                            row -> row.decimal(0).negate())),
                    takes(INTERVAL).rows(INTERVAL, row -> row.interval(0).times(-1))),
            function(
                    "*",
                    "The product.",
                    integers(Arithmetic.MULTIPLY),
                    takes(DOUBLE, DOUBLE).binds(DOUBLE, ArithmeticFunctions::multiplyDoubles),
                    decimals(Arithmetic.MULTIPLY),
                    takes(INTERVAL, LONG).rows(INTERVAL, row -> row.interval(0).times(row.integer(1))),
                    takes(INTERVAL, DOUBLE)
                            .rows(INTERVAL, row -> row.interval(0).times(factor(row), BigDecimal.ONE)),
                    takes(LONG, INTERVAL).binds(INTERVAL, ArithmeticFunctions::exchanged),
                    takes(DOUBLE, INTERVAL).binds(INTERVAL, ArithmeticFunctions::exchanged)),
            function(
                    "/",
                    "The quotient, truncated for integers; NULL for a divisor of zero.",
                    integers(Arithmetic.DIVIDE),
                    doubles(Arithmetic.DIVIDE),
                    decimals(Arithmetic.DIVIDE),
                    takes(INTERVAL, DOUBLE)
                            .rows(
                                    INTERVAL,
                                    row -> row.number(1) == 0
                                            ? null
                                            : row.interval(0).times(BigDecimal.ONE, factor(row)))),
            function(
                    "%, mod",
                    "The remainder, with the sign of the dividend; NULL for a divisor of zero.",
                    integers(Arithmetic.MODULO),
                    doubles(Arithmetic.MODULO),
                    decimals(Arithmetic.MODULO)),
            function("&", "The bits that both have.", bits(row -> row.integer(0) & row.integer(1))),
            function("|", "The bits that either has.", bits(row -> row.integer(0) | row.integer(1))),
            function("#", "The bits that just one has.", bits(row -> row.integer(0) ^ row.integer(1))),
            function("<<", "The bits moved left; an error if any are lost.", bits(ArithmeticFunctions::shiftLeft)),
            function(">>", "The bits moved right, keeping the sign.", bits(row -> row.integer(0) >> places(row))));

    private ArithmeticFunctions() {}

    private static Signature integers(Arithmetic operator) {
        return takes(LONG, LONG).kernel(LONG, () -> new LongArithmetic(operator, DataType.LONG));
    }

    private static Signature doubles(Arithmetic operator) {
        return takes(DOUBLE, DOUBLE).kernel(DOUBLE, () -> new DoubleArithmetic(operator));
    }

    private static Expr multiplyDoubles(CallSite site) {
        return EpochSeconds.ofBucket(site) instanceof Expr start
                ? start
                : site.kernel(DataType.DOUBLE, () -> new DoubleArithmetic(Arithmetic.MULTIPLY));
    }

    private static Signature decimals(Arithmetic operator) {
        return takes(DECIMAL, DECIMAL).binds(DECIMAL, site -> {
            DataType type = operator.resultType(
                    site.argument(0).type(), site.argument(1).type());
            return site.rows(type, row -> operator.exact(row.decimal(0), row.decimal(1), type));
        });
    }

    private static Signature bits(RowKernel.Body body) {
        return takes(LONG, LONG).rows(LONG, body);
    }

    private static Expr exchanged(CallSite site) {
        return site.call(site.name(), site.argument(1), site.argument(0));
    }

    /** Moving a time by a constant of fixed length is plain integer arithmetic. */
    private static Expr move(CallSite site, Arithmetic operator) {
        if (site.argument(1) instanceof Literal(Interval span, var _)
                && span.isFixed(site.zone())
                && span.fitsNanos()) {
            Vector nanos = new ConstantVector(DataType.LONG, span.fixedNanos());
            return site.kernel(
                    DataType.TIMESTAMP, () -> withOperand(new LongArithmetic(operator, DataType.TIMESTAMP), nanos));
        }
        long sign = operator == Arithmetic.ADD ? 1 : -1;
        return site.rows(DataType.TIMESTAMP, row -> row.interval(1).times(sign).addTo(row.integer(0), row.zone()));
    }

    private static Kernel negation(Kernel multiplication) {
        return withOperand(multiplication, new ConstantVector(DataType.LONG, -1L));
    }

    private static Kernel withOperand(Kernel kernel, Vector right) {
        return (arguments, size) -> kernel.apply(new Vector[] {arguments[0], right}, size);
    }

    /** Subtracting from zero, unlike negating, never gives a zero that prints with a sign. */
    private static Kernel negateDoubles() {
        Kernel subtraction = new DoubleArithmetic(Arithmetic.SUBTRACT);
        Vector zero = new ConstantVector(DataType.DOUBLE, 0.0);
        return (arguments, size) -> subtraction.apply(new Vector[] {zero, arguments[0]}, size);
    }

    private static long plusDays(long date, long days) {
        return LocalDate.ofEpochDay(date).plusDays(days).toEpochDay();
    }

    private static BigDecimal factor(Row row) {
        if (!Double.isFinite(row.number(1))) {
            throw Failures.outOfRange(DataType.INTERVAL);
        }
        return BigDecimal.valueOf(row.number(1));
    }

    private static long shiftLeft(Row row) {
        return BigInteger.valueOf(row.integer(0)).shiftLeft(places(row)).longValueExact();
    }

    private static int places(Row row) {
        long places = row.integer(1);
        if (places < 0 || places >= Long.SIZE) {
            throw Failures.invalidArgument("a shift must be by 0 to 63 bits, not " + places);
        }
        return (int) places;
    }
}
