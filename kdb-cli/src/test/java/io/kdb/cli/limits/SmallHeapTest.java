package io.kdb.cli.limits;

import static io.kdb.cli.limits.Bulk.ENDLESS;
import static io.kdb.cli.limits.Bulk.MIB;
import static io.kdb.cli.limits.Statements.MEMORY;
import static io.kdb.cli.limits.Statements.chain;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import io.kdb.cli.ServerProcess;
import io.kdb.cli.limits.Statements.Case;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.postgresql.PGConnection;

/**
 * Input past each limit, and just below it, on one server with a heap of 256 MiB and the default limits. The server
 * ends at its first {@link OutOfMemoryError}, even one that it would catch. What is refused goes to {@code t} or
 * {@code v}, and what is taken to tables of other names.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SmallHeapTest {
    private static final String SIZE = "--max-statement-size";
    private static final String LONG_ROW = "longer than 16 MiB";
    private static final String COLUMNS = "--max-columns";

    private static ServerProcess server;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        server = ServerProcess.on(folder)
                .jvmFlags("-Xmx256m", "-XX:+ExitOnOutOfMemoryError")
                .start();
        assertThat(exec("""
                CREATE TABLE t (ts TIMESTAMP, x LONG, s STRING) TIMESTAMP(ts) PARTITION BY DAY;
                INSERT INTO t VALUES ('2026-01-01', 1, 'a'), ('2026-01-03', 2, 'b')""")).startsWith("200");
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @AfterEach
    void nothingWasStoredAndTheServerGoesOn() throws IOException {
        assertThat(server.log()).noneMatch(line -> line.contains("Error"));
        assertThat(exec("SELECT count(*) FROM t")).contains("[[2]]");
        assertThat(exec("SELECT * FROM v")).contains("does not exist");
    }

    static Stream<Case> statementsPastALimit() {
        return Stream.of(Statements.tooDeep(), Statements.doubling(), Statements.growing(), Statements.values())
                .flatMap(List::stream);
    }

    @ParameterizedTest
    @MethodSource("statementsPastALimit")
    void aStatementPastALimitIsRefused(Case statement) throws IOException {
        assertThat(exec(statement.sql()))
                .startsWith("400")
                .contains(statement.refusal())
                .hasSizeLessThan(5000);
    }

    static List<Case> statementsAtTheLimit() {
        return Statements.nested(500);
    }

    @ParameterizedTest
    @MethodSource("statementsAtTheLimit")
    void theDeepestStatementRuns(Case statement) throws IOException {
        assertThat(exec(statement.sql())).startsWith("200").doesNotContain("\"error\"");
    }

    @Test
    void viewsNestOnlySoDeepAndGrowOnlySoLarge() throws IOException {
        assertThat(exec("CREATE VIEW deep0 AS SELECT x FROM t"
                        + chain(20, "; CREATE VIEW deep# AS SELECT x FROM deep@")))
                .contains("--max-view-nesting");
        assertThat(exec("SELECT count(*) FROM deep15")).contains("[[2]]");
        String many = "; CREATE VIEW many# AS SELECT x FROM many@" + " UNION ALL SELECT x FROM many@".repeat(39);
        assertThat(exec("CREATE VIEW many0 AS SELECT x FROM t" + chain(15, many)))
                .contains(MEMORY);
    }

    @Test
    void aPatternThatWouldBacktrackIsNoHarmInAView() throws IOException {
        assertThat(exec("""
                CREATE TABLE notes (ts TIMESTAMP, s STRING) TIMESTAMP(ts) PARTITION BY DAY;
                CREATE MATERIALIZED VIEW odd AS SELECT ts, count(*) AS n FROM notes
                  WHERE s !~ '^(a+)+b' AND s NOT LIKE '%a%a%a%a%a%a%a%a%b' SAMPLE BY 1d;
                INSERT INTO notes VALUES ('2026-01-01', repeat('a', 1000000));
                SELECT n FROM odd""")).contains("[[1]]");
    }

    static Stream<Arguments> bodiesPastALimit() throws IOException {
        Bulk bomb = Bulk.of("a,b\n", "a", 4096 * MIB, "").gzipped();
        String imp = "/imp?name=v";
        return Stream.of(
                argumentSet("statement", "/exec", Bulk.of("SELECT '", "a", 17 * MIB, "'"), SIZE),
                argumentSet("endless statement", "/exec", Bulk.of("SELECT '", "a", ENDLESS, ""), SIZE),
                argumentSet("endless comment", "/exec", Bulk.of("--", "a", ENDLESS, ""), SIZE),
                argumentSet("endless line", "/write", Bulk.of("v s=\"", "a", ENDLESS, ""), "--max-line-size"),
                argumentSet("fields", "/write", Bulk.of("v x=1" + chain(3000, ",c#=1")), COLUMNS),
                argumentSet("endless row", imp, Bulk.of("a,b\n1,", "a", ENDLESS, ""), LONG_ROW),
                argumentSet("open quote", imp, Bulk.of("a,b\n1,\"", "2026-01-01,10.5\n", ENDLESS, ""), LONG_ROW),
                argumentSet("endless JSON", imp, Bulk.of("{\"a\":\"", "a", ENDLESS, ""), LONG_ROW),
                argumentSet("deep JSON", imp, Bulk.of("{\"a\":", "[", MIB, ""), "nesting depth"),
                argumentSet("gzip file", imp, bomb, LONG_ROW),
                argumentSet("zip file", imp, bomb.zipped(), LONG_ROW),
                argumentSet("columns", imp, Bulk.of("a" + chain(3000, ",c#") + "\n1" + chain(3000, ",#")), COLUMNS),
                argumentSet("like headings", imp, Bulk.of("a" + ",a".repeat(60_000)), COLUMNS),
                argumentSet("cells", imp, Bulk.of("a", ",a", MIB, ""), COLUMNS),
                argumentSet("delimiters", imp, Bulk.of("a,b\n1", ",", 15 * MIB, ""), MEMORY),
                argumentSet("keys", imp, Bulk.of("{\"a\":1" + chain(500_000, ",\"c#\":1") + "}"), COLUMNS),
                argumentSet("values of a line", imp, Bulk.of("v x=1 1\nv x=1", ",x=1", 15 * MIB, " 1\n"), COLUMNS),
                argumentSet("text", imp, Bulk.of("a,b\n1,", "a", 15 * MIB, ""), "--max-text-size"));
    }

    @ParameterizedTest
    @MethodSource("bodiesPastALimit")
    void aBodyPastALimitIsRefused(String path, Bulk body, String refusal) throws IOException {
        assertThat(post(path, body)).startsWith("400").contains(refusal);
    }

    @Test
    void anEncodedBodyCountsAsWhatItHolds() throws IOException {
        Bulk comments = Bulk.of("v x=1\n", "#" + "a".repeat(1000) + "\n", 4096 * MIB, "");
        assertThat(post("/write", comments.gzipped(), "Content-Encoding: gzip"))
                .startsWith("413")
                .contains("--max-write-size");
        String form = "Content-Type: application/x-www-form-urlencoded";
        assertThat(post("/exec", Bulk.of("query=SELECT+1", "&a=b", 4 * MIB, ""), form))
                .contains("10000 parameters");
    }

    @Test
    void largeRequestsAtOnceAreRefusedForMemory() throws Exception {
        Bulk insert = Bulk.of("INSERT INTO t VALUES ", "('2026-01-01',1,'a'),", 15 * MIB, "(now(),1,'a')");
        Bulk list = Bulk.of("SELECT 1 IN (", "1,", 15 * MIB, "1)");
        Bulk lines = Bulk.of("", "v,k=a x=1i 1\n", 250 * MIB, "");
        String query = "SELECT 1 IN (" + "1,".repeat(7 << 20) + "1)";
        List<Callable<String>> requests = new ArrayList<>();
        requests.addAll(Collections.nCopies(2, () -> post("/exec", insert)));
        requests.addAll(Collections.nCopies(2, () -> post("/exec", list)));
        requests.addAll(Collections.nCopies(2, () -> post("/write", lines)));
        requests.addAll(Collections.nCopies(2, () -> refusalOverPostgres(query)));
        try (ExecutorService clients = Executors.newVirtualThreadPerTaskExecutor()) {
            for (Future<String> reply : clients.invokeAll(requests)) {
                assertThat(reply.get()).containsAnyOf(MEMORY, "the rows of this request need more");
            }
        }
    }

    @Test
    void whatFitsTheHeapIsTaken() throws IOException {
        assertThat(exec("CREATE TABLE taken (x LONG); INSERT INTO taken VALUES (0)" + chain(200_000, ", (#)")))
                .contains("200001");
        assertThat(exec("SELECT count(*) FROM taken WHERE x IN (-1" + chain(200_000, ", #") + ")"))
                .contains("[[200000]]");
        assertThat(exec("CREATE TABLE wide (x LONG" + chain(2047, ", c# LONG")
                        + "); INSERT INTO wide (x) SELECT x FROM taken LIMIT 4096; SELECT count(*) FROM wide"))
                .contains("[[4096]]");
        assertThat(exec("DROP TABLE wide; DROP TABLE taken")).startsWith("200");
    }

    /** It comes last, since the texts stay in the heap for a while. */
    @Test
    @Order(Integer.MAX_VALUE)
    void aDictionaryMayNotFillTheHeap() throws IOException {
        assertThat(exec("""
                CREATE TABLE v (s SYMBOL);
                INSERT INTO v SELECT repeat('a', 1000) || n FROM generate_series(1, 1000000) g (n)""")).contains("half of the heap");
        assertThat(exec("SELECT count(*) FROM v")).contains("[[0]]");
        assertThat(exec("DROP TABLE v")).startsWith("200");
    }

    @Test
    void thePostgresPortRefusesAndTheConnectionGoesOn() throws SQLException {
        try (Connection connection = server.connect();
                Statement statement = connection.createStatement()) {
            assertThatThrownBy(() -> statement.execute("SELECT 1 IN (" + "1,".repeat(7 << 20) + "1)"))
                    .hasMessageContaining(MEMORY);
            assertThatThrownBy(() -> connection
                            .unwrap(PGConnection.class)
                            .getCopyAPI()
                            .copyIn("COPY t FROM STDIN CSV", new StringReader("\"" + "a".repeat(20 << 20))))
                    .hasMessageContaining(SIZE);
            assertThat(statement.execute("SELECT 1 IN (" + "1,".repeat(100_000) + "1)"))
                    .isTrue();
        }
    }

    @Test
    void aMessageThatClaimsGigabytesEndsItsConnection() throws IOException, SQLException {
        URI url;
        try (Connection connection = server.connect()) {
            url = URI.create(connection.getMetaData().getURL().substring("jdbc:".length()));
        }
        try (Socket socket = new Socket(url.getHost(), url.getPort())) {
            DataOutputStream out = new DataOutputStream(socket.getOutputStream());
            byte[] login = "\0\3\0\0user\0admin\0\0".getBytes(UTF_8);
            out.writeInt(Integer.BYTES + login.length);
            out.write(login);
            out.write('Q');
            out.writeInt(Integer.MAX_VALUE);
            assertThat(new String(socket.getInputStream().readAllBytes(), ISO_8859_1))
                    .contains(SIZE);
        }
    }

    private static String refusalOverPostgres(String sql) {
        try (Connection connection = server.connect();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
            return "it ran";
        } catch (SQLException refused) {
            return refused.getMessage();
        }
    }

    private static String exec(String sql) throws IOException {
        return post("/exec", Bulk.of(sql));
    }

    private static String post(String path, Bulk body, String... headers) throws IOException {
        return body.postTo(server.url().resolve(path), headers);
    }
}
