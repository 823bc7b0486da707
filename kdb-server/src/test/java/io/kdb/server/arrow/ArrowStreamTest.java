package io.kdb.server.arrow;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.server.TestServer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Arrow's own reader takes what {@code /exp} sends. */
class ArrowStreamTest {
    @AutoClose
    private static final TestServer SERVER = new TestServer();

    /** A stream's schema, and the values of its first column. */
    private record Stream(Schema schema, List<String> values) {}

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            true                                    | Bool                          | true
            (-7)::INT                               | Int(32, true)                 | -7
            9223372036854775807                     | Int(64, true)                 | 9223372036854775807
            'NaN'::DOUBLE                           | FloatingPoint(DOUBLE)         | NaN
            (-1.5)::DECIMAL(9,2)                    | Decimal(9, 2, 128)            | -1.50
            'é😀'::SYMBOL                           | Utf8                          | é😀
            TIMESTAMP '1970-01-01T00:00:01.000002Z' | Timestamp(MICROSECOND, UTC)   | 1000002
            DATE '1969-12-31'                       | Date(DAY)                     | -1
            INTERVAL '1 month 2 days 3 seconds'     | Interval(MONTH_DAY_NANO)      | P1M2D PT3S
            ARRAY['a', NULL, 'c', NULL]             | List<item: Utf8>              | [a, null, c, null]
            ARRAY[NULL::INT]                        | List<item: Int(32, true)>     | [null]
            """)
    void eachTypeSurvivesBesideNulls(String value, String type, String text) throws Exception {
        Stream stream = read(
                fetch("", "SELECT CASE WHEN n % 2 = 1 THEN " + value + " END AS v FROM generate_series(1, 4) g(n)"));
        assertThat(stream.schema().getFields().getFirst()).hasToString("v: " + type);
        assertThat(stream.values()).containsExactly(text, "null", text, "null");
    }

    @Test
    void noValueOfOneBatchShowsInTheNext() throws Exception {
        String query =
                "SELECT CASE WHEN n % 7 > 0 AND n < 130000 THEN n::VARCHAR END FROM generate_series(1, 140000) g(n)";
        assertThat(read(fetch("", query)).values())
                .isEqualTo(IntStream.rangeClosed(1, 140_000)
                        .mapToObj(n -> n % 7 > 0 && n < 130_000 ? String.valueOf(n) : "null")
                        .toList());
    }

    @Test
    void aTableComesSortedWithItsOwnTypesAlsoWhenEmpty() throws Exception {
        SERVER.sql("CREATE TABLE ticks (sym SYMBOL, ts TIMESTAMP) TIMESERIES(ts)");
        Stream empty = read(fetch("&table=ticks", ""));
        assertThat(empty.values()).isEmpty();
        assertThat(empty.schema().getCustomMetadata())
                .containsEntry("kdb.type.sym", "SYMBOL")
                .containsEntry("kdb.time_column", "ts");

        SERVER.sql("INSERT INTO ticks VALUES ('B', '2026-01-01'), ('A', '2026-01-02')");
        assertThat(read(fetch("&table=ticks", "")).values()).containsExactly("A", "B");
    }

    @Test
    void aFinerTimeIsKeptOrCutOnlyOnRequest() throws Exception {
        String query = "SELECT TIMESTAMP '1970-01-01T00:00:00.000001999Z' AS seen";
        TestServer.Response refusal = SERVER.post("/exp?fmt=arrow", query);
        assertThat(refusal.status()).isEqualTo(400);
        assertThat(refusal.error()).contains("column 'seen'", "00.000001999");
        assertThat(read(fetch("&times=truncate", query)).values()).containsExactly("1");
        Stream exact = read(fetch("&times=nanos", query));
        assertThat(exact.values()).containsExactly("1999");
        assertThat(exact.schema()).asString().contains("Timestamp(NANOSECOND, UTC)");
    }

    @Test
    void aDateThatArrowCannotHoldIsRefused() {
        assertThat(SERVER.post("/exp?fmt=arrow", "SELECT DATE '2026-01-01' + 2147483647 AS far")
                        .error())
                .contains("column 'far'", "out of the format's range");
    }

    @Test
    void aStreamThatFailsLateIsNoWholeOne() throws Exception {
        String query =
                "SELECT CAST(CASE WHEN n < 300000 THEN '1' ELSE 'x' END AS INT) FROM generate_series(1, 400000) g(n)";
        assertThatThrownBy(() -> fetch("", query)).isInstanceOf(IOException.class);

        byte[] saved = fetch("&late_errors=true", query);
        assertThat(new String(saved, ISO_8859_1)).endsWith("'x' is not a valid INT\n");
        assertThatThrownBy(() -> read(saved)).isInstanceOf(IOException.class).hasMessageContaining("Unexpected end");
    }

    private static byte[] fetch(String parameters, String query) throws IOException, InterruptedException {
        var request = SERVER.request("/exp?fmt=arrow" + parameters).POST(BodyPublishers.ofString(query));
        return SERVER.client().send(request.build(), BodyHandlers.ofByteArray()).body();
    }

    private static Stream read(byte[] bytes) throws IOException {
        try (BufferAllocator allocator = new RootAllocator();
                ArrowStreamReader reader = new ArrowStreamReader(new ByteArrayInputStream(bytes), allocator)) {
            VectorSchemaRoot batch = reader.getVectorSchemaRoot();
            List<String> values = new ArrayList<>();
            while (reader.loadNextBatch()) {
                values.addAll(texts(batch.getVector(0), 0, batch.getRowCount()));
            }
            return new Stream(batch.getSchema(), values);
        }
    }

    private static List<String> texts(FieldVector vector, int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(row -> String.valueOf(
                        vector instanceof ListVector list && !list.isNull(row)
                                ? texts(
                                        list.getDataVector(),
                                        list.getElementStartIndex(row),
                                        list.getElementEndIndex(row))
                                : vector.getObject(row)))
                .toList();
    }
}
