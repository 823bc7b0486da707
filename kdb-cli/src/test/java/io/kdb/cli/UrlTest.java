package io.kdb.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.api.Database;
import io.kdb.api.Settings;
import io.kdb.server.Server;
import io.kdb.server.ServerOptions;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands give the same output for a server as for a directory. */
class UrlTest {
    private static final String SCRIPT = """
            CREATE TABLE t (n INT, s STRING, d DECIMAL(10,2));
            SET TIME ZONE 'Asia/Kathmandu';
            SELECT TIMESTAMP '2026-01-02 05:45:00.000001' AS "a,b", DATE '2026-01-02' AS d, INTERVAL '1 day' AS i;
            BEGIN; INSERT INTO t VALUES (1, 'gone', 1); ROLLBACK;
            BEGIN; INSERT INTO t VALUES (2, E'a"b\\n\\t😀', 1.5), (NULL, '', NULL); SELECT * FROM t; COMMIT;
            BEGIN; SELECT
              nope FROM t; SELECT 1; COMMIT;
            SELECT 1e300 AS x, 0.1::DOUBLE AS y, 'NaN'::DOUBLE AS z, true AS b, NULL AS n, ARRAY[1, 2] AS a;
            SELECT * FROM t WHERE false;
            SELECT CAST(CASE WHEN n < 90000 THEN '1' ELSE 'x' END AS INT) AS v FROM generate_series(1, 99999) g(n);
            BEGIN; DELETE FROM t
            """;

    private final Database database = Database.temporary(Settings.defaults());
    private final Server server =
            Server.start(database, new ServerOptions().httpPort(0).pgPort(0));

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        server.close();
        database.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"table", "csv", "json"})
    void aScriptWithSettingsTransactionsAndErrors(String format) {
        Run run = both("", "sql", "--keep-going", "--format", format, "-c", SCRIPT);
        assertThat(run.out()).contains("2026-01-02T00:00:00.000001Z").doesNotContain("gone");
        assertThat(run.err()).endsWith("Notice: the transaction was still open, and has been rolled back\n");
        assertThat(csv("SELECT count(*) AS n FROM t")).isEqualTo("n\n2\n");
    }

    @Test
    void theSampleTables() {
        assertThat(both("", "sql", "--sample", "-c", "SHOW TABLES").out()).contains("ochl_day");
    }

    @Test
    void anImportWithEveryKindOfFlag() throws IOException {
        Path file = Files.writeString(folder.resolve("é x.tsv"), "2026-01-01\t2026-01-02 05:45:00\t7\n");
        String flags = "import " + "--table t --columns a,b --columns c --set v=x&y=z --type c=DECIMAL(4,2)"
                + " --time-column b --delimiter tab --no-header --timezone Asia/Kathmandu";
        assertThat(both("", with((flags + " --dry-run").split(" "), file.toString()))
                        .out())
                .startsWith("would import 1 row");
        assertThat(both("", with(flags.split(" "), file.toString())).status()).isZero();
        assertThat(csv("SELECT b, c, v FROM t")).isEqualTo("b,c,v\n2026-01-02T00:00:00.000Z,7.00,x&y=z\n");
    }

    @Test
    void skipsAndReplacesAsTheFlagsSay() throws IOException {
        String text = "x;y\nd;sym;price\n01/02/2026;\u0416;1,234\n02/02/2026;\u0416;oops\n03/02/2026;\u0416;2,000\n";
        Path file = Files.write(folder.resolve("p.csv"), text.getBytes(Charset.forName("KOI8-R")));
        String flags = "import --table t --encoding KOI8-R --skip-lines 1 --day-first --decimal-comma"
                + " --time-format %d/%m/%Y --on-error SKIP --replace";
        Path saved = folder.resolve("p.csv.rejected");
        for (String[] where : new String[][] {{"--db", folder.resolve("db").toString()}, {"--url", server.url()}}) {
            Run run = Run.of(with(flags.split(" "), with(where, file.toString())));
            assertThat(run.out()).as(run.err()).contains("imported 2 rows", "skipped 1 row, saved in " + saved);
            assertThat(run.err()).contains("skipped line 4, column 3 (price): 'oops' is not a number");
            assertThat(Run.of(with(flags.split(" "), with(where, file.toString())))
                            .err())
                    .contains("replaces 2 rows");
            for (Path each : List.of(saved, folder.resolve("p.csv.rejected.2"))) {
                assertThat(Files.readString(each)).isEqualTo("d;sym;price\n02/02/2026;\u0416;oops\n");
                Files.delete(each);
            }
        }
        assertThat(csv("SELECT * FROM t").lines())
                .containsExactly(
                        "d,sym,price", "2026-02-01T00:00:00.000Z,\u0416,1.234", "2026-02-03T00:00:00.000Z,\u0416,2.0");
        both("n\n1\n", "import", "-", "--table", "u", "--on-error", "skip", "--rejects", folder.toString());
        assertThat(folder.resolve("stdin.rejected")).doesNotExist();
    }

    @Test
    void importsFromAPipeAndTheirErrors() {
        assertThat(both("n\n1\n", "import", "-", "--table", "t").status()).isZero();
        assertThat(both("n\n2\nx\n", "import", "-", "--table", "t").err()).startsWith("Error: stdin: line 3");
        assertThat(both("", "import", "missing.csv", "--table", "t").err()).contains("no such file");
        assertThat(csv("SELECT * FROM t")).isEqualTo("n\n1\n");
    }

    @Test
    void aFolderOfParquetIsOneImport() throws IOException {
        Path spark = Path.of("../kdb-sql/src/test/resources/parquet/spark/partitioned");
        assertThat(both("", "import", spark.toString(), "--table", "t").out()).startsWith("imported 3 rows");
        assertThat(both("", "import", spark.resolve("day=2026-09-11").toString(), "--table", "t")
                        .status())
                .isZero();
        assertThat(csv("SELECT day::DATE AS day, venue FROM t ORDER BY ts"))
                .isEqualTo("day,venue\n2026-09-10,\n2026-09-10,BTC/USD\n" + "2026-09-11,A+B 100%\n".repeat(2));

        Path mixed = Files.createDirectory(folder.resolve("mixed"));
        Files.writeString(mixed.resolve("a.csv"), "n\n1\n");
        assertThat(Run.of("import", mixed.toString(), "--table", "u", "--url", server.url())
                        .err())
                .contains("a directory with no Parquet file");
        Files.copy(spark.resolve("../../pandas/frame.parquet"), mixed.resolve("b.parquet"));
        assertThat(both("", "import", mixed.toString(), "--table", "u").err())
                .contains("a.csv: the file is not Parquet");
    }

    @Test
    void aServerThatIsNotRunning() {
        String url = server.url();
        server.close();
        Run run = Run.of("sql", "--url", url, "-c", "SELECT 1");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("cannot connect to " + url, "is kdb serve running?");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --url URL --db x                    | not both
            --url URL --threads 1               | --threads cannot go with --url
            --user ann                          | --user needs --url
            --url http://ann:secret@127.0.0.1:1 | cannot hold a user or a password
            --url postgresql://127.0.0.1:1      | HTTP address
            """)
    void wrongUsage(String flags, String reason) {
        Run run = Run.of(("sql -c ; " + flags.replace("URL", server.url())).split(" "));
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(reason).doesNotContain("secret");
    }

    private Run both(String input, String... arguments) {
        byte[] bytes = input.getBytes(UTF_8);
        Run local =
                Run.piped(bytes, with(arguments, "--db", folder.resolve("db").toString()));
        Run remote = Run.piped(bytes, with(arguments, "--url", server.url()));
        assertThat(remote.err()).isEqualTo(local.err());
        assertThat(remote.out()).isEqualTo(local.out());
        assertThat(remote.status()).isEqualTo(local.status());
        return remote;
    }

    private String csv(String query) {
        return both("", "sql", "--format", "csv", "-c", query).out();
    }

    private static String[] with(String[] arguments, String... more) {
        return Stream.concat(Stream.of(arguments), Stream.of(more)).toArray(String[]::new);
    }
}
