package io.kdb.sql.view.expiry;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.sql.session.Reply;
import io.kdb.sql.view.ViewDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How much a view with REFRESH AUTO keeps of dropped partitions, and when it lets go. */
class AutoRetentionTest {
    private static final String FIRST_DAYS = "ALTER TABLE ticks DROP PARTITION WHERE ts < '2020-03-04'";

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
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT ts, sym, last(px) AS px FROM ticks SAMPLE BY 1d FILL(PREV) | 6
            SELECT sym, avg(qty) AS mean FROM ticks GROUP BY sym | 6
            SELECT ts, sym, cumsum(sum(qty)) OVER (PARTITION BY sym ORDER BY ts) AS total FROM ticks SAMPLE BY 1d | 6
            SELECT * FROM ticks LATEST ON ts PARTITION BY sym | 2
            SELECT ts, px FROM ticks WHERE sym = 'A' | 36
            """)
    void keepsNoMoreThanItNeeds(String query, long rows) {
        database.run("CREATE MATERIALIZED VIEW v REFRESH AUTO AS " + query);
        List<String> before = database.rows("SELECT * FROM v");

        database.run("ALTER TABLE ticks DROP PARTITION LIST '2020-03-02'");
        database.run(FIRST_DAYS);
        database.run("REFRESH MATERIALIZED VIEW v");

        assertThat(database.rows("SELECT * FROM v")).containsExactlyInAnyOrderElementsOf(before);
        assertThat(database.status("v").retainedStates()).isEqualTo(rows);
    }

    @Test
    void itsOwnTtlTakesWhatNoLaterRowNeeds() {
        database.run("CREATE MATERIALIZED VIEW v REFRESH AUTO AS SELECT ts, px FROM ticks");
        database.run(FIRST_DAYS);

        database.run("ALTER MATERIALIZED VIEW v SET TTL 1 DAY");

        assertThat(database.rows("SELECT count(*) FROM v")).containsExactly("48");
        assertThat(database.status("v").retainedStates()).isEqualTo(24);
    }

    @Test
    void fullForgets() {
        String query = "SELECT sym, sum(qty) AS n FROM ticks GROUP BY sym";
        database.run("CREATE MATERIALIZED VIEW v REFRESH AUTO AS " + query);
        database.run(FIRST_DAYS);

        Reply reply = database.engine().newSession().execute("REFRESH MATERIALIZED VIEW v FULL", List.of());

        assertThat(reply.notices()).singleElement().asString().startsWith("FULL forgets");
        database.assertEqualsQuery("v", query);
        assertThat(database.status("v").retainedStates()).isZero();
    }

    @Test
    void aChainOutlivesTheRowsOfItsFirstViewAndAReloadedDimension() throws IOException {
        database.run("CREATE TABLE sectors (sym SYMBOL, sector SYMBOL)");
        database.run("INSERT INTO sectors VALUES ('A', 'x'), ('B', 'x')");
        database.run(
                "CREATE MATERIALIZED VIEW bars PARTITION BY DAY AS SELECT ts, sym, sum(qty) AS n FROM ticks SAMPLE BY 6h");
        database.run(
                "CREATE MATERIALIZED VIEW v REFRESH AUTO AS SELECT sector, sum(n) AS n FROM bars JOIN sectors USING (sym) GROUP BY 1");
        database.run(FIRST_DAYS);
        database.run("ALTER MATERIALIZED VIEW bars SET TTL 1 DAY");

        database.run("TRUNCATE TABLE sectors");
        database.run("INSERT INTO sectors VALUES ('A', 'x'), ('B', 'y')");
        database.crash(root.resolve("crashed"));

        assertThat(database.rows("SELECT sum(n) FROM bars")).containsExactly("48");
        assertThat(database.rows("SELECT * FROM v ORDER BY sector")).containsExactly("x|48", "y|48");
        database.run("TRUNCATE TABLE ticks");
        assertThat(database.rows("SELECT * FROM v")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT ts, sum(n) AS n FROM (SELECT ts, sym, count(*) AS n FROM ticks SAMPLE BY 1h) GROUP BY ts",
                "SELECT ts, sym, px FROM ticks",
                "SELECT * FROM ticks LATEST ON ts PARTITION BY sym"
            })
    void aLateTickReadsLittleOfWhatIsRetained(String query) {
        database.run("CREATE MATERIALIZED VIEW v REFRESH AUTO AS " + query);
        database.run(FIRST_DAYS);
        long before = database.status("v").rowsRead();

        database.run("INSERT INTO ticks VALUES ('2020-03-02T04:00', 'A', 1, 1)");
        database.engine().views().catchUp();

        assertThat(database.status("v").rowsRead() - before).isBetween(1L, 48L);
    }
}
