package io.kdb.sql.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Views with REFRESH AUTO go on after their table is altered. */
class AlteredSourceTest {
    private static final List<String> QUERIES = List.of(
            "SELECT buyer, sym, sum(qty) AS qty FROM ticks GROUP BY 1, 2",
            "SELECT ts, sym, buyer, qty FROM ticks",
            "SELECT ts, sym, buyer, qty FROM ticks LATEST ON ts PARTITION BY sym, buyer",
            "SELECT ts, sym, buyer, cumsum(qty) OVER (PARTITION BY sym ORDER BY ts) AS total FROM ticks",
            "SELECT ts, sym, buyer, sum(qty) AS qty FROM ticks SAMPLE BY 1h FILL(PREV)",
            "SELECT ts, sym, buyer, sum(qty) AS qty FROM ticks SAMPLE BY 1h");

    private ViewDatabase database;

    @BeforeEach
    void open(@TempDir Path directory) {
        database = new ViewDatabase(directory, false);
        database.run("CREATE TABLE ticks (ts TIMESTAMP, note INT, sym SYMBOL, buyer SYMBOL, qty LONG) TIMESERIES(ts)");
        database.run("""
                INSERT INTO ticks
                SELECT TIMESTAMP '2020-03-01' + n * INTERVAL '1 minute', 0, 's' || n % 2, 'b' || n % 3, n % 5
                FROM generate_series(0, 299) AS s(n)""");
        IntStream.range(0, QUERIES.size())
                .forEach(i -> database.run("CREATE MATERIALIZED VIEW v" + i + " REFRESH AUTO AS " + QUERIES.get(i)));
    }

    @AfterEach
    void close() {
        database.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"SET KEY (buyer)", "SET KEY (qty)", "DROP COLUMN note"})
    void laterChangesReachTheViews(String alteration) {
        database.run("ALTER TABLE ticks " + alteration);
        database.run("INSERT INTO ticks (ts, sym, buyer, qty) VALUES ('2020-03-01T04:59:30', 's0', 'b1', 7)");
        assertAllEqual();
        database.run("DELETE FROM ticks WHERE buyer = 'b2'");
        assertAllEqual();
    }

    @ParameterizedTest
    @ValueSource(strings = {"SET KEY (buyer)", "SET KEY (qty)", "DROP COLUMN note"})
    void pendingChangesReachTheViews(String alteration) {
        database.run("DELETE FROM ticks WHERE sym = 's1'");
        database.run("UPDATE ticks SET qty = 9 WHERE ts = '2020-03-01'");
        database.run("ALTER TABLE ticks " + alteration);
        assertAllEqual();
    }

    @Test
    void aViewOfAllColumnsRefusesANewOne() {
        database.run("ALTER TABLE ticks ADD COLUMN venue SYMBOL");
        database.run("CREATE MATERIALIZED VIEW copy REFRESH AUTO AS SELECT * FROM ticks");
        assertThatThrownBy(() -> database.run("ALTER TABLE ticks ADD COLUMN side SYMBOL"))
                .hasMessageContainingAll("SELECT *", "first drop 'copy'");
        assertAllEqual();
    }

    private void assertAllEqual() {
        for (int i = 0; i < QUERIES.size(); i++) {
            database.assertEqualsQuery("v" + i, QUERIES.get(i));
            assertThat(database.rows("VERIFY MATERIALIZED VIEW v" + i)).isEmpty();
        }
    }
}
