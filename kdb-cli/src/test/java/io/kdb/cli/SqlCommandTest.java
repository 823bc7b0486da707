package io.kdb.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqlCommandTest {
    private static final String SCRIPT = """
            CREATE TABLE t (ts TIMESTAMP, name STRING, px DOUBLE, ok BOOLEAN);
            INSERT INTO t VALUES ('2026-09-10', 'a;"é"', 504.9, true), (NULL, '', 'NaN', NULL);
            SELECT * FROM t -- no semicolon
            """;

    @Test
    void saysThatAnOpenTransactionIsRolledBack() {
        assertThat(Run.of("sql", "-c", "BEGIN"))
                .isEqualTo(new Run(
                        0,
                        "transaction started\n",
                        "Notice: the transaction was still open, and has been rolled back\n"));
    }

    @Test
    void printsATable() {
        assertThat(Run.of("sql", "-c", SCRIPT)).isEqualTo(new Run(0, """
                table 't' created
                2 row(s) inserted
                ts                       | name  |    px | ok
                -------------------------+-------+-------+-----
                2026-09-10T00:00:00.000Z | a;"é" | 504.9 | true
                NULL                     |       |   NaN | NULL
                (2 rows)
                """, ""));
    }

    @Test
    void loadsTheSampleIntoAnEmptyDatabaseOnly(@TempDir Path folder) {
        String[] command = {
            "sql", "--db", folder.toString(), "--sample", "--format", "csv", "-c", "SELECT count(*) AS n FROM trade_log"
        };
        assertThat(Run.of(command)).isEqualTo(new Run(0, "n\n32\n", ""));
        assertThat(Run.of(command))
                .isEqualTo(new Run(0, "n\n32\n", "Notice: the database is not empty, so --sample loaded nothing\n"));
    }

    @Test
    void snapshotReadsAreOnOrOff() {
        assertThat(Run.of("sql", "--snapshot-reads", "on", "-c", "SELECT 1").status())
                .isZero();
        assertThat(Run.of("sql", "--snapshot-reads", "off", "-c", "SELECT 1").status())
                .isZero();
        assertThat(Run.of("sql", "--snapshot-reads", "maybe", "-c", "SELECT 1").status())
                .isEqualTo(2);
    }

    @Test
    void printsCsvWithNothingElseInTheOutput() {
        assertThat(Run.piped(SCRIPT.getBytes(UTF_8), "sql", "--format", "csv"))
                .isEqualTo(new Run(
                        0,
                        "ts,name,px,ok\n2026-09-10T00:00:00.000Z,\"a;\"\"é\"\"\",504.9,true\n,\"\",NaN,\n",
                        "table 't' created\n2 row(s) inserted\n"));
    }

    @Test
    void printsALineOfJsonForEachStatement(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("script.sql"), "\uFEFF" + SCRIPT);
        assertThat(Run.of("sql", "--format", "json", "-f", file.toString()).out())
                .isEqualTo("""
                {"message":"table 't' created"}
                {"message":"2 row(s) inserted"}
                {"columns":[{"name":"ts","type":"TIMESTAMP"},{"name":"name","type":"STRING"},\
                {"name":"px","type":"DOUBLE"},{"name":"ok","type":"BOOLEAN"}],\
                "dataset":[["2026-09-10T00:00:00.000Z","a;\\"é\\"",504.9,true],[null,"","NaN",null]],"count":2}
                """);
    }

    @Test
    void stopsAtAnErrorUnlessToldToKeepGoing() {
        String script = "SELECT 1,\n  nope; SELECT 2 AS two";
        Run stopped = Run.of("sql", "-c", script);
        assertThat(stopped.status()).isEqualTo(1);
        assertThat(stopped.out()).isEmpty();
        assertThat(stopped.err())
                .startsWith("Error: line 2, column 3: unknown column 'nope'")
                .endsWith("\n    nope\n    ^\n");

        Run continued = Run.of("sql", "--keep-going", "--format", "json", "-c", script);
        assertThat(continued.status()).isEqualTo(1);
        assertThat(continued.out().lines())
                .satisfiesExactly(
                        line -> assertThat(line).startsWith("{\"error\":\"line 2, column 3: "),
                        line -> assertThat(line).contains("[[2]]"));
    }

    @Test
    void aQueryThatFailsMidwayStillGivesOneLineOfJson() throws IOException {
        String values =
                IntStream.range(0, 20_000).mapToObj(n -> "('" + n + "')").collect(Collectors.joining(","));
        String script = "CREATE TABLE t (s STRING); INSERT INTO t VALUES " + values + ", ('last');"
                + "SELECT s::LONG FROM t GROUP BY s; SELECT 1";
        List<String> lines = Run.of("sql", "--keep-going", "--format", "json", "-c", script)
                .out()
                .lines()
                .toList();
        assertThat(lines).hasSize(4);
        assertThat(lines.get(2))
                .contains("\"dataset\":[[0],[1],", "]],\"error\":")
                .doesNotContain("\"count\"");
        try (JsonParser json = new JsonFactory().createParser(lines.get(2))) {
            json.nextToken();
            assertThat(json.skipChildren().nextToken()).isNull();
        }
    }

    @Test
    void keepsADatabaseAndAppliesTheEnginesFlags(@TempDir Path db) {
        Run.of(
                "sql",
                "--db",
                db.toString(),
                "--timezone",
                "+05:45",
                "-c",
                "CREATE TABLE t (ts TIMESTAMP); INSERT INTO t VALUES ('2026-09-10'), ('2026-09-11')");
        assertThat(Run.of("sql", "--db", db.toString(), "--format", "csv", "-c", "SELECT min(ts) AS ts FROM t")
                        .out())
                .isEqualTo("ts\n2026-09-09T18:15:00.000Z\n");
        assertThat(Run.of("sql", "--db", db.toString(), "--max-groups", "1", "-c", "SELECT ts FROM t GROUP BY ts")
                        .err())
                .contains("max-groups");
    }

    @Test
    void theLimitsOnAStatementCanBeSet() {
        assertThat(Run.of("sql", "--max-statement-size", "10", "-c", "SELECT 1 + 2 + 3")
                        .err())
                .contains("10 bytes", "--max-statement-size");
        assertThat(Run.of("sql", "--max-nesting", "2", "-c", "SELECT abs(abs(abs(1)))")
                        .err())
                .contains("2 levels", "--max-nesting");
        assertThat(Run.of("sql", "--max-statement-size", "2g", "-c", "SELECT 1").status())
                .isEqualTo(2);
    }

    @Test
    void aViewOutlivesTheLimitsThatItWasCreatedUnder(@TempDir Path db) {
        String create = "CREATE TABLE t (ts TIMESTAMP, n LONG) TIMESERIES(ts); CREATE MATERIALIZED VIEW v AS"
                + " (SELECT ts, sum(n" + " + n".repeat(509) + ") AS n FROM t SAMPLE BY 1d)";
        assertThat(Run.of("sql", "--db", db.toString(), "--max-nesting", "600", "-c", create)
                        .err())
                .isEmpty();
        String use = "INSERT INTO t VALUES ('2026-09-10', 1); SELECT n FROM v";
        assertThat(Run.of("sql", "--db", db.toString(), "--format", "csv", "-c", use)
                        .out())
                .endsWith("n\n510\n");
    }

    @Test
    void inputThatCannotBeReadIsAnError() {
        assertThat(Run.of("sql", "-f", "missing.sql")).isEqualTo(new Run(1, "", "Error: no such file: missing.sql\n"));
        Run latin = Run.piped(new byte[] {'\'', (byte) 0xe9, '\''}, "sql", "--keep-going");
        assertThat(latin.status()).isEqualTo(1);
        assertThat(latin.err()).contains("not valid in its encoding").hasLineCount(1);
    }

    @Test
    void wrongUsageHasItsOwnStatus() {
        for (String line : List.of(
                "squeal",
                "sql --format xml",
                "sql -c a -f b",
                "sql --threads 0",
                "sql --query-timeout 5",
                "sql --max-result-memory 99999999999t",
                "sql --timezone Mars",
                "sql -c \uFFFD")) {
            Run run = Run.of(line.split(" "));
            assertThat(run.status()).as(line).isEqualTo(2);
            assertThat(run.err()).as(line).startsWith("Error: ").doesNotContain("Exception");
        }
        assertThat(Run.of().status()).isEqualTo(2);
        assertThat(Run.of("sql", "--help").out()).contains("--keep-going", "KDB_TIMEZONE");
    }
}
