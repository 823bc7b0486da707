package io.kdb.sql.function;

import static io.kdb.sql.function.Signature.takes;
import static io.kdb.sql.function.SqlFunction.function;
import static io.kdb.store.column.DataType.Kind.BOOLEAN;
import static io.kdb.store.column.DataType.Kind.DECIMAL;
import static io.kdb.store.column.DataType.Kind.DOUBLE;
import static io.kdb.store.column.DataType.Kind.LONG;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Operation.Kernel;
import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;

/** Rounding, powers, logarithms and trigonometry. {@link StrictMath} gives the same digits on every run and machine. */
final class MathFunctions {
    static final List<SqlFunction> ALL = List.of(
            rounding("round", "Rounded half away from zero, to a number of decimal places.", RoundingMode.HALF_UP),
            rounding("trunc", "Cut toward zero, to a number of decimal places.", RoundingMode.DOWN),
            toWhole("floor", "The greatest whole number that is not greater.", RoundingMode.FLOOR, Math::floor),
            toWhole("ceil, ceiling", "The least whole number that is not less.", RoundingMode.CEILING, Math::ceil),
            function(
                    "abs",
                    "The magnitude.",
                    takes(LONG).kernel(LONG, MathFunctions::magnitudes),
                    real("abs", Math::abs),
                    takes(DECIMAL)
                            .binds(
                                    DECIMAL,
                                    site -> site.rows(
                                            site.argument(0).type(),
                                            row -> row.decimal(0).abs()))),
            function(
                    "sign",
                    "-1, 0 or 1.",
                    takes(LONG).rows(LONG, row -> Long.signum(row.integer(0))),
                    real("sign", Math::signum)),
            real("sqrt", "The square root.", Math::sqrt),
            real("cbrt", "The cube root.", StrictMath::cbrt),
            real("exp", "e to a power.", StrictMath::exp),
            real("ln", "The natural logarithm.", StrictMath::log),
            real("log10", "The logarithm to base 10.", StrictMath::log10),
            real("log2", "The logarithm to base 2.", x -> logarithm(2, x)),
            function(
                    "log",
                    "The logarithm to base 10, or to the base that comes first.",
                    real("log", StrictMath::log10),
                    binary("log", MathFunctions::logarithm)),
            function(
                    "power, pow, ^",
                    "The first argument to the power of the second.",
                    binary("power", StrictMath::pow)),
            real("sin", "The sine of an angle in radians.", StrictMath::sin),
            real("cos", "The cosine of an angle in radians.", StrictMath::cos),
            real("tan", "The tangent of an angle in radians.", StrictMath::tan),
            real("asin", "The inverse sine, in radians.", StrictMath::asin),
            real("acos", "The inverse cosine, in radians.", StrictMath::acos),
            real("atan", "The inverse tangent, in radians.", StrictMath::atan),
            function(
                    "atan2",
                    "The angle of the point with this y and x, in radians.",
                    binary("atan2", StrictMath::atan2)),
            real("sinh", "The hyperbolic sine.", StrictMath::sinh),
            real("cosh", "The hyperbolic cosine.", StrictMath::cosh),
            real("tanh", "The hyperbolic tangent.", StrictMath::tanh),
            real("degrees", "Radians as degrees.", Math::toDegrees),
            real("radians", "Degrees as radians.", Math::toRadians),
            function("pi", "3.14159...", takes().rows(DOUBLE, _ -> Math.PI)),
            function(
                    "div",
                    "The quotient, truncated to a whole number; NULL for a divisor of zero.",
                    takes(LONG, LONG).kernel(LONG, () -> new LongArithmetic(Arithmetic.DIVIDE, DataType.LONG))),
            function(
                    "gcd",
                    "The greatest common divisor.",
                    takes(LONG, LONG)
                            .rows(
                                    LONG,
                                    row -> BigInteger.valueOf(row.integer(0))
                                            .gcd(BigInteger.valueOf(row.integer(1)))
                                            .longValueExact())),
            function(
                    "width_bucket",
                    "Which of n equal buckets from low to high holds x, from 1; 0 or n + 1 outside them.",
                    takes(DOUBLE, DOUBLE, DOUBLE, LONG).rows(LONG, MathFunctions::widthBucket)),
            function(
                    "isnan",
                    "Whether a number is NaN.",
                    takes(DOUBLE).rows(BOOLEAN, row -> Double.isNaN(row.number(0)))),
            function(
                    "isfinite",
                    "Whether a number is neither infinite nor NaN.",
                    takes(DOUBLE).rows(BOOLEAN, row -> Double.isFinite(row.number(0)))),
            function(
                    "random",
                    "A random number from 0 to below 1, or a random integer between two bounds, both included.",
                    takes().binds(
                                    DOUBLE,
                                    site -> site.volatileRows(
                                            DataType.DOUBLE,
                                            _ -> ThreadLocalRandom.current().nextDouble())),
                    takes(LONG, LONG)
                            .binds(LONG, site -> site.volatileRows(DataType.LONG, MathFunctions::randomBetween))));

    private MathFunctions() {}

    private static SqlFunction rounding(String name, String help, RoundingMode mode) {
        Signature.Parameters doubles = takes(DOUBLE).optional(0);
        return function(
                name,
                help,
                takes(LONG)
                        .optional(0)
                        .rows(
                                LONG,
                                row -> row.integer(1) >= 0
                                        ? row.integer(0)
                                        : Rounding.round(BigDecimal.valueOf(row.integer(0)), row.integer(1), mode)
                                                .longValueExact()),
                mode == RoundingMode.HALF_UP
                        ? doubles.kernel(DOUBLE, Rounding::doubles)
                        : doubles.rows(DOUBLE, row -> Rounding.round(row.number(0), row.integer(1), mode)),
                takes(DECIMAL).optional(0).binds(DECIMAL, site -> Rounding.decimal(site, mode)));
    }

    private static SqlFunction toWhole(String names, String help, RoundingMode mode, DoubleUnaryOperator onDoubles) {
        return function(
                names,
                help,
                takes(LONG).binds(LONG, site -> Casts.explicit(site.argument(0), DataType.LONG, site.context())),
                real(names, x -> onDoubles.applyAsDouble(x) + 0.0),
                takes(DECIMAL).binds(DECIMAL, site -> Rounding.decimal(site, mode)));
    }

    private static Kernel magnitudes() {
        VectorBuffer buffer = new VectorBuffer();
        return (arguments, size) -> {
            LongVector in = arguments[0].longs(size);
            long[] values = in.values();
            long[] out = buffer.longs(size);
            for (int i = 0; i < size; i++) {
                out[i] = Math.abs(values[i]);
                if (out[i] < 0 && !in.isNull(i)) {
                    throw Failures.outOfRange(DataType.LONG);
                }
            }
            return new LongVector(out, in.nulls());
        };
    }

    private static SqlFunction real(String name, String help, DoubleUnaryOperator operator) {
        return function(name, help, real(name, operator));
    }

    private static Signature real(String name, DoubleUnaryOperator operator) {
        return takes(DOUBLE).kernel(DOUBLE, () -> {
            VectorBuffer buffer = new VectorBuffer();
            return (arguments, size) -> map(name, operator, arguments[0].doubles(size), buffer.doubles(size), size);
        });
    }

    private static Vector map(String name, DoubleUnaryOperator operator, DoubleVector in, double[] out, int size) {
        double[] values = in.values();
        for (int i = 0; i < size; i++) {
            out[i] = operator.applyAsDouble(values[i]);
            if (!Double.isFinite(out[i]) && Double.isFinite(values[i]) && !in.isNull(i)) {
                throw noFiniteValue(name, ValueText.format(values[i]));
            }
        }
        return new DoubleVector(out, in.nulls());
    }

    private static Signature binary(String name, DoubleBinaryOperator operator) {
        return takes(DOUBLE, DOUBLE).rows(DOUBLE, row -> {
            double result = operator.applyAsDouble(row.number(0), row.number(1));
            if (!Double.isFinite(result) && Double.isFinite(row.number(0)) && Double.isFinite(row.number(1))) {
                throw noFiniteValue(name, ValueText.format(row.number(0)) + ", " + ValueText.format(row.number(1)));
            }
            return result;
        });
    }

    private static SqlException noFiniteValue(String name, String arguments) {
        return new SqlException(
                SqlState.NUMERIC_VALUE_OUT_OF_RANGE, name + "(" + arguments + ") is undefined or out of range");
    }

    /** The quotient of two logarithms can miss a whole number by a bit, so an exact power is recognised. */
    private static double logarithm(double base, double x) {
        double quotient = base > 0 ? StrictMath.log(x) / StrictMath.log(base) : Double.NaN;
        double whole = Math.rint(quotient);
        return StrictMath.pow(base, whole) == x ? whole : quotient;
    }

    private static long widthBucket(Row row) {
        double span = row.number(2) - row.number(1);
        long count = row.integer(3);
        if (count <= 0 || span == 0 || !Double.isFinite(span) || Double.isNaN(row.number(0))) {
            throw Failures.invalidArgument(
                    "width_bucket needs a number, two different finite bounds and a count above 0");
        }
        double before = Math.floor((row.number(0) - row.number(1)) * (double) count / span);
        return Math.incrementExact(Math.clamp((long) before, -1, count));
    }

    private static long randomBetween(Row row) {
        if (row.integer(0) > row.integer(1)) {
            throw Failures.invalidArgument("random's lower bound must not be above its upper bound");
        }
        return ThreadLocalRandom.current().nextLong(row.integer(0), Math.incrementExact(row.integer(1)));
    }
}
