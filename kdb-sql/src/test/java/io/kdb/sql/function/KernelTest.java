package io.kdb.sql.function;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.eval.Evaluator;
import io.kdb.sql.eval.Evaluators;
import io.kdb.sql.expr.Variable;
import io.kdb.store.column.Batch;
import io.kdb.store.column.ConstantVector;
import io.kdb.store.column.DataType;
import io.kdb.store.column.Values;
import io.kdb.store.column.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Compares the vectorized kernels with plain arithmetic, on every pair of values at the edges, in each operand form. */
class KernelTest {
    private static final FunctionContext UTC = new FunctionContext(ZoneOffset.UTC, 0);
    private static final int ROWS = 19;
    private static final String OVERFLOW = "overflow";
    private static final List<Long> LONGS = LongStream.of(
                    0, 2, 1L << 31, 1L << 32, 1L << 51, 1L << 53, 1L << 62, Long.MIN_VALUE, 3_037_000_500L)
            .flatMap(n -> LongStream.of(n - 1, n, n + 1, -n))
            .distinct()
            .boxed()
            .toList();
    private static final List<Double> DOUBLES = List.of(
            0.0,
            -0.0,
            0.1,
            -2.5,
            Double.MIN_VALUE,
            Double.MAX_VALUE,
            -Double.MAX_VALUE,
            Double.NaN,
            Double.POSITIVE_INFINITY,
            Double.NEGATIVE_INFINITY);

    @Test
    void integerArithmeticIsExactOrFails() {
        check("+", DataType.LONG, LONGS, (a, b) -> exact(a, b, BigInteger::add));
        check("-", DataType.LONG, LONGS, (a, b) -> exact(a, b, BigInteger::subtract));
        check("*", DataType.LONG, LONGS, (a, b) -> exact(a, b, BigInteger::multiply));
        check("/", DataType.LONG, LONGS, (a, b) -> b == 0 ? null : exact(a, b, BigInteger::divide));
        check("%", DataType.LONG, LONGS, (a, b) -> b == 0 ? null : exact(a, b, BigInteger::remainder));
    }

    @Test
    void doubleArithmeticFailsOnlyOnOverflow() {
        check("+", DataType.DOUBLE, DOUBLES, (a, b) -> finite(a, b, a + b));
        check("-", DataType.DOUBLE, DOUBLES, (a, b) -> finite(a, b, a - b));
        check("*", DataType.DOUBLE, DOUBLES, (a, b) -> finite(a, b, a * b));
        check("/", DataType.DOUBLE, DOUBLES, (a, b) -> b == 0 ? null : finite(a, b, a / b));
        check("%", DataType.DOUBLE, DOUBLES, (a, b) -> b == 0 ? null : finite(a, b, a % b));
    }

    @Test
    void comparisonsFollowTheOrderOfValues() {
        for (Comparison comparison : Comparison.values()) {
            check(comparison.sign(), DataType.LONG, LONGS, (a, b) -> comparison.holds(a.compareTo(b)) ? 1L : 0L);
            check(
                    comparison.sign(),
                    DataType.DOUBLE,
                    DOUBLES,
                    (a, b) -> comparison.holds(Values.compare(a, b)) ? 1L : 0L);
        }
    }

    @Test
    void integersBecomeTheNearestDouble() {
        Variable x = new Variable("x", DataType.LONG);
        Evaluator cast = Evaluators.compile(Casts.explicit(x, DataType.DOUBLE, UTC), List.of(x));
        for (long value : LONGS) {
            Vector column = new ConstantVector(DataType.LONG, value).flat(ROWS);
            assertThat(cast.evaluate(new Batch(ROWS, new Vector[] {column})).getDouble(ROWS - 1))
                    .isEqualTo((double) value);
        }
    }

    @Test
    void roundingAgreesWithThePrintedDigits() {
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            BigDecimal printed = BigDecimal.valueOf(random.nextLong() >> random.nextInt(16, 60), random.nextInt(6));
            int places = random.nextInt(-2, 6);
            assertThat(Rounding.round(printed.doubleValue(), places))
                    .isEqualTo(printed.setScale(places, RoundingMode.HALF_UP).doubleValue());
        }
    }

    @Test
    void likeAgreesWithARegularExpression() {
        Random random = new Random(2);
        for (int i = 0; i < 20_000; i++) {
            String pattern = randomText(random, "a", "b", "😀", "%", "_");
            String text = randomText(random, "a", "b", "😀");
            assertThat(new LikePattern(pattern, "", false).matches(text))
                    .as("%s LIKE %s", text, pattern)
                    .isEqualTo(text.matches(pattern.replace("%", ".*").replace('_', '.')));
        }
    }

    private static String randomText(Random random, String... characters) {
        return random.ints(random.nextInt(6), 0, characters.length)
                .mapToObj(i -> characters[i])
                .collect(Collectors.joining());
    }

    private static <T> void check(String operator, DataType type, List<T> values, BiFunction<T, T, Object> plain) {
        List<Variable> layout = List.of(new Variable("a", type), new Variable("b", type));
        Evaluator evaluator = Evaluators.compile(Functions.call(operator, List.copyOf(layout), UTC), layout);
        for (T a : values) {
            for (T b : values) {
                Vector left = new ConstantVector(type, a);
                Vector right = new ConstantVector(type, b);
                List<Object> results = Arrays.asList(
                        lastRow(evaluator, left.flat(ROWS), right.flat(ROWS)),
                        lastRow(evaluator, left.flat(ROWS), right),
                        lastRow(evaluator, left, right.flat(ROWS)),
                        lastRow(evaluator, left, right));
                assertThat(results).as("%s %s %s", a, operator, b).isEqualTo(Collections.nCopies(4, plain.apply(a, b)));
            }
        }
    }

    private static Object lastRow(Evaluator evaluator, Vector... columns) {
        try {
            return evaluator.evaluate(new Batch(ROWS, columns)).get(ROWS - 1);
        } catch (SqlException e) {
            return e.state() == SqlState.NUMERIC_VALUE_OUT_OF_RANGE ? OVERFLOW : e;
        }
    }

    private static Object exact(long a, long b, BinaryOperator<BigInteger> operator) {
        BigInteger result = operator.apply(BigInteger.valueOf(a), BigInteger.valueOf(b));
        return result.bitLength() < Long.SIZE ? Long.valueOf(result.longValue()) : OVERFLOW;
    }

    private static Object finite(double a, double b, double result) {
        return Double.isInfinite(result) && Double.isFinite(a) && Double.isFinite(b)
                ? OVERFLOW
                : Double.valueOf(result);
    }
}
