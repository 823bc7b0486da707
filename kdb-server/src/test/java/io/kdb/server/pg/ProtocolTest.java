package io.kdb.server.pg;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.server.TestServer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The order and content of replies, where a driver would hide them. */
class ProtocolTest {
    private final TestServer server = new TestServer();
    private RawClient client;

    @BeforeEach
    void connect() throws IOException {
        server.sql("CREATE TABLE t (id INT PRIMARY KEY, name VARCHAR)");
        client = RawClient.loggedIn(server);
    }

    @AfterEach
    void close() throws IOException {
        try (server) {
            client.close();
        }
    }

    @Test
    void verifyGivesItsRowsEvenToAReadOnlySession() throws IOException {
        server.sql(
                "CREATE TABLE ticks (ts TIMESTAMP) TIMESERIES(ts)",
                "CREATE MATERIALIZED VIEW v AS SELECT ts, count(*) AS n FROM ticks SAMPLE BY 1d");
        client.query("SET default_transaction_read_only = on");
        assertThat(client.query("VERIFY MATERIALIZED VIEW v"))
                .endsWith(
                        "T bucket:1184|key:25|missing_rows:20|unexpected_rows:20", "C VERIFY MATERIALIZED VIEW", "Z I");
    }

    @Test
    void aTransactionThatOnlyReadsSeesNewRows() throws IOException {
        assertThat(client.query("BEGIN; SELECT count(*) FROM t")).contains("D 0");
        server.sql("INSERT INTO t VALUES (1, 'a')");
        assertThat(client.query("SELECT count(*) FROM t")).contains("D 1", "Z T");
    }

    @Test
    void namedStatementsAndPortalsAreBounded() throws IOException {
        for (int i = 0; i < 10_000; i++) {
            client.parse("s" + i, "");
        }
        assertThat(client.sync()).hasSize(10_001);
        assertThat(client.parse("more", "").sync().getFirst()).contains("54000", "10000 named statements");
        assertThat(client.send('C', 'S', "s0").parse("more", "").sync()).containsExactly("3", "1", "Z I");
        for (int i = 0; i <= 1_000; i++) {
            client.bind("p" + i, "more");
        }
        assertThat(client.sync().get(1_000)).contains("54000", "1000 named portals");
    }

    @Test
    void theFirstUserShutsOutAConnectionWithoutAPassword() throws IOException {
        server.sql("CREATE USER root WITH PASSWORD 'first' ROLE admin");
        assertThat(client.query("SELECT * FROM t").getFirst()).contains("28000");
    }

    @Test
    void answersEachStatementOfASimpleQuery() throws IOException {
        assertThat(client.query("INSERT INTO t VALUES (1, 'a;b'), (2, NULL); SELECT * FROM t; DELETE FROM t;"))
                .containsExactly(
                        "C INSERT 0 2", "T id:23|name:25", "D 1|a;b", "D 2|null", "C SELECT 2", "C DELETE 2", "Z I");
    }

    @Test
    void describesAndReadsADeclaredCursor() throws IOException {
        assertThat(client.query("BEGIN; DECLARE c CURSOR FOR SELECT generate_series(1, 4) AS n"))
                .containsExactly("C BEGIN", "C DECLARE CURSOR", "Z T");
        assertThat(client.send('D', 'P', "c").sync()).containsExactly("T n:23", "Z T");
        assertThat(client.query("MOVE 2 c; FETCH 5 c; CLOSE c"))
                .containsExactly("C MOVE 2", "T n:23", "D 3", "D 4", "C FETCH 2", "C CLOSE CURSOR", "Z T");
    }

    @Test
    void infersTheParametersOfArraysAndSeries() throws IOException {
        client.parse("", "SELECT n FROM t, generate_series(id, $1) n WHERE id = ANY ($2)");
        assertThat(client.send('D', 'S', "").sync()).containsExactly("1", "t 23|1007", "T n:23", "Z I");
    }

    @Test
    void answersAnEmptyQuery() throws IOException {
        assertThat(client.query(" ; -- nothing")).containsExactly("I", "Z I");
        assertThat(client.run("").send('D', 'S', "").sync()).containsExactly("1", "2", "I", "t", "n", "Z I");
    }

    @Test
    void aSimpleQueryIsOneTransaction() throws IOException {
        assertThat(client.query("INSERT INTO t VALUES (1, 'a'); INSERT INTO t VALUES (1, 'b'); SELECT 1"))
                .hasSize(3)
                .anyMatch(reply -> reply.startsWith("E ERROR 23505"))
                .endsWith("Z I");
        assertThat(server.rows("SELECT * FROM t")).isEmpty();
    }

    @Test
    void aCommitInASimpleQueryKeepsWhatCameBefore() throws IOException {
        client.query("BEGIN; INSERT INTO t VALUES (1, 'a'); COMMIT; INSERT INTO t VALUES (2, 'b'); SELECT nothing");
        assertThat(server.rows("SELECT id FROM t")).containsExactly("1");
    }

    @Test
    void aScriptMayDefineViews() throws IOException {
        assertThat(client.query("INSERT INTO t VALUES (1, 'a'); CREATE VIEW v AS SELECT id FROM t; SELECT * FROM v"))
                .anyMatch(reply -> reply.startsWith("N NOTICE 00000: the statements before this one were committed"))
                .endsWith("C CREATE VIEW", "T id:23", "D 1", "C SELECT 1", "Z I");
    }

    @Test
    void aPositionCountsCharactersFromTheStartOfTheText() throws IOException {
        String before = "/* nothing */ SELECT '😀';\r\n SELECT id,\r\n '😀', ";
        assertThat(client.query(before + "nothing FROM t"))
                .anyMatch(reply -> reply.startsWith(
                        "E ERROR 42703 at " + (before.codePoints().count() + 1) + ": unknown"));
        assertThat(client.query("SELECT 1; SELEC 2").getFirst()).startsWith("E ERROR 42601 at 11:");
    }

    @Test
    void reportsTheStateOfATransaction() throws IOException {
        assertThat(client.query("BEGIN")).containsExactly("C BEGIN", "Z T");
        assertThat(client.query("SELEC")).endsWith("Z E");
        assertThat(client.run("SELECT 1").sync()).anyMatch(reply -> reply.startsWith("E ERROR 25P02"));
        assertThat(client.query("COMMIT")).endsWith("C ROLLBACK", "Z I");
    }

    @Test
    void sendsNoticesAndChangedSettings() throws IOException {
        assertThat(client.query("COMMIT")).anyMatch(reply -> reply.startsWith("N NOTICE"));
        assertThat(client.query("SET TIME ZONE 'Asia/Kathmandu'"))
                .containsExactly("C SET", "S TimeZone=Asia/Kathmandu", "Z I");
    }

    @Test
    void describesAStatementWithoutRunningIt() throws IOException {
        assertThat(client.parse("s", "SELECT name FROM t WHERE id = $1 LIMIT $2")
                        .send('D', 'S', "s")
                        .sync())
                .containsExactly("1", "t 23|20", "T name:25", "Z I");
        assertThat(client.parse("", "INSERT INTO t VALUES ($1, $2)")
                        .send('D', 'S', "")
                        .sync())
                .containsExactly("1", "t 23|25", "n", "Z I");
        assertThat(server.rows("SELECT * FROM t")).isEmpty();
    }

    @Test
    void portalsTakeTurnsAndEndWithTheirTransaction() throws IOException {
        client.query("BEGIN");
        client.parse("s", "SELECT * FROM generate_series(1, 3)")
                .bind("a", "s")
                .bind("b", "s")
                .sync();
        assertThat(client.send('E', "a", 2).send('E', "b", 1).sync())
                .containsExactly("D 1", "D 2", "s", "D 1", "s", "Z T");
        assertThat(client.send('E', "a", 2).send('E', "a", 2).sync())
                .containsExactly("D 3", "C SELECT 1", "C SELECT 0", "Z T");
        client.query("COMMIT; BEGIN");
        assertThat(client.send('E', "b", 1).sync().getFirst()).startsWith("E ERROR 34000");
    }

    @Test
    void aPortalGivesNoRowsInAFailedTransaction() throws IOException {
        client.query("BEGIN");
        client.parse("", "SELECT * FROM generate_series(1, 3)")
                .bind("a", "")
                .send('E', "a", 1)
                .sync();
        client.query("SELECT nothing");
        assertThat(client.send('E', "a", 1).sync().getFirst()).startsWith("E ERROR 25P02");
    }

    @Test
    void aPortalThatWritesRunsOnce() throws IOException {
        assertThat(client.run("INSERT INTO t VALUES (1, 'a')").send('E', "", 0).sync())
                .anyMatch(reply -> reply.startsWith("E ERROR 55000"));
    }

    @Test
    void whatComesBeforeASyncIsOneTransaction() throws IOException {
        client.run("INSERT INTO t VALUES ($1, 'a')", "1").send('H');
        assertThat(List.of(client.reply(), client.reply(), client.reply())).endsWith("C INSERT 0 1");
        assertThat(server.rows("SELECT id FROM t")).isEmpty();
        assertThat(client.run("INSERT INTO t VALUES ($1, 'b')", "2").sync()).endsWith("Z I");
        assertThat(server.rows("SELECT id FROM t")).containsExactly("1", "2");
    }

    @Test
    void aCommitThatFailsAtTheSyncIsReported() throws IOException {
        client.run("INSERT INTO t VALUES (1, 'a')").send('H');
        assertThat(List.of(client.reply(), client.reply(), client.reply())).endsWith("C INSERT 0 1");
        server.sql("INSERT INTO t VALUES (1, 'b')");
        assertThat(client.sync())
                .hasSize(2)
                .anyMatch(reply -> reply.startsWith("E ERROR"))
                .endsWith("Z I");
        assertThat(server.rows("SELECT name FROM t")).containsExactly("b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"DEALLOCATE s", "DEALLOCATE ALL", "DISCARD ALL"})
    void sqlDropsNamedStatements(String drop) throws IOException {
        client.parse("s", "SELECT 1").sync();
        assertThat(client.query(drop)).noneMatch(reply -> reply.startsWith("E"));
        assertThat(client.parse("s", "SELECT 2").bind("", "s").send('E', "", 0).sync())
                .contains("D 2");
    }

    @Test
    void aPoolMayCleanAConnection() throws IOException {
        assertThat(client.query("SELECT pg_advisory_unlock_all(); CLOSE ALL; UNLISTEN *; RESET ALL;"))
                .contains("C UNLISTEN")
                .endsWith("C RESET", "Z I");
    }

    @Test
    void aTimeBeyondTheRangeIsABoundButNoValue() throws IOException {
        client.query("CREATE TABLE ticks (time TIMESTAMP); INSERT INTO ticks VALUES ('2026-09-10')");
        byte[] infinity =
                RawClient.bytes((short) 1, (short) 1, (short) 1, Long.BYTES, Integer.MAX_VALUE, -1, (short) 0);
        client.parse("", "SELECT count(*) FROM ticks WHERE time < $1").send('B', "", "", infinity);
        assertThat(client.send('E', "", 0).sync()).contains("D 1");
        assertThat(client.run("SELECT count(*) FROM ticks WHERE time <= $1", "0100-01-01")
                        .sync())
                .contains("D 0");
        assertThat(client.run("INSERT INTO ticks VALUES ($1)", "3000-01-01").sync())
                .anyMatch(reply -> reply.startsWith("E ERROR 22008"));
    }

    @Test
    void copyWorksInTheExtendedProtocolWithRowsCutAnywhere() throws IOException {
        client.run("COPY t FROM STDIN (FORMAT csv)").send('S');
        for (byte each : "1,\"é\r\n\"\"\"\r\n2,\n".getBytes(StandardCharsets.UTF_8)) {
            client.send('d', new byte[] {each});
        }
        assertThat(client.send('c').sync()).containsExactly("1", "2", "G", "C COPY 2", "Z I");
        assertThat(server.rows("SELECT * FROM t")).containsExactly("1|é\r\n\"", "2|null");
    }
}
