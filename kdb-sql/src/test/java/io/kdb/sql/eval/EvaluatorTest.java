package io.kdb.sql.eval;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.Casts;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.function.Functions;
import io.kdb.sql.syntax.Span.Unit;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.time.Calendars;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.DataType;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Random expressions give, for whole batches, what they give for each row alone once its values are constants. */
class EvaluatorTest {
    private static final FunctionContext UTC = new FunctionContext(ZoneOffset.UTC, 0);
    private static final List<Variable> LAYOUT = List.of(
            new Variable("n", DataType.LONG), new Variable("x", DataType.DOUBLE), new Variable("s", DataType.SYMBOL));
    private static final List<String> TEXTS = List.of("1", "2", "30", "-4");

    @Test
    void batchesAgreeWithSingleRows() {
        Random random = new Random(3);
        for (int round = 0; round < 300; round++) {
            long seed = random.nextLong();
            Evaluator evaluator = Evaluators.compile(new Generator(seed, List.copyOf(LAYOUT)).number(3), LAYOUT);
            SymbolTable symbols = new SymbolTable();
            for (int i = 0; i < 3; i++) {
                Batch batch = randomBatch(random, i < 2 ? symbols : new SymbolTable());
                Vector result = evaluator.evaluate(batch);
                for (int row = 0; row < batch.size(); row++) {
                    Literal alone = Evaluators.constant(new Generator(seed, literals(batch, row)).number(3));
                    assertThat(result.get(row)).as("seed %s", seed).isEqualTo(alone.value());
                }
            }
        }
    }

    @Test
    void bucketsAreFoundInAnyOrder() {
        Variable time = new Variable("time", DataType.TIMESTAMP);
        Buckets buckets = Calendars.utc(10, Unit.NANOSECOND);
        long[] times = {0, 9, 10, -1, -10, -11, Long.MAX_VALUE, Long.MAX_VALUE, Long.MIN_VALUE, 5};
        Vector result = Evaluators.compile(new Expr.Bucket(time, buckets), List.of(time))
                .evaluate(new Batch(times.length, new Vector[] {new LongVector(times)}));
        assertThat(IntStream.range(0, times.length).mapToLong(result::getLong).toArray())
                .containsExactly(0, 0, 10, -10, -10, -20, Long.MAX_VALUE - 7, Long.MAX_VALUE - 7, Long.MIN_VALUE, 0);
    }

    private static Batch randomBatch(Random random, SymbolTable symbols) {
        BatchBuilder rows = new BatchBuilder(Exprs.types(LAYOUT));
        for (int left = random.nextInt(1, random.nextInt(20) == 0 ? 150 : 12); left > 0; left--) {
            rows.appendRow(
                    random.nextInt(4) == 0 ? null : Long.valueOf(random.nextInt(-2, 3)),
                    random.nextInt(4) == 0 ? null : Double.valueOf(random.nextInt(-4, 5) / 2.0),
                    random.nextInt(4) == 0 ? null : TEXTS.get(random.nextInt(TEXTS.size())));
        }
        Batch batch = rows.build();
        batch.columns()[2] = symbols.encode(batch.column(2), batch.size(), new VectorBuffer());
        return batch;
    }

    private static List<Expr> literals(Batch batch, int row) {
        return IntStream.range(0, LAYOUT.size())
                .<Expr>mapToObj(
                        i -> new Literal(batch.column(i).get(row), LAYOUT.get(i).type()))
                .toList();
    }

    /** One seed gives one expression, over whatever stands for the columns. */
    private static final class Generator {
        private final Random random;
        private final List<Expr> columns;

        Generator(long seed, List<Expr> columns) {
            this.random = new Random(seed);
            this.columns = columns;
        }

        Expr number(int depth) {
            return switch (random.nextInt(depth == 0 ? 4 : 12)) {
                case 0 -> columns.get(0);
                case 1 -> columns.get(1);
                case 2 -> Casts.explicit(columns.get(2), DataType.LONG, UTC);
                case 3 -> constant();
                case 4, 5 -> call(random.nextBoolean() ? "+" : "/", number(depth - 1), number(depth - 1));
                case 6, 7 -> call("coalesce", number(depth - 1), number(depth - 1), number(depth - 1));
                case 8 -> Casts.explicit(condition(depth), DataType.LONG, UTC);
                default ->
                    Functions.choose(
                            List.of(condition(depth - 1), condition(depth - 1)),
                            List.of(number(depth - 1), number(depth - 1)),
                            number(depth - 1),
                            UTC);
            };
        }

        private Expr condition(int depth) {
            return switch (random.nextInt(depth == 0 ? 4 : 9)) {
                case 0 -> call("<", number(0), number(0));
                case 1 -> call("is_null", number(0));
                case 2 -> call("=", columns.get(2), new Literal("2", DataType.STRING));
                case 3 -> Functions.in(number(0), List.of(constant(), constant()), UTC);
                case 4 -> call("not", condition(depth - 1));
                case 5, 6 -> Functions.and(List.of(condition(depth - 1), condition(depth - 1), condition(depth - 1)));
                default -> Functions.or(List.of(condition(depth - 1), condition(depth - 1), condition(depth - 1)));
            };
        }

        private Expr constant() {
            return new Literal(random.nextInt(5) == 0 ? null : Long.valueOf(random.nextInt(3)), DataType.LONG);
        }

        private static Expr call(String name, Expr... arguments) {
            return Functions.call(name, List.of(arguments), UTC);
        }
    }
}
