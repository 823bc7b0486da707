package io.kdb.server.pg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.server.TestServer;
import java.io.IOException;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** How statements and connections end: by a cancel, a limit, a client that leaves or stalls, or the server's stop. */
@Timeout(120)
class ConnectionsTest {
    private static final String ENDLESS = "SELECT sum(sin(i)) FROM generate_series(1, 1000000000000) AS s(i)";
    private static final String FLOOD = "SELECT * FROM generate_series(1, 1000000000000)";
    private static final Duration BRIEF = Duration.ofMillis(500);
    private static final int CANCEL_REQUEST = 80_877_102;

    @Test
    void theDriverCancelsAQuery() throws Exception {
        try (TestServer server = new TestServer();
                Connection connection = server.connect();
                Statement statement = connection.createStatement();
                ExecutorService other = Executors.newSingleThreadExecutor()) {
            Future<Boolean> running = other.submit(() -> statement.execute(ENDLESS));
            awaitQueries(server, 1);
            statement.cancel();
            assertThatThrownBy(running::get).cause().hasFieldOrPropertyWithValue("SQLState", "57014");
            assertThat(statement.execute("SELECT 1")).isTrue();
        }
    }

    @Test
    void onlyTheRightKeyCancelsAndAFullPortStillTakesIt() throws IOException {
        try (TestServer server = new TestServer(options -> options.maxConnections(1));
                RawClient client = RawClient.loggedIn(server)) {
            assertThat(client.query("SELECT pg_backend_pid()")).contains("D " + client.process());
            client.send('Q', ENDLESS);
            awaitQueries(server, 1);
            cancel(server, client.process(), client.secret() + 1);
            assertThat(queries(server)).isEqualTo(1);
            cancel(server, client.process(), client.secret());
            assertThat(client.replies())
                    .anyMatch(reply -> reply.startsWith("E ERROR 57014"))
                    .endsWith("Z I");
        }
    }

    @Test
    void aClientThatLeavesCancelsItsQuery() throws IOException {
        try (TestServer server = new TestServer()) {
            try (RawClient client = RawClient.loggedIn(server)) {
                client.send('Q', ENDLESS);
                awaitQueries(server, 1);
                client.send('X');
            }
            awaitQueries(server, 0);
            assertThat(RawClient.loggedIn(server).send('X').reply()).isEqualTo("closed");
        }
    }

    @Test
    void aConnectionBeyondTheLimitIsToldSo() throws Exception {
        try (TestServer server = new TestServer(options -> options.maxConnections(1));
                RawClient first = RawClient.loggedIn(server)) {
            assertThatThrownBy(server::connect)
                    .hasFieldOrPropertyWithValue("SQLState", "53300")
                    .hasMessageContaining("--max-connections");
            assertThat(first.send('X').reply()).isEqualTo("closed");
            server.connect().close();
        }
    }

    @Test
    void aClientThatStopsInAMessageOrACopyIsDropped() throws IOException {
        try (TestServer server = new TestServer(options -> options.clientTimeout(BRIEF));
                RawClient cut = RawClient.loggedIn(server);
                RawClient copying = RawClient.loggedIn(server);
                RawClient mute = new RawClient(server)) {
            server.sql("CREATE TABLE n (id INT)");
            cut.write('Q', 100, "SEL");
            copying.send('Q', "COPY n FROM STDIN").send('d', '1', '\n');
            for (RawClient client : List.of(cut, copying, mute)) {
                assertThat(client.replies())
                        .anyMatch(reply -> reply.matches("E FATAL .*--client-timeout.*"))
                        .endsWith("closed");
            }
            assertThat(queries(server)).isZero();
            assertThat(server.rows("SELECT * FROM n")).isEmpty();
        }
    }

    @Test
    void aClientThatStopsReadingLosesItsQuery() throws IOException {
        try (TestServer server = new TestServer(options -> options.clientTimeout(BRIEF));
                RawClient client = RawClient.loggedIn(server)) {
            assertThat(client.send('Q', FLOOD).reply()).startsWith("T");
            awaitQueries(server, 0);
        }
    }

    @Test
    void onlyAClientThatHoldsSomethingMayNotIdle() throws IOException {
        try (TestServer server = new TestServer(options -> options.idleTransactionTimeout(BRIEF));
                RawClient idle = RawClient.loggedIn(server);
                RawClient begun = RawClient.loggedIn(server);
                RawClient unsynced = RawClient.loggedIn(server);
                RawClient declared = RawClient.loggedIn(server);
                RawClient fetching = RawClient.loggedIn(server)) {
            server.sql("CREATE TABLE n (id INT)");
            declared.query("DECLARE c CURSOR WITH HOLD FOR " + FLOOD);
            begun.query("BEGIN; INSERT INTO n VALUES (1)");
            unsynced.run("INSERT INTO n VALUES (2)").send('H');
            fetching.parse("", FLOOD).bind("", "").send('E', "", 1).send('H');
            for (RawClient client : List.of(begun, unsynced, declared, fetching)) {
                assertThat(client.replies())
                        .anyMatch(reply -> reply.startsWith("E FATAL 25P03"))
                        .endsWith("closed");
            }
            assertThat(queries(server)).isZero();
            assertThat(idle.query("SELECT count(*) FROM n")).contains("D 0");
        }
    }

    @Test
    void stoppingTheServerTellsClientsAndRollsBack() throws IOException {
        try (TestServer server = new TestServer();
                RawClient client = RawClient.loggedIn(server)) {
            server.sql("CREATE TABLE n (id INT)");
            client.query("BEGIN; INSERT INTO n VALUES (1)");
            server.server().close();
            assertThat(client.replies()).containsExactly("E FATAL 57P01: the server is shutting down", "closed");
            assertThat(server.rows("SELECT * FROM n")).isEmpty();
        }
    }

    private static void cancel(TestServer server, int process, int secret) throws IOException {
        try (RawClient canceller = new RawClient(server)) {
            assertThat(canceller.start(CANCEL_REQUEST, process, secret).reply()).isEqualTo("closed");
        }
    }

    private static int queries(TestServer server) {
        return server.rows("SELECT id FROM queries() WHERE query NOT LIKE '%queries()%'")
                .size();
    }

    private static void awaitQueries(TestServer server, int count) {
        while (queries(server) != count) {
            assertThat(Thread.interrupted()).as("the test's time is up").isFalse();
            LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
        }
    }
}
