package io.kdb.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.api.Database;
import io.kdb.api.Settings;
import io.kdb.server.Server;
import io.kdb.server.ServerOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** One visit to the real shell through a pseudo-terminal, made once to a directory and once to a server. */
@Timeout(300)
class ShellTest {
    private static final String CTRL_C = "\003";
    private static final String CTRL_D = "\004";
    private static final String CTRL_R = "\022";
    private static final String UP = "\033OA";
    private static final String LEFT = "\033OD";
    private static final String MORE = "q: stop --";
    private static final String SETUP = """
            CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, price DOUBLE, quantity LONG) TIMESERIES(ts);
            INSERT INTO trades VALUES ('2026-01-02 10:00', 'EUR', 1.0851, 5), ('2026-01-02 10:01', 'EUR', 1.0862, 7);
            CREATE VIEW Big AS SELECT * FROM trades WHERE quantity > 5;
            CREATE MATERIALIZED VIEW candles AS SELECT ts, sym, first(price) AS open, max(price) AS high,
              min(price) AS low, last(price) AS close, sum(quantity) AS volume FROM trades SAMPLE BY 1m;
            """;

    @TempDir
    Path home;

    private PseudoTerminal shell;

    @AfterEach
    void endShell() {
        if (shell != null) {
            shell.close();
        }
    }

    @Test
    void withADirectory() throws Exception {
        shell = new PseudoTerminal(home, 70, 20, "sql", "--db", "db");
        visit();
        leave();
    }

    @Test
    void withAServerThatAsksForAPasswordAndIsRestarted() throws Exception {
        ServerOptions options = new ServerOptions()
                .httpPort(0)
                .pgPort(0)
                .adminPassword("hunter1")
                .clientTimeout(Duration.ofSeconds(20));
        try (Database database = Database.temporary(Settings.defaults())) {
            try (Server server = Server.start(database, options)) {
                options.httpPort(server.httpPort());
                shell = new PseudoTerminal(home, 70, 20, "sql", "--url", server.url(), "--user", "admin");
                shell.await("Password for admin: ");
                shell.type("hunter1\r");
                visit();
                shell.enter("BEGIN; DELETE FROM trades;");
            }
            try (Server _ = Server.start(database, options)) {
                assertThat(shell.enter("COMMIT;")).contains("Error: ", "new session");
                assertThat(shell.enter("SELECT count(*) AS n FROM trades;")).contains("n\n-\n2\n");
                leave();
            }
        }
        assertThat(shell.raw()).doesNotContain("hunter1");
    }

    private void visit() throws Exception {
        shell.awaitPrompt();
        Files.writeString(home.resolve("setup.sql"), SETUP);
        assertThat(shell.enter("\\i set\t")).contains("2 row(s) inserted", "view 'Big' created");
        Path nested = home.resolve("nested.sql");
        Files.writeString(
                nested, "SELECT length('a;\r\n\\x') * 111;\n-- tables\n\\dt\n\\i " + nested + "\nSELECT 7 * 111;");
        assertThat(shell.enter("\\i " + nested))
                .containsSubsequence("666", "trades", "includes itself")
                .doesNotContain("777");
        editing();
        catalog();
        layout();
        interruptions();
    }

    private void editing() throws Exception {
        assertThat(shell.enter("SELECT 40\r+ 2 AS answer;")).contains("answer\n------\n    42\n(1 row)\nTime: ");
        assertThat(shell.raw()).contains("\033[36m");
        assertThat(shell.enter("SELECT 1 +\r0" + UP + "\005 70 +\033OB\005;")).contains("71\n");
        assertThat(shell.enter(CTRL_R + "answ")).contains("    42\n");
        assertThat(shell.enter("sele\tsum(t.quant) FROM trad\tt;" + LEFT.repeat(16) + "\t"))
                .contains(" 12\n");
        assertThat(shell.enter("SELECT '漢字', nope FROM trades;"))
                .contains("  SELECT '漢字', nope FROM trades\n" + " ".repeat(17) + "^\n");
        shell.enter("CREATE USER ann WITH PASSWORD 'hunter2' ROLE admin;");
        assertThat(shell.enter(UP)).contains("nope");
    }

    private void catalog() throws Exception {
        assertThat(shell.enter("\\dt")).contains("trades |       4\n(1 row)");
        assertThat(shell.enter("\\dv b*")).contains("Big  | valid");
        assertThat(shell.enter("\\dm")).contains("candles | trades");
        assertThat(shell.enter("\\d big")).contains("CREATE VIEW Big", "sym      | SYMBOL");
        assertThat(shell.enter("\\d candles")).contains("CREATE MATERIALIZED VIEW", "volume | LONG");
        assertThat(shell.enter("\\help sample by")).contains("FILL(");
        assertThat(shell.enter("\\help vwap")).contains("vwap(price, quantity)");
        assertThat(shell.enter("\\chart candles eur")).contains("(no candles)");
        assertThat(shell.enter("\\chart candles EUR")).contains("◂ 1.0862", "█ │ volume");
        assertThat(shell.enter("\\chart trades")).contains("a chart needs");
        shell.enter("BEGIN;");
        assertThat(shell.enter("\\d nope")).contains("kdb*>", "no table or view 'nope'");
        assertThat(shell.enter("DELETE FROM trades \\dt")).contains("was not run");
        assertThat(shell.enter("SELECT count(*) AS n FROM trades; COMMIT;")).contains("n\n-\n2\n", "committed");
    }

    private void layout() throws Exception {
        assertThat(shell.enter("SELECT 1 AS n, repeat('漢', 40) || chr(27) || '[5m' AS t;"))
                .contains("1 | " + "漢".repeat(33) + "\n  | " + "漢".repeat(7) + "\\x1b[5m\n");
        shell.enter("\\x");
        assertThat(shell.enter("SELECT 1 AS a, 2 AS bb;")).contains("-[ row 1 ]-\na  | 1\nbb | 2\n");
        shell.enter("\\x");
        shell.type("SELECT * FROM generate_series(1, 100000000000);\r");
        assertThat(shell.await(MORE)).contains(" 17\n").doesNotContain(" 18\n");
        shell.type(" ");
        assertThat(shell.await(MORE)).contains(" 18\n", " 36\n").doesNotContain(" 37\n");
        shell.type("q");
        assertThat(shell.awaitPrompt()).contains("(the rest is not shown)");
    }

    private void interruptions() throws Exception {
        shell.type("SET TIME ZONE 'Asia/Tokyo'; SELECT sum(sin(a * b)) FROM generate_series(1, 1000000000) x(a),"
                + " generate_series(1, 100000) y(b); DROP VIEW big;\r");
        shell.await("Time: ");
        shell.type(CTRL_C);
        shell.awaitPrompt();
        assertThat(shell.enter("SHOW TIME ZONE; SELECT count(*) AS n FROM big;"))
                .contains("Asia/Tokyo", "n\n-\n1\n");
        shell.type("\\watch 0.05\r");
        shell.await("(1 row)");
        assertThat(shell.await("(1 row)")).contains("every 0.05 s", "n\n-\n1\n");
        shell.type(CTRL_C);
        shell.awaitPrompt();
    }

    private void leave() throws Exception {
        shell.type(CTRL_D);
        assertThat(shell.exitStatus()).isZero();
        Path history = home.resolve(".kdb_history");
        assertThat(history).content().contains("AS answer").doesNotContain("hunter");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(history)))
                .isEqualTo("rw-------");
    }
}
