package io.kdb.server.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.kdb.server.TestServer;
import io.kdb.server.TestServer.Response;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImpTest {
    private static final String BARS = "Time,Sym,Close\n2026-01-02 09:30:00,AB,1.5\n2026-01-02 09:31:00,AB,2\n";
    private static final String[] MULTIPART = {"Content-Type", "multipart/form-data; boundary=cut"};
    private static final String END = "--cut--\r\n";

    @AutoClose
    private static final TestServer SERVER = new TestServer();

    @Test
    void theBodyMakesATableAndThenAddsToIt() throws IOException {
        JsonNode first = SERVER.post("/imp?name=bars", BARS).json();
        assertThat(first.get("created").asBoolean()).isTrue();
        assertThat(first.get("rows").asInt()).isEqualTo(2);
        assertThat(first.has("preview")).isFalse();
        JsonNode second = SERVER.post("/imp?name=bars&fmt=json", gzip(BARS), "Content-Encoding", "gzip")
                .json();
        assertThat(second.get("created").asBoolean()).isFalse();
        assertThat(SERVER.rows("SELECT count(*), sum(close) FROM bars")).containsExactly("4|7.0");
    }

    @Test
    void aDryRunShowsColumnsAndRowsAndChangesNothing() {
        JsonNode reply = SERVER.post(
                        "/imp?name=dry&dry_run=true", BARS + BARS.substring(15).repeat(50))
                .json();
        assertThat(reply.get("columns").findValuesAsText("type")).containsExactly("TIMESTAMP", "SYMBOL", "DOUBLE");
        assertThat(reply.get("rows").asInt()).isEqualTo(102);
        assertThat(reply.get("preview")).hasSize(20);
        assertThat(reply.get("preview").get(1)).hasToString("[\"2026-01-02T09:31:00.000Z\",\"AB\",2.0]");
        assertThat(SERVER.rows("SHOW TABLES")).doesNotContain("dry");
    }

    @Test
    void optionsComeInTheUrlOrAsFields() {
        String form = part("name=\"set\"", "venue=a=b")
                + part("name=\"timezone\"", "Asia/Kathmandu")
                + part("name=\"data\"; filename=\"x.tsv\"", "2026-01-01\t2026-01-02 05:45:00\t7\n")
                + END;
        String options = "&delimiter=tab&header=false&columns=a,b,c&time_column=b&type=c%3DDECIMAL(4,2)";
        assertThat(SERVER.post("/imp?name=chosen" + options, form, MULTIPART).status())
                .isEqualTo(200);
        assertThat(SERVER.rows("SELECT b, c, venue FROM chosen")).containsExactly("2026-01-02T00:00:00.000Z|7.00|a=b");
    }

    @Test
    void aLateValueWidensItsColumnAsInAFile() {
        String rows = "n,pad\n" + ("1," + "x".repeat(1000) + "\n").repeat(10_000) + "0.5,y\n";
        SERVER.post("/imp?name=widened", part("name=\"f\"; filename=\"w.csv\"", rows) + END, MULTIPART);
        assertThat(SERVER.rows("SELECT count(*), sum(n) FROM widened")).containsExactly("10001|10000.5");
    }

    @Test
    void anEarlyErrorReachesAClientThatIsStillSending() {
        SERVER.sql("CREATE TABLE strict (n INT)");
        Response reply = SERVER.post("/imp?name=strict&filename=big.csv", "n\n1\nx\n" + "12345678\n".repeat(3_000_000));
        assertThat(reply.status()).isEqualTo(400);
        assertThat(reply.error()).startsWith("big.csv: line 3");
        assertThat(SERVER.rows("SELECT count(*) FROM strict")).containsExactly("0");
    }

    @Test
    void aBrokenFormOrArchiveImportsNothing() throws IOException {
        String file = part("name=\"data\"", BARS + BARS.substring(15).repeat(5000));
        assertRefused(SERVER.post("/imp?name=broken", file, MULTIPART), "not valid multipart");
        assertRefused(SERVER.post("/imp?name=broken", file + file + END, MULTIPART), "a part after its file");
        assertRefused(SERVER.post("/imp?name=broken", part("name=\"a\"", "b") + END, MULTIPART), "has no file");
        assertRefused(SERVER.post("/imp?name=broken", Arrays.copyOf(gzip(BARS), 30)), "cut short");
        assertThat(SERVER.rows("SHOW TABLES")).doesNotContain("broken");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /imp                       | say which table
            /imp?name=t&overwrite=true | unknown parameter 'overwrite'
            /imp?name=t&dry_run=maybe  | dry_run is true or false
            /imp?name=t&on_error=abort | on_error is stop or skip
            /imp?name=t&encoding=morse | unknown encoding
            /imp?name=t&skip_lines=-1  | skip_lines is a whole number
            /imp?name=t&day_first&month_first | not both
            /imp?name=t&set=a          | set takes COLUMN=VALUE
            /imp?name=t&type=a=FISH    | is no column type
            /imp?name=t&delimiter=ab   | delimiter is one character
            """)
    void aBadOptionIsNamed(String path, String reason) {
        assertRefused(SERVER.post(path, BARS), reason);
    }

    @Test
    void rowsAppendedToAGzippedFileAreNotLostInSilence() throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (GZIPOutputStream zipped = new GZIPOutputStream(file)) {
            zipped.write("a,b\n1,2\n".getBytes(UTF_8));
        }
        file.write("3,4\n".getBytes(UTF_8));
        TestServer.Response response = SERVER.post("/imp?name=appended", file.toByteArray());
        assertThat(response.status()).isEqualTo(400);
        assertThat(response.error()).contains("not gzip");
    }

    private static void assertRefused(Response reply, String reason) {
        assertThat(reply.error()).contains(reason);
        assertThat(reply.status()).isEqualTo(400);
    }

    private static String part(String disposition, String content) {
        return "--cut\r\nContent-Disposition: form-data; " + disposition + "\r\n\r\n" + content + "\r\n";
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream zipped = new GZIPOutputStream(bytes)) {
            zipped.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }
}
