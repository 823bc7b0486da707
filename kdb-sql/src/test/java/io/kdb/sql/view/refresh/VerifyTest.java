package io.kdb.sql.view.refresh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.sql.exec.Executor;
import io.kdb.sql.exec.QueryContext;
import io.kdb.sql.exec.QueryLimits;
import io.kdb.sql.parse.ParseLimits;
import io.kdb.sql.session.Engine;
import io.kdb.sql.session.EngineOptions;
import io.kdb.sql.time.Timestamps;
import io.kdb.sql.view.ViewDatabase;
import io.kdb.sql.view.region.Region;
import io.kdb.store.StoreOptions;
import io.kdb.store.Transaction;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Table;
import java.nio.file.Path;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VerifyTest {
    private static final String DAYS = "SELECT ts, sym, sum(px) AS total FROM ticks SAMPLE BY 1d";

    @TempDir
    Path root;

    private ViewDatabase database;

    @BeforeEach
    void open() {
        database = new ViewDatabase(root.resolve("db"), false);
        database.run(
                "CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY");
        database.run("""
                INSERT INTO ticks
                SELECT TIMESTAMP '2020-03-01' + n * INTERVAL '1 hour', CASE WHEN n % 2 = 0 THEN 'A' ELSE 'B' END, n / 10.0, 1
                FROM generate_series(0, 95) AS s(n)""");
    }

    @AfterEach
    void close() {
        database.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "AS " + DAYS,
                "AS SELECT ts, sym, sma(sum(px), 2) OVER (PARTITION BY sym ORDER BY ts) AS mean FROM ticks SAMPLE BY 1d",
                "REFRESH AUTO AS " + DAYS + " FILL(PREV)",
                "REFRESH AUTO ON SCHEDULE EVERY 1 DAY AS " + DAYS,
                "REFRESH AUTO AS SELECT ts, sym, cumsum(sum(px)) OVER (PARTITION BY sym ORDER BY ts) AS c FROM ticks SAMPLE BY 1d"
            })
    void listsTheBucketsThatAreDamaged(String definition) {
        database.run("CREATE MATERIALIZED VIEW v " + definition);
        assertThat(verify()).isEmpty();

        damage("2020-03-02", "A", value -> value + 0.001);
        damage("2020-03-03", "B", _ -> null);

        assertThat(verify()).containsExactly("2020-03-02T00:00:00.000Z|A|1|1", "2020-03-03T00:00:00.000Z|B|1|0");
        assertThat(database.notices())
                .singleElement()
                .asString()
                .endsWith("7 row(s) compared, 2 bucket(s) differ, 0 expired bucket(s) skipped");
        database.run("REFRESH MATERIALIZED VIEW v");
        assertThat(verify()).isEmpty();
    }

    @Test
    void allowsForTheLastDigitsOfASum() {
        database.run("CREATE MATERIALIZED VIEW v AS " + DAYS);
        damage("2020-03-02", "A", value -> value + 3 * Math.ulp(value));

        assertThat(verify()).isEmpty();
    }

    @Test
    void skipsExpiredBucketsAndCountsThem() {
        database.run("CREATE MATERIALIZED VIEW v AS " + DAYS);
        database.run("ALTER TABLE ticks DROP PARTITION LIST '2020-03-01', '2020-03-03'");
        damage("2020-03-02", "B", _ -> 0.0);

        assertThat(verify()).containsExactly("2020-03-02T00:00:00.000Z|B|1|1");
        assertThat(database.notices())
                .singleElement()
                .asString()
                .endsWith("4 row(s) compared, 1 bucket(s) differ, 4 expired bucket(s) skipped");
    }

    /** The first is divided by time. The second has no time of its own, so it is divided by a hash. */
    @ParameterizedTest
    @ValueSource(strings = {"ts", "CASE WHEN qty > 0 THEN ts END"})
    void comparesAViewThatIsLargerThanAQueryMayHold(String time) {
        database.run("""
                INSERT INTO ticks SELECT TIMESTAMP '2020-04-01' + n * INTERVAL '1 minute', 'C', n, 1
                FROM generate_series(1, 60000) AS s(n)""");
        database.run("CREATE MATERIALIZED VIEW v REFRESH AUTO AS SELECT " + time + " AS ts, sym, px FROM ticks");
        damage("2020-04-20", "C", _ -> -1.0);
        database.close();
        database = new ViewDatabase(
                root.resolve("db"),
                new EngineOptions(
                        2,
                        new QueryLimits(4 << 20, 1_000, QueryLimits.NO_TIMEOUT),
                        ParseLimits.DEFAULT,
                        ZoneOffset.UTC,
                        InstantSource.system(),
                        false,
                        StoreOptions.defaults()));

        assertThat(verify()).singleElement().asString().endsWith("|C|1|1");
        assertThat(database.notices()).singleElement().asString().contains("60096 row(s) compared");
    }

    @Test
    void refusesAViewThatIsNotMeantToEqualItsQuery() {
        database.run("CREATE MATERIALIZED VIEW v AS " + DAYS);
        database.run("CREATE MATERIALIZED VIEW whole REFRESH MANUAL AS " + DAYS);
        database.run("SYSTEM STOP VIEW v");
        database.run("DELETE FROM ticks WHERE sym = 'A'");

        assertThatThrownBy(this::verify).hasMessageContaining("first run REFRESH MATERIALIZED VIEW v INCREMENTAL");
        assertThatThrownBy(() -> database.rows("VERIFY MATERIALIZED VIEW whole"))
                .hasMessageContaining("does not follow its sources");
        assertThatThrownBy(() -> database.rows("VERIFY MATERIALIZED VIEW ticks"))
                .hasMessageContaining("is a table");
        database.run("REFRESH MATERIALIZED VIEW v INCREMENTAL");
        assertThat(verify()).isEmpty();
    }

    private List<String> verify() {
        return database.rows("VERIFY MATERIALIZED VIEW v");
    }

    /** Changes the third column of the view's row for a time and a symbol, behind its back. Null deletes the row. */
    private void damage(String time, String symbol, UnaryOperator<Double> change) {
        Engine engine = database.engine();
        try (Transaction transaction = engine.store().begin();
                Executor executor = new Executor(1, Executor.heapShare());
                QueryContext context = executor.newQuery(QueryLimits.defaults())) {
            Table view = transaction.snapshot().table("v");
            ViewWriter writer = new ViewWriter(transaction, view, List.of(), false);
            BatchBuilder all = new BatchBuilder(writer.storedTypes());
            all.appendAll(executor.run(Region.EVERYTHING.rowsOf(view, TableSchema.NO_COLUMN), context));
            Batch rows = all.build();
            long nanos = Timestamps.parse(time, ZoneOffset.UTC);
            int row = IntStream.range(0, rows.size())
                    .filter(each -> rows.column(0).getLong(each) == nanos
                            && symbol.equals(rows.column(1).get(each)))
                    .findFirst()
                    .orElseThrow();
            writer.delete(rows.slice(row, 1, VectorBuffer.forColumns(rows.columns().length)));
            if (change.apply(rows.column(2).getDouble(row)) instanceof Double value) {
                BatchBuilder changed = new BatchBuilder(view.schema().types());
                changed.appendRow(new Object[] {nanos, symbol, value});
                writer.add(changed.build().cursor());
            }
            transaction.commit();
        }
    }
}
