package io.kdb.server.clients;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.server.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** psql's backslash commands, which it turns into queries of the catalog. */
class PsqlTest {
    @AutoClose
    private static final TestServer SERVER = Market.serve();

    private final Client psql = Client.psql();

    @Test
    void eachRelationIsInOneList() {
        assertThat(rows("\\dt"))
                .containsExactly(
                        "public|desks|table|kdb_admin",
                        "public|trades|table|kdb_admin",
                        "public|venues|table|kdb_admin");
        assertThat(rows("\\dv")).containsExactly("public|dear|view|kdb_admin");
        assertThat(rows("\\dm"))
                .containsExactly(
                        "public|candles|materialized view|kdb_admin", "public|totals|materialized view|kdb_admin");
        assertThat(rows("\\di")).containsExactly("public|venues_pkey|index|kdb_admin|venues");
        assertThat(rows("\\d+")).hasSize(6);
    }

    @Test
    void theDatabaseAndItsSchemaAreListed() {
        assertThat(rows("\\l")).singleElement().asString().startsWith("kdb|kdb_admin|UTF8|");
        assertThat(rows("\\dn")).containsExactly("public|kdb_admin");
        assertThat(rows("\\du")).anyMatch(row -> row.startsWith("admin|Superuser"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\\df", "\\ds", "\\dx", "\\dT", "\\dD", "\\dE", "\\da", "\\dy", "\\df+", "\\do", "\\dX"})
    void listsOfWhatKdbLacksAreEmpty(String command) {
        assertThat(rows(command)).isEmpty();
    }

    @Test
    void aTableIsDescribedWithItsKeys() {
        assertThat(lines("\\d venues"))
                .containsSubsequence(
                        "Table \"public.venues\"",
                        "id|integer||not null|",
                        "fee|numeric(8,4)|||0.5",
                        "lit|boolean|||",
                        "\"venues_pkey\" PRIMARY KEY, btree (id)",
                        "Referenced by:",
                        "TABLE \"desks\" CONSTRAINT \"desks_venue_fkey\" FOREIGN KEY (venue) REFERENCES venues(id) ON DELETE CASCADE");
        assertThat(lines("\\d+ desks"))
                .containsSubsequence(
                        "Foreign-key constraints:",
                        "\"desks_venue_fkey\" FOREIGN KEY (venue) REFERENCES venues(id) ON DELETE CASCADE");
        assertThat(lines("\\d venues_pkey")).contains("primary key, btree, for table \"public.venues\"");
    }

    @Test
    void viewsAreDescribedWithTheirQueries() {
        assertThat(rows("\\d candles"))
                .containsExactly("ts|timestamp with time zone||not null|", "sym|text|||", "high|double precision|||");
        assertThat(lines("\\d+ candles"))
                .contains(
                        "Materialized view \"public.candles\"",
                        "SELECT ts, sym, max(px) AS high FROM trades SAMPLE BY 1m;");
        assertThat(lines("\\d+ dear")).contains("View \"public.dear\"", "SELECT sym, px FROM trades WHERE px > 10;");
        assertThat(lines("\\d+ totals")).contains("n|bigint||||plain|||", "SELECT count(*) AS n FROM trades;");
    }

    @Test
    void copyWritesAFileAndReadsItBack(@TempDir Path directory) throws IOException {
        Path file = directory.resolve("trades.csv");
        try (TestServer server = Market.serve()) {
            assertThat(psql.run(
                                    server,
                                    "-c",
                                    "\\copy trades TO '" + file + "' CSV HEADER",
                                    "-c",
                                    "\\copy trades FROM '" + file + "' CSV HEADER")
                            .lines())
                    .containsExactly("COPY 3", "COPY 3");
            assertThat(Files.readAllLines(file))
                    .startsWith("ts,sym,px,qty", "2026-09-14 10:00:05.000123+00,AAA,10.5,100");
            assertThat(server.rows("SELECT count(*) FROM trades GROUP BY ts, sym, px, qty"))
                    .containsExactly("2", "2", "2");
        }
    }

    private List<String> rows(String command) {
        return psql.run(SERVER, "--tuples-only", "--quiet", "-c", command)
                .lines()
                .toList();
    }

    private List<String> lines(String command) {
        return psql.run(SERVER, "-c", command).lines().map(String::strip).toList();
    }
}
