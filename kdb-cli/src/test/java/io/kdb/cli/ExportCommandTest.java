package io.kdb.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.api.Database;
import io.kdb.api.ExportTimes;
import io.kdb.api.Session;
import io.kdb.api.Settings;
import io.kdb.server.Server;
import io.kdb.server.ServerOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code kdb export} does the same with a directory and with a server. */
@ParameterizedClass
@ValueSource(strings = {"--db", "--url"})
class ExportCommandTest {
    private static final String FINER_AT_THE_END = """
            SELECT n * n * 7919 % 1000003 AS noise,
                   CASE WHEN n < 1200000 THEN TIMESTAMP '2026-01-01' ELSE TIMESTAMP '2026-01-01 00:00:00.000000001' END AS ts
            FROM generate_series(1, 1200000) g(n)""";
    private static final String FAILS_LATE =
            "SELECT CAST(CASE WHEN n < 90000 THEN '1' ELSE 'x' END AS INT) FROM generate_series(1, 99999) g(n)";

    @Parameter
    String flag;

    @TempDir
    Path directory;

    @TempDir
    Path files;

    private final ByteArrayOutputStream parquetOfTicks = new ByteArrayOutputStream();
    private Database database;
    private Server server;

    @BeforeEach
    void fill() throws IOException {
        database = Database.open(directory, Settings.defaults().withThreads(1));
        try (Session session = database.session()) {
            session.execute("CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL) TIMESERIES(ts)");
            session.execute("INSERT INTO ticks VALUES ('2026-01-01', 'B'), ('2026-01-02', 'A')");
            session.execute("CREATE VIEW names AS SELECT sym FROM ticks");
            session.readTable("ticks").writeParquet(parquetOfTicks, ExportTimes.NANOS);
        }
        if (flag.equals("--url")) {
            server = Server.start(database, new ServerOptions().httpPort(0).pgPort(0));
        } else {
            database.close();
        }
    }

    @AfterEach
    void stop() {
        if (server != null) {
            server.close();
        }
        database.close();
    }

    @Test
    void theDatabasesOwnTimesNeedNoOption() {
        assertThat(export(path("now.parquet"), "-c", "SELECT now()").status()).isZero();
    }

    @Test
    void theFormatFollowsTheNameUnlessItIsGiven() {
        assertThat(export(path("t.PARQUET"), "--table", "ticks", "--times", "nanos")
                        .err())
                .startsWith("exported ");
        assertThat(files.resolve("t.PARQUET")).hasBinaryContent(parquetOfTicks.toByteArray());

        export(path("t.csv"), "--table", "ticks");
        assertThat(files.resolve("t.csv")).hasContent("ts,sym\n2026-01-02T00:00:00.000Z,A\n2026-01-01T00:00:00.000Z,B");

        assertThat(export("-", "--format", "csv", "--table", "names")).isEqualTo(new Run(0, "sym\nB\nA\n", ""));
        assertThat(export("-", "--format", "csv", "-c", "SELECT '\nerror: no' AS t;")
                        .status())
                .isZero();
    }

    @Test
    void aFailureSaysWhyAndLeavesTheOlderFile() throws IOException {
        Path older = Files.writeString(files.resolve("old.parquet"), "older");
        String name = older.toString();

        assertFails(1, "column 'ts' has the time 2026-01-01T00:00:00.000000001Z", name, "-c", FINER_AT_THE_END);
        assertFails(1, "'x' is not a valid INT", name, "--format", "csv", "-c", FAILS_LATE);
        assertFails(1, "Error: table or view 'nope' does not exist", name, "--table", "nope");
        assertFails(1, "READ ONLY", name, "-c", "DELETE FROM ticks");
        assertFails(1, "gives no rows", name, "-c", "SET TIME ZONE 'UTC'");
        assertFails(1, "its directory is missing", path("no/t.csv"), "--table", "ticks");
        assertFails(2, "exactly one query", name, "-c", "SELECT 1; SELECT 2");
        assertFails(2, "give --format", path("t.csv.gz"), "--table", "ticks");
        assertFails(2, "CSV has every digit", path("t.csv"), "--table", "ticks", "--times", "nanos");

        assertThat(older).hasContent("older");
        assertThat(files.toFile().list()).containsExactly("old.parquet");
    }

    @Test
    void aFileThatIsReplacedKeepsItsLinkAndItsPermissions() throws IOException {
        Path secret = Files.createFile(
                files.resolve("secret"),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        Path link = Files.createSymbolicLink(files.resolve("link.csv"), secret);

        export(link.toString(), "--table", "names");

        assertThat(link).isSymbolicLink();
        assertThat(secret).hasContent("sym\nB\nA");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(secret)))
                .isEqualTo("rw-------");
    }

    @Test
    void aMissingDatabaseIsNotCreated() {
        assertThat(Run.of("export", path("t.csv"), "--table", "ticks", "--db", path("db"))
                        .err())
                .contains("there is no database in " + path("db"));
        assertThat(files).isEmptyDirectory();
    }

    private void assertFails(int status, String reason, String... arguments) {
        Run run = export(arguments);
        assertThat(run.err()).contains(reason);
        assertThat(run.status()).isEqualTo(status);
    }

    private Run export(String... arguments) {
        String place = server == null ? directory.toString() : server.url();
        return Run.of(Stream.concat(Stream.of("export", flag, place), Stream.of(arguments))
                .toArray(String[]::new));
    }

    private String path(String name) {
        return files.resolve(name).toString();
    }
}
