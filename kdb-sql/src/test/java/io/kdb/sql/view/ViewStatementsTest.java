package io.kdb.sql.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ViewStatementsTest {
    private static final String BARS = "SELECT ts, sym, last(px) AS c, sum(qty) AS v FROM ticks SAMPLE BY 1m";

    @TempDir
    static Path directory;

    private static ViewDatabase database;

    @BeforeAll
    static void open() {
        database = new ViewDatabase(directory, false);
        database.run("CREATE TABLE names (sym SYMBOL, name STRING)");
        database.run(
                "CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG, note STRING) TIMESERIES(ts) PARTITION BY DAY");
    }

    @AfterAll
    static void close() {
        database.close();
    }

    @BeforeEach
    void reset() {
        database.run("DROP MATERIALIZED VIEW IF EXISTS v");
        database.run("DELETE FROM ticks");
        database.run("""
                INSERT INTO ticks VALUES ('2026-09-10T10:00:01Z', 'A', 1, 10, '1'), ('2026-09-10T10:00:02Z', 'B', 2, 20, '2'),
                    ('2026-09-10T20:01:00Z', 'A', 3, 30, 'x')""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT ts, count(*) FROM ticks SAMPLE BY 59m                                  | 2 | DAY
            SELECT ts, count(*) FROM ticks SAMPLE BY 1h                                   | 2 | MONTH
            SELECT ts, count(*) FROM ticks SAMPLE BY 1d                                   | 1 | YEAR
            SELECT ts, count(*) FROM ticks SAMPLE BY 1d ALIGN TO CALENDAR WITH OFFSET '12:00' | 2 | YEAR
            SELECT ts, sym, count(*) FROM ticks GROUP BY ts, sym                          | 3 | DAY
            SELECT to_date(ts) AS day, count(*) FROM ticks GROUP BY day                   | 1 | DAY
            SELECT ts::DATE AS day, count(*) FROM ticks GROUP BY day                      | 1 | DAY
            SELECT date_trunc('hour', ts) AS t FROM ticks GROUP BY t                      | 2 | DAY
            SELECT date_trunc('month', ts) AS t, count(*) FROM ticks GROUP BY t           | 1 | MONTH
            SELECT date_trunc('year', ts) AS t, count(*) FROM ticks WHERE false GROUP BY t | 0 | YEAR
            (SELECT ts, count(*) FROM ticks SAMPLE BY 1m) TIMESTAMP(ts) PARTITION BY YEAR | 2 | YEAR
            """)
    void choosesPartitions(String query, int rows, String partitions) {
        assertThat(database.run("CREATE MATERIALIZED VIEW v AS " + query))
                .isEqualTo("materialized view 'v' created with " + rows + " row(s), PARTITION BY " + partitions);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            SELECT ts, last(px) FROM ticks SAMPLE BY 1m FILL(PREV) ; SAMPLE BY with FILL is not supported (a filled bucket
            SELECT ts, last(px) FROM ticks SAMPLE BY 1m ALIGN TO FIRST OBSERVATION ; SAMPLE BY with ALIGN TO FIRST
            SELECT ts, last(px) FROM ticks SAMPLE BY 1d ALIGN TO CALENDAR TIME ZONE 'Asia/Kathmandu' ; its time buckets are always
            SELECT sym, count(*) FROM ticks GROUP BY sym ; GROUP BY needs a time bucket of 'ts': the column itself, to_date(ts) or
            SELECT ts, px FROM ticks ; GROUP BY needs a time bucket
            SELECT count(*) FROM ticks GROUP BY ts ; the time bucket of 'ts' must also be a column
            SELECT date_trunc('week', ts) AS w, count(*) FROM ticks GROUP BY w ; date_trunc('week', ...) is not supported
            SELECT ts, count(*) FROM ticks WHERE ts < now() SAMPLE BY 1m ; now() is not supported
            SELECT ts, max(sysdate()) FROM ticks SAMPLE BY 1m ; sysdate() is not supported
            SELECT ts, sum(random()) FROM ticks SAMPLE BY 1m ; random() is not supported
            SELECT ts, count(*) FROM ticks JOIN names ON true SAMPLE BY 1m ; a JOIN is not supported
            SELECT ts, count(*) FROM (SELECT * FROM ticks) SAMPLE BY 1m ; a subquery is not supported
            SELECT ts, count(*) FROM ticks WHERE sym IN (SELECT sym FROM names) SAMPLE BY 1m ; a subquery is not supported
            WITH t AS (SELECT 1) SELECT ts, count(*) FROM ticks SAMPLE BY 1m ; WITH is not supported
            SELECT ts FROM ticks UNION ALL SELECT ts FROM ticks ; UNION is not supported
            SELECT * FROM ticks LATEST ON ts PARTITION BY sym ; LATEST ON is not supported
            SELECT DISTINCT ts FROM ticks ; DISTINCT is not supported
            SELECT ts, count(*) FROM ticks SAMPLE BY 1m ORDER BY ts ; ORDER BY is not supported
            SELECT ts, count(*) FROM ticks SAMPLE BY 1m LIMIT 1 ; LIMIT is not supported
            SELECT sym, count(*) FROM names GROUP BY sym ; 'names' is not a time-series table
            SELECT 1 ; the query must read one time-series table
            """)
    void refusesWithTheReason(String query, String reason) {
        assertThatThrownBy(() -> database.run("CREATE MATERIALIZED VIEW v AS " + query))
                .hasMessageStartingWith("materialized view 'v' cannot be refreshed partition by partition: " + reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            v WITH BASE names AS SELECT ts, count(*) FROM ticks SAMPLE BY 1m ; WITH BASE names 'names', but the query reads 'ticks'
            v KEY (px) AS SELECT ts, sym, count(*) FROM ticks SAMPLE BY 1m ; KEY (px) must name a column of 'ticks'
            v AS (SELECT ts, max(ts) AS m FROM ticks SAMPLE BY 1m) TIMESTAMP(m) ; must name the view's time bucket, 'ts'
            v AS SELECT ts, min(px) AS p, max(px) AS P FROM ticks SAMPLE BY 1m ; two columns named 'P'
            v AS SELECT ts, count(*) FROM nowhere SAMPLE BY 1m ; table or view 'nowhere' does not exist
            v AS SELECT ts, sum(note::LONG) FROM ticks SAMPLE BY 1m ; 'x'
            IF NOT EXISTS names AS SELECT ts, count(*) FROM ticks SAMPLE BY 1m ; a table named 'names' already exists
            """)
    void aFailedCreateLeavesNothing(String rest, String message) {
        assertThatThrownBy(() -> database.run("CREATE MATERIALIZED VIEW " + rest))
                .hasMessageContaining(message);
        assertThat(database.rows("SELECT * FROM materialized_views()")).isEmpty();
    }

    @Test
    void namesAreTakenAndFreed() {
        database.run("CREATE MATERIALIZED VIEW v REFRESH IMMEDIATE WITH BASE ticks INCREMENTAL AS " + BARS);
        assertThat(database.run("CREATE MATERIALIZED VIEW IF NOT EXISTS V AS " + BARS))
                .isEqualTo("materialized view 'v' already exists; kept the old definition");
        assertThatThrownBy(() -> database.run("CREATE MATERIALIZED VIEW v AS " + BARS))
                .hasMessageContaining("already exists");
        assertThatThrownBy(() -> database.run("DELETE FROM v")).hasMessageStartingWith("'v' is a materialized view");
        assertThatThrownBy(() -> database.run("DROP TABLE ticks")).hasMessageContaining("'v'");
        assertThatThrownBy(() -> database.run("DROP MATERIALIZED VIEW ticks"))
                .hasMessage("'ticks' is a table, not a materialized view");
        assertThat(database.run("DROP MATERIALIZED VIEW v")).isEqualTo("materialized view 'v' dropped");
        assertThat(database.run("DROP MATERIALIZED VIEW IF EXISTS v"))
                .isEqualTo("materialized view 'v' does not exist");
        assertThatThrownBy(() -> database.run("REFRESH MATERIALIZED VIEW v"))
                .hasMessage("materialized view 'v' does not exist");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            v                  | refreshed: 3 row(s)
            v FULL             | refreshed: 3 row(s)
            CONCURRENTLY v     | refreshed: 3 row(s), 2 written
            v INCREMENTAL      | refreshed incrementally: 2 row(s) changed
            v FOR '2026-09-10T15:00' | refreshed: 3 row(s) from 2026-09-10T00:00:00.000Z to 2026-09-11T00:00:00.000Z, 2 written
            v RANGE FROM '2026-09-10T10:00:30' TO '2026-09-10T10:01' | refreshed: 2 row(s) from 2026-09-10T10:00:00.000Z to 2026-09-10T10:02:00.000Z, 2 written
            """)
    void refreshesByHand(String rest, String message) {
        database.run("CREATE MATERIALIZED VIEW v AS " + BARS);
        database.run("INSERT INTO ticks VALUES ('2026-09-10T10:00:03Z', 'A', 4, 40, '')");
        assertThat(database.run("REFRESH MATERIALIZED VIEW " + rest)).isEqualTo("materialized view 'v' " + message);
        database.assertEqualsQuery("v", BARS);
    }

    @Test
    void ignoresTheSessionsTimeZone() {
        database.run("SET TIME ZONE 'Asia/Kathmandu'");
        database.run("CREATE MATERIALIZED VIEW v AS SELECT ts, count(*) FROM ticks SAMPLE BY 1d");
        database.run("SET TIME ZONE 'UTC'");
        assertThat(database.rows("SELECT * FROM v")).containsExactly("2026-09-10T00:00:00.000Z|3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"note", "px", "qty"})
    void takesAKeyOfAnyType(String key) {
        String query = "SELECT ts::DATE::TIMESTAMP AS day, " + key + ", count(*) FROM ticks GROUP BY 1, 2";
        database.run("CREATE MATERIALIZED VIEW v KEY (" + key + ") AS " + query.replace("::TIMESTAMP", ""));
        for (String values : List.of("1, 10, '1'", "0.0, NULL, NULL", "-0.0, NULL, NULL", "NULL, 10, '1'")) {
            database.run("INSERT INTO ticks VALUES ('2026-09-10T11:00:00Z', 'A', " + values + ")");
            database.assertEqualsQuery("v", query);
        }
    }

    @Test
    void listsHowFarBehindAViewIs() {
        String status = """
                SELECT view_name, base_table_name, view_status, refresh_base_table_txn = base_table_txn, rows, refreshes,
                    pending_ranges, pending_partitions, full_refresh_pending, view_sql FROM materialized_views()""";
        database.run("CREATE MATERIALIZED VIEW v AS " + BARS);
        database.run("INSERT INTO ticks VALUES ('2026-09-11', 'A', 4, 40, ''), ('2026-09-12', 'A', 4, 40, '')");
        assertThat(database.rows(status)).containsExactly("v|ticks|valid|0|3|1|1|2|0|" + BARS);
        assertThat(database.engine().views().doWork()).isEqualTo(1);
        assertThat(database.rows(status)).containsExactly("v|ticks|valid|1|5|2|0|0|0|" + BARS);
    }
}
