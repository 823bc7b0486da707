package io.kdb.sql.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One table, saved in every form, gives the same rows. */
class FileFormsTest extends Loader {
    private static final String HEADER = "Timestamp,Sym,Price,Qty\n";
    private static final String BODY = """
            2026-01-02 09:30:00,NA,1234.5,1200000
            2026-01-13 14:05:30,005930,-0.25,
            2026-02-03 00:00:00,Caf\u00e9,99,3300
            """;
    private static final String PLAIN = HEADER + BODY;
    private static final List<String> ROWS = List.of(
            "[2026-01-02T09:30:00Z, NA, 1234.5, 1200000]",
            "[2026-01-13T14:05:30Z, 005930, -0.25, null]",
            "[2026-02-03T00:00:00Z, Caf\u00e9, 99.0, 3300]");

    static Stream<Arguments> arrangements() {
        return Stream.of(
                argumentSet("plain", PLAIN),
                argumentSet("tabs", PLAIN.replace(',', '\t')),
                argumentSet("bars", PLAIN.replace(",", " | ")),
                argumentSet("semicolons", "sep=;\n" + PLAIN.replace(',', ';')),
                argumentSet(
                        "spaces", PLAIN.replace(' ', 'T').replace(",\n", ",-\n").replace(",", "   ")),
                argumentSet("CRLF", PLAIN.replace("\n", "\r\n")),
                argumentSet("CR", PLAIN.replace('\n', '\r').strip()),
                argumentSet("titles", "Prices, \"as of\" today\nSource,Somewhere\nRows,3\n\n" + PLAIN),
                argumentSet("padded titles", "\"Our\" prices,,,\nExported,2026-03-01,,\n,,,\n" + PLAIN),
                argumentSet("comments", "# from: here, there\n# to: you\n" + PLAIN + "# end\n"),
                argumentSet("group names", "When,,What,\n" + PLAIN),
                argumentSet("units", HEADER + ",,USD,-\n" + BODY),
                argumentSet("a rule", HEADER + "---,---,---,---\n" + BODY),
                argumentSet("data frame", "Field,Sym,Price,Qty\nTicker,X,X,X\nTimestamp,,,\n" + BODY),
                argumentSet("total", PLAIN + "Total,,1333.25,1203300\n\nDownloaded from a vendor today\n"),
                argumentSet("code fence", "```csv\n" + PLAIN + "```\n"),
                argumentSet("blank rows", PLAIN.replace("\n", "\n\n,,,\n  \n")),
                argumentSet("trailing separators", PLAIN.replace("\n", ",\n")),
                argumentSet("quotes", PLAIN.replaceAll("[^,\n]+", " \"$0\" ")),
                argumentSet("a break in a name", PLAIN.replace("Price", "\"Price\n($)\"")),
                argumentSet("two columns", PLAIN.replace(' ', ',').replace("Timestamp", "Timestamp,Time")),
                argumentSet(
                        "two columns of digits",
                        PLAIN.replace("Timestamp", "<TIMESTAMP>,<TIME>")
                                .replaceAll("(\\d+)-(\\d+)-(\\d+) (\\d+):(\\d+):", "$1$2$3,$4$5")),
                argumentSet("JSON Lines", """
                        {"timestamp": "2026-01-02T09:30:00Z", "sym": "NA", "price": "1234.5", "qty": 1200000}

                        {"price": -0.25, "sym": "005930", "timestamp": "2026-01-13T14:05:30Z"}
                        {"timestamp": "2026-02-03", "sym": "Caf\\u00e9", "price": 99, "qty": 3300}"""),
                argumentSet("line protocol", """
                        # trades
                        m,sym=NA price=1234.5,qty=1200000i 1767346200000000000
                        m,sym=005930 price=-0.25 1768313130000000000
                        m,sym=Caf\u00e9 price=99i,qty=3300u 1770076800000000t"""));
    }

    @ParameterizedTest
    @MethodSource
    void arrangements(String text) {
        load(text);
        assertSameTable();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-01-02T09:30Z|2026-01-13T19:50:30.000+05:45|2026-02-02 19:00:00.0000000 -0500",
                "1/2/2026 9:30 AM|1/13/2026 2:05:30 pm|2/3/2026 12:00:00 AM",
                "02/01/26 09:30|13/01/26 14:05:30|03/02/26",
                "02.01.2026 10:30:00.000 GMT+0100|13.01.2026 09:05:30 EST|3.2.2026",
                "2026/1/2 9:30|2026.01.13D14:05:30.000000000|2026-02-03 00:00:00 +0000 UTC",
                "20260102 093000|20260113-14:05:30.000|20260203T000000Z",
                "20260102093000|20260113140530|20260203000000",
                "02-JAN-2026 09:30|13 January 2026, 14:05:30|03Feb26",
                "Jan 2, 2026 9:30AM|Tue, 13 Jan 2026 14:05:30 GMT|February 3rd 2026",
                "1767346200|1768313130.000|1770076800",
                "1767346200000|1768313130000|1.7700768e12",
                "1767346200000000|1768313130000000|1770076800000000",
                "1767346200000000000|1768313130000000000|1770076800000000000"
            })
    void times(String cells) {
        load(withColumn(0, cells));
        assertSameTable();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1,234.50|-.25|99.00",
                "1.234,5|-0,25|99",
                "1 234,50|\u22120,25|99,0",
                "1'234.5|0.25-|\uff19\uff19",
                "$1,234.50|($0.25)|$99",
                "1.234,50\u00a0\u20ac|-0,25\u00a0\u20ac|99\u00a0\u20ac",
                "Rs. 1234.5|Rs. -0.25|Rs. 99",
                "1234.5 USD|-0.25 USD|99 USD",
                "1234.5%|-0.25%|+99%",
                "1.2345K|-2.5e-1|0.099k"
            })
    void prices(String cells) {
        load(withColumn(2, cells));
        assertSameTable();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1,200,000|null|3,300",
                "12,00,000|N/A|3,300",
                "1.2M|-|3.3K",
                "0.0012B|#N/A|3300",
                "1 200 000|\u2014|3 300"
            })
    void quantities(String cells) {
        load(withColumn(3, cells));
        assertSameTable();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "windows-1252"})
    void encodings(String name) {
        Charset charset = Charset.forName(name);
        for (String text : name.startsWith("UTF") ? List.of("\ufeff" + PLAIN) : List.<String>of()) {
            load(text.getBytes(charset));
            assertSameTable();
        }
        if (!name.startsWith("UTF-32")) {
            load(PLAIN.getBytes(charset));
            assertSameTable();
        }
    }

    @Test
    void noHeader() {
        columns = List.of("timestamp", "sym", "price", "qty");
        load("Some prices\n" + BODY);
        assertSameTable();
    }

    @Test
    void formsThatNeedAnOption() {
        for (String format : List.of("%Hh%M.%S %d|%m|%Y", "HH24\"h\"MI.SS DD|MM|YYYY")) {
            timeFormat = format;
            load(PLAIN.replaceAll("(\\d+)-(\\d+)-(\\d+) (\\d+):(\\d+):(\\d+)", "$4h$5.$6 $3|$2|$1"));
            assertSameTable();
        }
        timeFormat = "excel";
        load(withColumn(0, "46024.3958333333|46035.5871527778|46056"));
        assertSameTable();
        timeFormat = null;
        encoding = Charset.forName("IBM850");
        skipLines = 2;
        load(("a,b,c,d\n2026-01-01,X,1,2\n" + PLAIN).getBytes(encoding));
        assertSameTable();
    }

    @Test
    void archives() throws IOException {
        ByteArrayOutputStream gzipped = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(gzipped)) {
            out.write(("\ufeff" + PLAIN).getBytes(UTF_8));
        }
        load(gzipped.toByteArray());
        assertSameTable();
        byte[] zipped = zip("__MACOSX/._a.csv", "status.txt", "data/a.csv");
        load(zipped);
        assertSameTable();
        assertThatThrownBy(() -> load(Arrays.copyOf(gzipped.toByteArray(), gzipped.size() - 4)))
                .hasMessageContaining("cut short");
        assertThatThrownBy(() -> load(Arrays.copyOf(zipped, 80))).hasMessageContaining("cut short");
        assertThatThrownBy(() -> load(zip("a.csv", "b.csv"))).hasMessageContaining("2 data files (a.csv, b.csv)");
        assertThatThrownBy(() -> load(zip("xl/workbook.xml"))).hasMessageContaining("is a spreadsheet");
        assertThatThrownBy(() -> load("ARROW1\u0000")).hasMessageContaining("is Arrow");
        assertThatThrownBy(() -> load(new byte[] {-1, -1, -1, -1, 0x70, 1, 0, 0}))
                .hasMessageContaining("is Arrow");
    }

    private static byte[] zip(String... names) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(bytes)) {
            for (String name : names) {
                out.putNextEntry(new ZipEntry(name));
                out.write(PLAIN.getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    private static String withColumn(int column, String cells) {
        StringBuilder text = new StringBuilder(HEADER);
        List<String> lines = BODY.lines().toList();
        for (int row = 0; row < lines.size(); row++) {
            String[] line = lines.get(row).split(",", -1);
            line[column] = '"' + cells.split("\\|", -1)[row] + '"';
            text.append(String.join(",", line)).append('\n');
        }
        return text.toString();
    }

    private void assertSameTable() {
        assertThat(target.columns()).isEqualTo("timestamp TIMESTAMP, sym SYMBOL, price DOUBLE, qty LONG");
        assertThat(target.rows).map(List::toString).isEqualTo(ROWS);
        assertThat(target.schema.timeColumn()).isZero();
        target.startOver();
    }
}
