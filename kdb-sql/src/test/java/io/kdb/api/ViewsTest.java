package io.kdb.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.time.ZoneId;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What views do with settings, with a second session, and with writes that are not statements. */
class ViewsTest {
    private Database database;
    private Session session;

    @BeforeEach
    void open() {
        database = Database.temporary(Settings.defaults()
                .withMaxResultMemory(32 << 20)
                .withMaxGroups(100)
                .withTimeZone(ZoneId.of("Asia/Kathmandu")));
        session = database.session();
        session.execute("CREATE TABLE t (ts TIMESTAMP, qty LONG) TIMESERIES(ts)");
        session.execute("CREATE VIEW plain AS SELECT * FROM t");
        session.execute("CREATE CACHED VIEW live AS SELECT coalesce(sum(qty), 0) AS qty FROM plain REFRESH ON COMMIT");
        session.execute("CREATE MATERIALIZED VIEW days AS (SELECT ts, sum(qty) AS qty FROM t SAMPLE BY 1d)");
    }

    @AfterEach
    void close() {
        database.close();
    }

    @Test
    void viewsFollowAppendersAndImports() {
        try (Appender appender = session.appender("t")) {
            appender.setTimestamp(0, 0);
            appender.setLong(1, 1);
            appender.endRow();
            assertThat(number(session, "SELECT qty FROM live")).isZero();
            appender.commit();
        }
        assertThat(number(session, "SELECT qty FROM live")).isOne();
        assertThat(number(session, "SELECT sum(qty) FROM days")).isOne();
        importInto("t");
        assertThat(number(session, "SELECT qty FROM live")).isEqualTo(3);
        assertThat(number(session, "SELECT sum(qty) FROM days")).isEqualTo(3);
    }

    @Test
    void noViewTakesAnAppenderOrAnImport() {
        assertThatThrownBy(() -> session.appender("days")).hasMessageStartingWith("'days' is a materialized view");
        assertThatThrownBy(() -> importInto("days")).hasMessageContaining("'days' is a materialized view");
        assertThatThrownBy(() -> session.appender("plain")).hasMessage("table 'plain' does not exist");
        assertThatThrownBy(() -> importInto("live")).hasMessageContaining("a view named 'live' already exists");
    }

    @Test
    void aTransactionKeepsItsOwnStateOfACachedViewFromOthers() {
        try (Session other = database.session()) {
            session.execute("BEGIN");
            session.execute("INSERT INTO t VALUES ('2026-09-14', 1)");
            other.execute("INSERT INTO t VALUES ('2026-09-14', 2)");
            assertThat(number(session, "SELECT qty FROM live")).isZero();
            assertThat(number(other, "SELECT qty FROM live")).isEqualTo(2);
            assertThat(number(session, "SELECT qty FROM live")).isZero();
            assertThat(number(session, "SELECT count(*) FROM days")).isZero();
            session.execute("COMMIT");
            assertThat(number(other, "SELECT qty FROM live")).isEqualTo(3);
        }
    }

    @Test
    void aLimitStopsTheReadOfAPlainViewAndNotItsCreation() {
        session.execute("INSERT INTO t SELECT '2026-09-14', n FROM generate_series(1, 101) g(n)");
        session.execute("CREATE VIEW each_qty AS SELECT qty, count(*) AS n FROM t GROUP BY qty");
        assertThatThrownBy(() -> number(session, "SELECT max(n) FROM each_qty")).hasMessageContaining("max_groups");
    }

    @Test
    void keptRowsCountAgainstTheMemoryLimit() {
        session.execute(
                "CREATE CACHED VIEW wide AS SELECT n FROM t, generate_series(1, 10000000) g(n) REFRESH ON COMMIT");
        session.execute("INSERT INTO t VALUES ('2026-09-14', 1)");
        assertThatThrownBy(() -> number(session, "SELECT count(*) FROM wide"))
                .hasMessageContainingAll("view 'wide'", "max_result_memory");
        session.execute("DELETE FROM t");
        assertThat(number(session, "SELECT count(*) FROM wide")).isZero();
    }

    @Test
    void aMaterializedDayIsAUtcDayInAnyZone() {
        session.execute("INSERT INTO t VALUES ('2026-09-14T10:00Z', 1), ('2026-09-14T20:00Z', 2)");
        assertThat(number(session, "SELECT count(*) FROM (SELECT ts, sum(qty) FROM t SAMPLE BY 1d)"))
                .isEqualTo(2);
        assertThat(number(session, "SELECT qty FROM days WHERE ts = '2026-09-14T00:00Z'"))
                .isEqualTo(3);
    }

    @Test
    void aViewTakesNoParameter() {
        assertThatThrownBy(() -> session.execute("CREATE VIEW big AS SELECT * FROM t WHERE qty > $1", 5))
                .hasMessageContaining("cannot have bind parameters");
    }

    private void importInto(String table) {
        byte[] csv = "ts,qty\n2026-09-14T10:00:00Z,2\n".getBytes(UTF_8);
        session.importFile(new ByteArrayInputStream(csv), "ticks.csv", ImportOptions.into(table));
    }

    private static long number(Session reader, String sql) {
        try (Result result = reader.execute(sql)) {
            assertThat(result.next()).isTrue();
            return result.getLong(0);
        }
    }
}
