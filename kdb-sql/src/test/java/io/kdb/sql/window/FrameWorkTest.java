package io.kdb.sql.window;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.sql.aggregate.Aggregates;
import io.kdb.sql.aggregate.Aggregation;
import io.kdb.sql.aggregate.SlidingState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.store.column.DataType;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.VectorBuilder;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Counts the work of moving frames, narrow and wide. */
class FrameWorkTest {
    private static final int ROWS = 4_000;
    private static final int NARROW = 10;
    private static final int WIDE = 1_000;
    private static final Variable PRICE = new Variable("price", DataType.DOUBLE);
    private static final Variable TIME = new Variable("time", DataType.TIMESTAMP);
    private static final Variable AMOUNT = new Variable("amount", DataType.decimal(30, 0));

    private long work;

    @ParameterizedTest
    @CsvSource({
        "median, false",
        "quantile, false",
        "approx_percentile, false",
        "approx_count_distinct, false",
        "count, true",
        "sum, true",
        "var_samp, false",
        "corr, false",
        "twap, false"
    })
    void aRowEntersOnceAndLeavesOnce(String name, boolean distinct) {
        List<Expr> arguments = switch (name) {
            case "quantile", "approx_percentile" -> List.of(PRICE, new Literal(0.9, DataType.DOUBLE));
            case "corr" -> List.of(PRICE, PRICE);
            case "twap" -> List.of(PRICE, TIME);
            default -> List.of(PRICE);
        };
        Aggregation plain = bind(name, distinct, arguments);
        Aggregation counted = plain.slidingBy(() -> new Counted(plain.sliding().get()));
        FlatVector[] columns = {
            column(PRICE, row -> row % 97 / 4.0),
            name.equals("twap") ? column(TIME, row -> (long) row) : column(PRICE, row -> row % 89 / 4.0)
        };
        assertThat(work(counted, arguments, NARROW, columns)).isEqualTo(2 * ROWS - NARROW);
        assertThat(work(counted, arguments, WIDE, columns)).isEqualTo(2 * ROWS - WIDE);
    }

    @Test
    void aPercentileComparesNoMoreThanTheLogarithmOfTheWidthAllows() {
        Aggregation median = bind("quantile", false, List.of(AMOUNT, new Literal(0.5, DataType.DOUBLE)));
        Random random = new Random(1);
        for (IntFunction<Object> values : List.<IntFunction<Object>>of(
                Compared::new, row -> new Compared(-row), _ -> new Compared(random.nextInt()))) {
            FlatVector amounts = column(AMOUNT, values);
            for (int width : new int[] {NARROW, WIDE}) {
                long levels = (long) Integer.SIZE - Integer.numberOfLeadingZeros(width);
                assertThat(work(median, List.of(AMOUNT), width, amounts)).isBetween((long) ROWS, 8 * levels * ROWS);
            }
        }
    }

    private static Aggregation bind(String name, boolean distinct, List<Expr> arguments) {
        List<Aggregation> parts = new ArrayList<>();
        Aggregates.Options options = new Aggregates.Options(distinct, List.of(), List.of());
        Aggregates.bind(name, arguments, options, List.of(TIME, TIME), null, (aggregation, _) -> {
            parts.add(aggregation);
            return new Variable("result", aggregation.type());
        });
        return parts.getFirst();
    }

    private static FlatVector column(Variable variable, IntFunction<Object> values) {
        VectorBuilder column = VectorBuilder.of(variable.type());
        for (int row = 0; row < ROWS; row++) {
            column.appendValue(values.apply(row));
        }
        return column.build();
    }

    private long work(Aggregation aggregation, List<Expr> arguments, int width, FlatVector... columns) {
        WindowCall call = new WindowCall(
                new Variable("result", aggregation.type()),
                new WindowOperation.Aggregate(aggregation),
                arguments,
                Literal.TRUE,
                new Frame.Rows(1 - width, 0));
        long[] ends = LongStream.rangeClosed(1, ROWS).toArray();
        long[] starts = LongStream.of(ends).map(end -> Math.max(0, end - width)).toArray();
        work = 0;
        WindowLayout.kernel(call, () -> {}).compute(new Frames(starts, ends, 0, ROWS, 0), columns);
        return work;
    }

    @SuppressWarnings("serial")
    private final class Compared extends BigDecimal {
        Compared(int value) {
            super(value);
        }

        @Override
        public int compareTo(BigDecimal other) {
            work++;
            return super.compareTo(other);
        }
    }

    private final class Counted implements SlidingState {
        private final SlidingState state;

        Counted(SlidingState state) {
            this.state = state;
        }

        @Override
        public void add(FlatVector[] arguments, int row) {
            work++;
            state.add(arguments, row);
        }

        @Override
        public void remove(FlatVector[] arguments, int row, int end) {
            work++;
            state.remove(arguments, row, end);
        }

        @Override
        public Object result() {
            return state.result();
        }

        @Override
        public long bytes() {
            return state.bytes();
        }
    }
}
