package io.kdb.server.pg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.server.TestServer;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

class LoginTest {
    @AutoClose
    private final TestServer server = new TestServer();

    @BeforeEach
    void createUsers() {
        server.sql(
                "CREATE TABLE n (id INT)",
                "CREATE USER root WITH PASSWORD 'first' ROLE admin",
                "CREATE USER feed WITH PASSWORD 'pässword, two' ROLE writer",
                "CREATE USER report WITH PASSWORD 'third' ROLE reader");
    }

    @ParameterizedTest
    @CsvSource({"root, wrong", "nobody, first", "admin, first"})
    void aWrongNameAndAWrongPasswordLookAlike(String user, String password) {
        assertThatThrownBy(() -> server.connect(user, password))
                .hasFieldOrPropertyWithValue("SQLState", "28P01")
                .hasMessage("FATAL: password authentication failed for user '" + user + "'");
    }

    @Test
    void eachRoleMayDoItsShare() throws Exception {
        try (Connection reader = server.connect("report", "third");
                Connection writer = server.connect("feed", "pässword, two");
                Connection admin = server.connect("root", "first")) {
            assertThat(allowed(reader)).containsExactly(true, true, false, false, false);
            assertThat(allowed(writer)).containsExactly(true, true, true, true, false);
            assertThat(allowed(admin)).containsExactly(true, true, true, true, true);
        }
    }

    static Stream<byte[]> badAnswers() {
        return Stream.of(
                message('Q', "SELECT 1"),
                message('p', "a plain password"),
                message('p', "SCRAM-SHA-256", -1),
                first("SCRAM-SHA-256-PLUS", "p=tls-server-end-point,,n=,r=abc"),
                first("SCRAM-SHA-256", "p=tls-server-end-point,,n=,r=abc"),
                first("SCRAM-SHA-256", "n,,r=abc"),
                RawClient.bytes(first("SCRAM-SHA-256", "n,,n=,r=abc"), message('p', "c=biws,r=abc,p=short")));
    }

    @ParameterizedTest
    @MethodSource("badAnswers")
    void aLoginThatDoesNotFollowScramIsRefused(byte[] answer) throws IOException {
        try (RawClient client = new RawClient(server)) {
            assertThat(client.start(RawClient.VERSION, "user", "root", "").reply())
                    .isEqualTo("R 10");
            assertThat(client.write(answer).replies())
                    .anyMatch(reply -> reply.startsWith("E FATAL 08P01"))
                    .doesNotContain("R 0")
                    .endsWith("closed");
        }
    }

    private static byte[] first(String mechanism, String text) {
        return message('p', mechanism, text.length(), text.getBytes(StandardCharsets.UTF_8));
    }

    private static byte[] message(char type, Object... fields) {
        byte[] body = RawClient.bytes(fields);
        return RawClient.bytes(type, body.length + Integer.BYTES, body);
    }

    private static List<Boolean> allowed(Connection connection) throws Exception {
        CopyManager copy = connection.unwrap(PGConnection.class).getCopyAPI();
        try (Statement statement = connection.createStatement()) {
            return List.of(
                    isAllowed(() -> statement.execute("SELECT * FROM n")),
                    isAllowed(() -> copy.copyOut("COPY n TO STDOUT", new StringWriter())),
                    isAllowed(() -> statement.execute("INSERT INTO n VALUES (1)")),
                    isAllowed(() -> copy.copyIn("COPY n FROM STDIN", new StringReader("2\n"))),
                    isAllowed(() -> statement.execute("CREATE VIEW v AS SELECT * FROM n")));
        }
    }

    private static boolean isAllowed(Callable<?> action) throws Exception {
        try {
            action.call();
            return true;
        } catch (SQLException e) {
            assertThat(e.getSQLState()).isEqualTo("42501");
            return false;
        }
    }
}
