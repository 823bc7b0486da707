package io.kdb.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.api.Database;
import io.kdb.api.Settings;
import java.io.IOException;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest {
    private static final String[] PING = {"GET /ping HTTP/1.1", "Host: localhost", ""};

    @AutoClose
    private static final TestServer TIGHT = new TestServer(
            Database.temporary(Settings.defaults()
                    .withMaxStatementSize(1_000)
                    .withMaxNesting(20)
                    .withMaxViewNesting(1)
                    .withMaxColumns(3)
                    .withMaxTextSize(10)
                    .withMaxTotalMemory(1 << 20)),
            options -> options.maxWriteSize(1_000).maxLineSize(100));

    static Stream<Arguments> excesses() {
        return Stream.of(
                Arguments.of("--max-statement-size", "/exec", "SELECT '" + "x".repeat(1_000) + "'"),
                Arguments.of("--max-nesting", "/exec", "SELECT " + "abs(".repeat(30) + "1" + ")".repeat(30)),
                Arguments.of(
                        "--max-view-nesting", "/exec", "CREATE VIEW a AS SELECT 1; CREATE VIEW b AS SELECT * FROM a"),
                Arguments.of("--max-columns", "/exec", "CREATE TABLE wide (a INT, b INT, c INT, d INT)"),
                Arguments.of("--max-columns", "/write", "wide a=1,b=2,c=3"),
                Arguments.of("--max-text-size", "/write", "notes a=\"eleven long\""),
                Arguments.of(
                        "--max-total-memory", "/exec", "SELECT n FROM generate_series(1, 1000000) g(n) ORDER BY n % 7"),
                Arguments.of("--max-write-size", "/write", "ticks px=1\n".repeat(100)),
                Arguments.of("--max-line-size", "/write", "ticks px=1." + "0".repeat(100)));
    }

    @ParameterizedTest(name = "{0} on {1}")
    @MethodSource("excesses")
    void aRefusalNamesItsFlag(String flag, String path, String body) {
        TestServer.Response response = TIGHT.post(path, body);
        assertThat(response.status()).isIn(400, 413);
        assertThat(response.error()).contains(flag);
        assertThat(TIGHT.rows("SHOW TABLES")).isEmpty();
    }

    @Test
    void aConnectionBeyondTheLimitIsToldSoAndTheOthersGoOn() throws IOException {
        try (TestServer server = new TestServer(options -> options.maxConnections(1))) {
            try (RawHttp first = new RawHttp(server)) {
                assertThat(first.send(PING).status()).isEqualTo(204);
                try (RawHttp second = new RawHttp(server)) {
                    assertThat(second.send(PING).status()).isEqualTo(503);
                    assertThat(second.rest()).contains("takes 1 at a time (--max-connections)");
                }
                assertThat(first.send(PING).status()).isEqualTo(204);
            }
            // The server notices a moment later that the first has left.
            assertThat(Stream.generate(() -> server.get("/ping").status())
                            .limit(10_000)
                            .anyMatch(status -> status == 204))
                    .isTrue();
        }
    }

    @Test
    void aClientThatStallsIsCutOffAndItsRowsAreNotStored() throws IOException {
        try (TestServer server = new TestServer(options -> options.clientTimeout(Duration.ofSeconds(1)));
                RawHttp silent = new RawHttp(server);
                RawHttp halfway = new RawHttp(server)) {
            halfway.send("POST /write HTTP/1.1", "Host: localhost", "Content-Length: 100", "", "ticks px=1");
            assertThat(halfway.status()).isEqualTo(408);
            assertThat(halfway.rest()).contains("--client-timeout");
            assertThat(silent.rest()).isEmpty();
            assertThat(server.rows("SHOW TABLES")).isEmpty();
        }
    }

    @Test
    void aMalformedRequestCostsOnlyItsConnection() throws IOException {
        try (RawHttp client = new RawHttp(TIGHT)) {
            assertThat(client.send("GET /ping HTTP/1.1", "no colon here", "").status())
                    .isEqualTo(400);
            assertThat(client.rest()).startsWith("{\"error\":");
        }
        assertThat(TIGHT.get("/ping").status()).isEqualTo(204);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/write", "/exec", "/imp?name=t"})
    void aClientThatDripsIsCutOff(String path) throws IOException, InterruptedException {
        try (TestServer server = new TestServer(options -> options.clientTimeout(Duration.ofSeconds(1)));
                RawHttp client = new RawHttp(server)) {
            client.send("POST " + path + " HTTP/1.1", "Host: localhost", "Content-Length: 600", "");
            for (int lines = 0; lines < 300 && !client.hasReply(); lines++) {
                client.send("");
                Thread.sleep(100);
            }
            assertThat(client.status()).isEqualTo(408);
        }
    }
}
