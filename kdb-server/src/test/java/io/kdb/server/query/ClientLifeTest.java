package io.kdb.server.query;

import static io.kdb.server.TestServer.basic;
import static io.kdb.server.TestServer.encode;
import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.server.RawHttp;
import io.kdb.server.TestServer;
import io.kdb.server.TestServer.Response;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Sessions, and clients that leave or stall. */
@Timeout(120)
class ClientLifeTest {
    private static final String ENDLESS =
            "SELECT sum(sin(a * b)) FROM generate_series(1, 1000000000) x(a), generate_series(1, 100000) y(b)";
    private static final String HOST = "Host: localhost";

    @Test
    void aClientThatLeavesCancelsItsQueryAndTheRestOfItsScript() throws IOException {
        try (TestServer server = new TestServer()) {
            try (RawHttp client = new RawHttp(server)) {
                client.send(get(ENDLESS + "; CREATE TABLE later (a INT)"), HOST, "");
                await(() -> running(server));
            }
            await(() -> !running(server));
            assertThat(server.rows("SHOW TABLES")).isEmpty();
        }
    }

    @Test
    void aQueryMayOutlastTheClientTimeoutAndAPipelinedRequestSurvivesIt() throws IOException {
        try (TestServer server = impatient();
                RawHttp client = new RawHttp(server)) {
            client.send(get(ENDLESS), HOST, "");
            await(() -> running(server));
            client.send(get("SELECT 6 * 7"), HOST, "Connection: close", "");
            // An idle connection that opens now shows when the timeout has passed.
            try (RawHttp idle = new RawHttp(server)) {
                idle.rest();
            }
            server.sql("CANCEL QUERY " + server.rows(others("id")).getFirst());
            assertThat(client.rest()).containsSubsequence("400", "57014", "200 OK", "[[42]]");
        }
    }

    @Test
    void aClientThatStopsReadingIsCutOff() throws IOException {
        try (TestServer server = impatient();
                RawHttp client = new RawHttp(server)) {
            client.send(get("SELECT * FROM generate_series(1, 1000000000000)"), HOST, "");
            assertThat(client.status()).isEqualTo(200);
            await(() -> !running(server));
            assertThat(client.rest().contains("\"count\"")).isFalse();
        }
    }

    @Test
    void anUploadOrAScriptThatStallsChangesNothing() throws IOException {
        try (TestServer server = impatient();
                RawHttp upload = new RawHttp(server);
                RawHttp script = new RawHttp(server)) {
            upload.send("POST /imp?name=t HTTP/1.1", HOST, "Content-Length: 99999", "", "n\n1\n".repeat(500));
            script.send("POST /exec HTTP/1.1", HOST, "Content-Length: 999", "", "CREATE TABLE u (a INT);".repeat(3));
            assertThat(upload.status()).isEqualTo(408);
            assertThat(script.status()).isEqualTo(408);
            assertThat(server.rows("SHOW TABLES")).isEmpty();
        }
    }

    @Test
    void aSessionKeepsItsTransactionUntilItIsClosed() {
        try (TestServer server = new TestServer()) {
            server.sql("CREATE TABLE t (a INT)");
            String id = open(server);
            Response begun = server.post("/exec", "BEGIN; INSERT INTO t VALUES (1)", Sessions.HEADER, id);
            assertThat(begun.headers().firstValue("KDB-Transaction")).hasValue("open");
            assertThat(server.post("/exp", "SELECT a FROM t", Sessions.HEADER, id)
                            .body())
                    .isEqualTo("a\n1\n");
            assertThat(server.send(server.request("/api/sessions/" + id).DELETE())
                            .status())
                    .isEqualTo(204);
            assertThat(server.post("/exec", "COMMIT", Sessions.HEADER, id).status())
                    .isEqualTo(410);
            assertThat(server.rows("SELECT a FROM t")).isEmpty();
        }
    }

    @Test
    void aBusySessionTakesOnlyACancellation() {
        try (TestServer server = new TestServer()) {
            String id = open(server);
            var reply = CompletableFuture.supplyAsync(() -> server.post("/exec", ENDLESS, Sessions.HEADER, id));
            await(() -> running(server));
            assertThat(server.post("/exec", "SELECT 1", Sessions.HEADER, id).status())
                    .isEqualTo(409);
            server.post("/api/sessions/" + id + "/cancel", "");
            assertThat(reply.join().error()).contains("cancelled");
            assertThat(server.post("/exec", "SELECT 1", Sessions.HEADER, id).status())
                    .isEqualTo(200);
        }
    }

    @Test
    void anIdleSessionEndsAndGivesUpItsPlace() {
        try (TestServer server =
                new TestServer(options -> options.maxConnections(4).clientTimeout(Duration.ofSeconds(2)))) {
            String first = open(server);
            await(() -> server.post("/api/sessions", "").status() == 429);
            await(() -> server.post("/api/sessions", "").status() == 201);
            assertThat(server.get("/api/sessions/" + first).error()).contains("--client-timeout");
        }
    }

    @Test
    void aSessionIsItsUsersAloneAndRolesHold() {
        try (TestServer server = new TestServer(options -> options.adminPassword("one"))) {
            server.sql("CREATE USER ann WITH PASSWORD 'two' ROLE reader");
            String path = "/api/sessions/" + open(server, basic("admin", "one"));
            assertThat(server.get(path, basic("ann", "two")).status()).isEqualTo(410);
            assertThat(server.get(path, basic("admin", "one")).status()).isEqualTo(204);
            assertThat(server.post("/exec", "CREATE TABLE t (a INT)", basic("ann", "two"))
                            .status())
                    .isEqualTo(403);
            assertThat(server.post("/imp?name=t", "a\n1\n", basic("ann", "two")).status())
                    .isEqualTo(403);
        }
    }

    private static TestServer impatient() {
        return new TestServer(options -> options.clientTimeout(Duration.ofSeconds(1)));
    }

    private static String open(TestServer server, String... headers) {
        return server.post("/api/sessions", "", headers).json().get("session").asText();
    }

    private static String get(String sql) {
        return "GET /exec?query=" + encode(sql) + " HTTP/1.1";
    }

    private static String others(String column) {
        return "SELECT " + column + " FROM queries() WHERE query NOT LIKE '%queries()%'";
    }

    private static boolean running(TestServer server) {
        return !server.rows(others("query")).isEmpty();
    }

    private static void await(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            assertThat(Thread.interrupted()).as("the test's time is up").isFalse();
            LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
        }
    }
}
