package io.kdb.sql.function;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.sql.eval.Evaluators;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.syntax.Span.Unit;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.time.Calendars;
import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import io.kdb.store.column.Vector;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The shapes of bound calls that pruning, grouping and views rely on. */
class CallShapeTest {
    private static final FunctionContext UTC = new FunctionContext(ZoneOffset.UTC, 0);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            col(1.0) > 500                 | >  | 500.0
            500 > col(1.0)                 | <  | 500.0
            col(1) >= 2500.5               | >  | 2500
            col(1::INT) < -0.5             | <= | -1
            col(1) = '7'                   | =  | 7
            col('A'::SYMBOL) = 'B'         | =  | B
            col(1::DECIMAL(4,1)) < 0.25    | <  | 0.25
            col(now()) >= '2026-09-01'     | >= | 2026-09-01T00:00:00.000Z
            col(now()) < '9999-12-31'      | <= | 2262-04-11T23:47:16.854775807Z
            col(now()) > now() - '1 hour'::INTERVAL | > | 2026-09-10T01:00:00.000Z
            """)
    void comparisonLeavesTheColumnBare(String sql, String operator, String constant) {
        Expr.Call call = (Expr.Call) bind(sql);
        Literal right = (Literal) call.arguments().get(1);
        assertThat(call.name()).isEqualTo(operator);
        assertThat(call.arguments().getFirst()).isInstanceOf(Variable.class);
        assertThat(right.type().form())
                .isEqualTo(call.arguments().getFirst().type().form());
        assertThat(ValueText.format(right.value(), right.type())).isEqualTo(constant);
    }

    @Test
    void waysToTruncateGiveTheBucketsOfSampleBy() {
        for (String sql : List.of(
                "date_trunc('day', %s)", "to_date(%s)", "time_bucket('1 day', %s)", "timestamp_floor('d', %s)")) {
            assertThat(buckets(sql)).isEqualTo(Calendars.utc(1, Unit.DAY));
        }
        assertThat(buckets("date_trunc('week', %s)")).isEqualTo(Calendars.utc(1, Unit.WEEK));
        assertThat(buckets("date_trunc('year', %s)")).isEqualTo(Calendars.utc(12, Unit.MONTH));
        assertThat(buckets("time_bucket('5m', %s)")).isEqualTo(Calendars.utc(300, Unit.SECOND));
    }

    @Test
    void callsThatDoTheSameAreEqual() {
        List<Expr> price = List.of(new Variable("price", DataType.DOUBLE));
        assertThat(Functions.call("ceil", price, UTC))
                .isEqualTo(Functions.call("CEILING", price, UTC))
                .isNotEqualTo(Functions.call("floor", price, UTC));
    }

    @Test
    void randomIsNeverFoldedOrShared() {
        Expr random = bind("random() + 1");
        Vector values = Evaluators.compile(random, List.of()).evaluate(new Batch(100, new Vector[0]));
        assertThat(Exprs.isVolatile(random)).isTrue();
        assertThat(IntStream.range(0, 100)
                        .mapToDouble(values::getDouble)
                        .distinct()
                        .count())
                .isGreaterThan(90);
    }

    @Test
    void everyFunctionHasHelpAndASignature() {
        assertThat(Functions.all()).allSatisfy(declared -> {
            assertThat(declared.help()).endsWith(".");
            assertThat(declared.usages()).isNotEmpty();
        });
    }

    private static Buckets buckets(String template) {
        return ((Expr.Bucket) bind(template.replace("%s", "col(now())"))).buckets();
    }

    private static Expr bind(String sql) {
        return new Example(sql, ZoneOffset.UTC).expr();
    }
}
