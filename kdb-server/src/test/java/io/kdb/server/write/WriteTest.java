package io.kdb.server.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.server.TestServer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WriteTest {
    private static final int MAX_BODY = 1 << 20;

    @AutoClose
    private static final TestServer SERVER =
            new TestServer(options -> options.maxWriteSize(MAX_BODY).maxLineSize(100));

    @ParameterizedTest
    @CsvSource({
        "'', 7200000000000",
        "n, 7200000000000",
        "ns, 7200000000000",
        "u, 7200000000",
        "us, 7200000000",
        "ms, 7200000",
        "s, 7200",
        "m, 120",
        "h, 2"
    })
    void precisionIsTheUnitOfTheTimestamps(String precision, long time) {
        String path = "/api/v2/write?org=o&bucket=b&db=d&rp=r&precision=" + precision;
        assertThat(SERVER.post(path, "unit_" + precision + " v=1 " + time).status())
                .isEqualTo(204);
        assertThat(SERVER.rows("SELECT timestamp FROM unit_" + precision)).containsExactly("1970-01-01T02:00:00.000Z");
    }

    @Test
    void aGzippedBodyMayComeInChunks() throws IOException {
        byte[] body = gzip("zipped,s=A v=2i\n".repeat(20_000));
        TestServer.Response response = SERVER.send(SERVER.request("/write", "Content-Encoding", "gzip")
                .POST(BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body))));
        assertThat(response.status()).isEqualTo(204);
        assertThat(SERVER.rows("SELECT sum(v) FROM zipped")).containsExactly("40000");
    }

    @Test
    void aBodyThatCallsItselfAFormIsStillLineProtocol() {
        SERVER.post("/write", "form,s=a+b%20&c v=1", "Content-Type", "application/x-www-form-urlencoded");
        assertThat(SERVER.rows("SELECT s FROM form")).containsExactly("a+b%20&c");
        assertThat(SERVER.post("/write", "").status()).isEqualTo(204);
    }

    @Test
    void aBadRequestIsNeverAServerErrorAndStoresNothing() throws IOException {
        String good = "refused v=1\n";
        byte[] zipped = gzip(good.repeat(1000));
        assertRefused(SERVER.post("/write?precision=ms&precision=s", good), 400, "more than once");
        assertRefused(SERVER.post("/write?precision=ms%FF", good), 400, "not URL-encoded UTF-8");
        byte[] followed = Arrays.copyOf(zipped, zipped.length + 5);
        assertRefused(SERVER.post("/write", followed, "Content-Encoding", "gzip"), 400, "not gzip");
        assertRefused(SERVER.post("/write?precision=d", good), 400, "unknown precision 'd'");
        assertRefused(SERVER.post("/write", good + "refused v=x\n" + good.repeat(80_000)), 400, "line 2: field 'v'");
        assertRefused(SERVER.post("/write", good + "x".repeat(200_000)), 400, "line 2: the line is longer than 100");
        assertRefused(SERVER.post("/write", good, "Content-Encoding", "gzip"), 400, "GZIP");
        assertRefused(SERVER.post("/write", good, "Content-Encoding", "br"), 415, "use gzip");
        assertRefused(SERVER.post("/write", good, "Idempotency-Key", "k".repeat(256)), 400, "255 characters");
        for (int length : List.of(0, 5, zipped.length / 2, zipped.length - 1)) {
            assertRefused(SERVER.post("/write", Arrays.copyOf(zipped, length), "Content-Encoding", "gzip"), 400, "");
        }
        byte[] large = gzip(good.repeat(MAX_BODY / 10));
        assertRefused(SERVER.post("/write", large, "Content-Encoding", "gzip"), 413, "--max-write-size");
        assertThat(SERVER.rows("SHOW TABLES")).noneMatch(row -> row.contains("refused"));
    }

    @Test
    void aWriterMayAddTablesAndColumnsAndAReaderNothing() {
        try (TestServer server = new TestServer(options -> options.adminPassword("root"))) {
            server.sql(
                    "CREATE USER feed WITH PASSWORD 'f' ROLE writer", "CREATE USER bi WITH PASSWORD 'b' ROLE reader");
            assertRefused(server.post("/write", "t v=1"), 401, "log in");
            assertRefused(server.post("/write", "t v=2", TestServer.basic("bi", "b")), 403, "writer");
            server.post("/write", "t v=3", TestServer.basic("feed", "f"));
            server.post("/api/v2/write", "t v=4,w=5", "Authorization", "Token feed:f");
            assertThat(server.rows("SELECT v, w FROM t")).containsExactly("3.0|null", "4.0|5.0");
        }
    }

    @Test
    void aRepeatOfAKeyIsAcknowledgedAndWritesNothing() {
        for (String key : List.of("a", "b", "a")) {
            assertThat(SERVER.post("/write", "once v=1i", "Idempotency-Key", key)
                            .status())
                    .isEqualTo(204);
        }
        assertThat(SERVER.rows("SELECT sum(v) FROM once")).containsExactly("2");
    }

    @Test
    void aBodyThatIsCutShortStoresNothing() throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), SERVER.httpPort())) {
            socket.getOutputStream()
                    .write("POST /write HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\ncut v=1\ncut v=2"
                            .getBytes(UTF_8));
            socket.shutdownOutput();
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 400");
        }
        assertThat(SERVER.rows("SHOW TABLES")).noneMatch(row -> row.contains("cut"));
    }

    private static void assertRefused(TestServer.Response response, int status, String cause) {
        assertThat(response.status()).as(response.body()).isEqualTo(status);
        assertThat(response.error()).isNotEmpty().contains(cause);
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }
}
