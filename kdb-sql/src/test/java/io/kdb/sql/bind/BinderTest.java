package io.kdb.sql.bind;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.eval.Evaluators;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.parse.Parser;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.store.Store;
import io.kdb.store.StoreOptions;
import io.kdb.store.Transaction;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.Partitioning;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BinderTest {
    /** Pairs of lines: a query, then the steps of its plan from the top, without projections. */
    private static final String STEPS = """
            SELECT px FROM t WHERE px > 1
            Sort(ts $arrival) Filter Scan
            SELECT id FROM plain
            Sort($arrival) Scan
            SELECT px FROM t ORDER BY px DESC, ts LIMIT 3
            Limit Sort(px ts $arrival) Scan
            SELECT sum(px) FROM (SELECT px FROM t ORDER BY qty)
            Aggregate Boundary Scan
            SELECT sym, last(px) FROM (SELECT sym, px FROM t) GROUP BY sym
            Aggregate Boundary Scan
            SELECT first(px) FROM (SELECT px FROM t ORDER BY qty)
            Aggregate Numbering Sort(qty ts $arrival) Boundary Scan
            SELECT sym, ts, first(px) FROM t SAMPLE BY 1m
            Sort(ts sym) Aggregate Scan
            SELECT first(c) FROM (SELECT ts, last(px) c FROM t SAMPLE BY 1m) SAMPLE BY 1h
            Sort(ts) Aggregate Boundary Aggregate Scan
            SELECT sym, date_trunc('day', ts) AS day, sum(qty) qty FROM t GROUP BY 1, day HAVING qty > 1
            Sort(day sym) Filter Aggregate Scan
            SELECT px FROM t WHERE qty > 1 LATEST ON ts PARTITION BY sym
            Sort(ts $arrival) Latest Filter Scan
            SELECT DISTINCT sym FROM t
            Aggregate Scan
            SELECT (qty + 1) * 2 FROM t GROUP BY qty + 1
            Aggregate Scan
            """;

    /** Pairs of lines: a query, then its error. */
    private static final String ERRORS = """
            SELECT clsoe FROM t x
            line 1, column 8: unknown column 'clsoe' (table 't' has: ts sym px qty)
            SELECT 1 FROM nowhere
            line 1, column 15: table or view 'nowhere' does not exist
            SELECT t.px FROM t x
            line 1, column 8: unknown table or alias 't' (FROM has: x)
            SELECT a FROM (SELECT 1 a, 2 a)
            line 1, column 8: column 'a' is ambiguous: more than one column has that name
            SELECT sum(qty) + px FROM t
            line 1, column 19: column 'px' must be in GROUP BY or inside an aggregate, such as last(px)
            SELECT * FROM t GROUP BY ts
            line 1, column 8: column 'sym' must be in GROUP BY or inside an aggregate, such as last(sym)
            SELECT 1 FROM t WHERE sum(qty) > 1
            line 1, column 23: the aggregate sum() is not allowed in WHERE; put the condition in HAVING
            SELECT max(sum(qty)) FROM t
            line 1, column 12: the aggregate sum() is not allowed in another aggregate
            SELECT count(*) n FROM t GROUP BY n
            line 1, column 8: the aggregate count() is not allowed in GROUP BY
            SELECT px FROM t ORDER BY 2
            line 1, column 27: ORDER BY position 2 is not in the select list, which has 1 column(s)
            SELECT DISTINCT px FROM t ORDER BY qty
            line 1, column 36: with SELECT DISTINCT, what is in ORDER BY must be in the select list
            SELECT px FROM t WHERE qty
            line 1, column 24: WHERE needs a condition, but this is LONG
            SELECT px FROM t LIMIT -1
            line 1, column 24: LIMIT cannot be negative; for the last rows use ORDER BY ... DESC
            SELECT count(*) FROM plain SAMPLE BY 1d
            line 1, column 28: SAMPLE BY needs a TIMESTAMP column, and FROM gives none
            SELECT px FROM t LATEST ON px PARTITION BY sym
            line 1, column 28: LATEST ON needs a TIMESTAMP column, but 'px' is DOUBLE
            SELECT $2
            line 1, column 8: parameter $2 has no value (1 given)
            """;

    private static Store store;
    private static Snapshot snapshot;
    private static Binder binder;

    @BeforeAll
    static void createTables(@TempDir Path directory) {
        store = Store.open(directory, StoreOptions.defaults());
        try (Transaction transaction = store.begin()) {
            List<ColumnSchema> ticks = List.of(
                    new ColumnSchema(0, "ts", DataType.TIMESTAMP),
                    new ColumnSchema(1, "sym", DataType.SYMBOL),
                    new ColumnSchema(2, "px", DataType.DOUBLE),
                    new ColumnSchema(3, "qty", DataType.LONG));
            transaction.createTable(new TableSchema("t", ticks, 0, 1, Partitioning.DAY, Map.of()));
            transaction.createTable(new TableSchema(
                    "plain",
                    List.of(new ColumnSchema(0, "id", DataType.INT)),
                    TableSchema.NO_COLUMN,
                    TableSchema.NO_COLUMN,
                    Partitioning.NONE,
                    Map.of()));
            transaction.commit();
        }
        snapshot = store.snapshot();
        Catalog catalog = new Catalog() {
            @Override
            public Table table(String name) {
                return snapshot.table(name);
            }

            @Override
            public Plan tableFunction(String name, List<Literal> arguments) {
                return null;
            }
        };
        binder = new Binder(new BindContext(
                catalog, new FunctionContext(ZoneOffset.UTC, 0), List.of(new Literal(7L, DataType.LONG))));
    }

    @AfterAll
    static void close() {
        snapshot.close();
        store.close();
    }

    @Test
    void rowsAreSortedOnlyWhereTheOrderShows() {
        List<String> lines = STEPS.lines().toList();
        for (int i = 0; i < lines.size(); i += 2) {
            assertEquals(lines.get(i + 1), steps(bind(lines.get(i)).plan()).strip(), lines.get(i));
        }
    }

    @Test
    void errorsNameTheirPlaceAndCause() {
        List<String> lines = ERRORS.lines().toList();
        for (int i = 0; i < lines.size(); i += 2) {
            String sql = lines.get(i);
            assertEquals(
                    lines.get(i + 1),
                    assertThrows(SqlException.class, () -> bind(sql), sql).getMessage());
        }
    }

    @Test
    void columnsKeepTheirSpellingAndAreDistinctVariables() {
        BoundQuery query = bind("SELECT PX, t.*, qty+1, px AS P FROM t ORDER BY px, -qty");
        assertEquals(List.of("px", "ts", "sym", "px", "qty", "qty + 1", "P"), query.names());
        assertEquals(7, Set.copyOf(query.plan().outputs()).size());
    }

    @Test
    void numbersLoseNoDigit() {
        assertEquals(new Literal(1L, DataType.INT), constant("1"));
        assertEquals(new Literal(Long.MIN_VALUE, DataType.LONG), constant("-9223372036854775808"));
        assertEquals(new Literal(0.30000000000000004, DataType.DOUBLE), constant("0.30000000000000004"));
        assertEquals(
                new Literal(new BigDecimal("9223372036854775808"), DataType.decimal(19, 0)),
                constant("9223372036854775808"));
        assertEquals(
                DataType.decimal(21, 20), constant("1.00000000000000000001").type());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "NULL IS NOT DISTINCT FROM NULL",
                "1 IS DISTINCT FROM NULL",
                "NULL IS NOT TRUE",
                "NULL IS NOT FALSE",
                "$1 BETWEEN 7 AND 8",
                "9 NOT BETWEEN NULL AND 8",
                "(1 NOT IN (2, NULL)) IS NULL",
                "(1, 2) IN ((0, 2), (1, 2))",
                "(1, 9) < (2, NULL)",
                "(1, 2) <= (1, 2)",
                "((NULL, 1) < (1, 2)) IS NULL",
                "(1, NULL) <> (2, 2)",
                "CASE 2 WHEN 1 THEN FALSE WHEN 2 THEN TRUE END",
                "'a%' LIKE 'a!%' ESCAPE '!'",
                "'A' ILIKE 'a'",
                "TIMESTAMP '2026-09-30T23:59:59Z' IN '2026-09'",
                "extract(year FROM TIMESTAMP '2026-09-01') = 2026",
                "position('b' IN 'ab') = 2"
            })
    void conditionsHold(String sql) {
        assertEquals(Literal.TRUE, constant(sql));
    }

    @Test
    void theDeepestNestingBinds() {
        assertEquals(
                List.of("a"),
                bind("SELECT " + "abs(".repeat(499) + "px" + ")".repeat(499) + " a FROM t GROUP BY px")
                        .names());
        assertEquals(
                List.of("px"),
                bind("SELECT px FROM (".repeat(499) + "SELECT px FROM t" + ")".repeat(499))
                        .names());
    }

    private static Literal constant(String sql) {
        return Evaluators.constant(binder.constant(Parser.expression(sql)));
    }

    private static BoundQuery bind(String sql) {
        return binder.bind(Parser.query(sql));
    }

    private static String steps(Plan plan) {
        String step = switch (plan) {
            case Plan.Project _ -> "";
            case Plan.Sort sort ->
                sort.keys().stream().map(key -> key.variable().name()).collect(Collectors.joining(" ", "Sort(", ") "));
            default -> plan.getClass().getSimpleName() + " ";
        };
        return step + Plans.inputs(plan).stream().map(BinderTest::steps).collect(Collectors.joining());
    }
}
