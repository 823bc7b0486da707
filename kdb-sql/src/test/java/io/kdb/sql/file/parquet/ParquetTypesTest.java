package io.kdb.sql.file.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.api.ImportReport;
import io.kdb.sql.budget.Allowance;
import io.kdb.sql.columnar.FileSchema;
import io.kdb.sql.columnar.Times;
import io.kdb.sql.columnar.parquet.ParquetWriter;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.DataType;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Types, NULLs and times, as each writer stores them. */
class ParquetTypesTest extends Imports {
    private static final ZoneId NEW_YORK = ZoneId.of("America/New_York");

    private record Case(String written, String type, String value) {}

    private static final List<Case> CASES = List.of(
            new Case("true", "BOOLEAN", "true"),
            new Case("(-128)::TINYINT", "INT", "-128"),
            new Case("(-32768)::SMALLINT", "INT", "-32768"),
            new Case("(-2147483648)::INT", "INT", "-2147483648"),
            new Case("9223372036854775807", "LONG", "9223372036854775807"),
            new Case("255::UTINYINT", "INT", "255"),
            new Case("65535::USMALLINT", "INT", "65535"),
            new Case("4294967295::UINTEGER", "LONG", "4294967295"),
            new Case("9223372036854775807::UBIGINT", "LONG", "9223372036854775807"),
            new Case("0.1::FLOAT", "DOUBLE", "0.10000000149011612"),
            new Case("'nan'::DOUBLE", "DOUBLE", "NaN"),
            new Case("'-inf'::DOUBLE", "DOUBLE", "-Infinity"),
            new Case("-1.25::DECIMAL(4,2)", "DECIMAL(4,2)", "-1.25"),
            new Case("-123456789012.345::DECIMAL(18,3)", "DECIMAL(18,3)", "-123456789012.345"),
            new Case("'-1234567890123456789012.5'::DECIMAL(38,1)", "DECIMAL(38,1)", "-1234567890123456789012.5"),
            new Case("DATE '1969-12-31'", "TIMESTAMP", "1969-12-31T00:00:00Z"),
            new Case("TIMESTAMP_MS '1969-12-31 23:59:59.999'", "TIMESTAMP", "1969-12-31T23:59:59.999Z"),
            new Case("TIMESTAMP '2026-09-10 09:30:00.000001'", "TIMESTAMP", "2026-09-10T09:30:00.000001Z"),
            new Case("TIMESTAMP_NS '2026-09-10 09:30:00.000000001'", "TIMESTAMP", "2026-09-10T09:30:00.000000001Z"),
            new Case("TIMESTAMPTZ '2026-09-10 09:30:00+05:45'", "TIMESTAMP", "2026-09-10T03:45:00Z"),
            new Case("TIME '09:30:00.5'", "STRING", "09:30:00.5"),
            new Case("'f0000000-0000-0000-0000-00000000000a'::UUID", "STRING", "f0000000-0000-0000-0000-00000000000a"),
            new Case("'NULL'", "SYMBOL", "NULL"),
            new Case("''", "STRING", ""),
            new Case("'7203'", "SYMBOL", "7203"),
            new Case("'007'", "SYMBOL", "007"),
            new Case("'2026-09-10'", "STRING", "2026-09-10"),
            new Case("' a \"long\" text, with 😀 in it'", "STRING", " a \"long\" text, with 😀 in it"),
            new Case("'abc'::BLOB", "SYMBOL", "abc"),
            new Case("NULL::DOUBLE", "DOUBLE", "null"));

    @ParameterizedTest
    @ValueSource(strings = {"V1", "V2"})
    void everyTypeOfDuckDbKeepsItsValueAndItsNull(String version) {
        List<String> values = CASES.stream()
                .map(each -> "CASE WHEN n = 0 THEN " + each.written() + " END AS v" + CASES.indexOf(each))
                .toList();
        String query = "SELECT " + String.join(", ", values) + " FROM range(2) r(n)";
        ImportReport report = load(write("f.parquet", query, ", PARQUET_VERSION " + version));
        for (int i = 0; i < CASES.size(); i++) {
            Case each = CASES.get(i);
            assertThat(report.columns().get(i).typeName()).as(each.written()).isEqualTo(each.type());
            assertThat(rows("SELECT v" + i + " FROM t"))
                    .as(each.written())
                    .containsExactlyInAnyOrder(each.value(), "null");
        }
    }

    @ParameterizedTest
    @CsvSource({"uncompressed,V1", "snappy,V2", "gzip,V1", "zstd,V2", "lz4_raw,V1", "brotli,V2"})
    void manyRowsInSeveralGroupsWithEachCodec(String codec, String version) {
        String query = """
                SELECT make_timestamp(n * 1000000) AS ts, n, 'S' || n % 7 AS venue, 'a long text, number ' || n AS note,
                  CASE WHEN n % 5 > 0 THEN n / 4 END AS px, CASE WHEN n % 3 > 0 THEN n % 10 END AS size
                FROM range(12000) r(n)""";
        String options = ", ROW_GROUP_SIZE 6000, COMPRESSION " + codec + ", PARQUET_VERSION " + version;
        assertThat(columns(load(write("f.parquet", query, options))))
                .isEqualTo("ts TIMESTAMP, n LONG, venue SYMBOL, note STRING, px DOUBLE, size LONG");
        assertThat(rows("SELECT * FROM t ORDER BY n"))
                .isEqualTo(IntStream.range(0, 12_000)
                        .mapToObj(n -> "%s|%d|S%d|a long text, number %d|%s|%s"
                                .formatted(
                                        Instant.ofEpochSecond(n),
                                        n,
                                        n % 7,
                                        n,
                                        n % 5 > 0 ? n / 4.0 : null,
                                        n % 3 > 0 ? n % 10 : null))
                        .toList());
    }

    @Test
    void theZoneIsForTimesAndDatesThatHaveNone() {
        load(
                write(
                        "SELECT TIMESTAMP '2026-07-01 09:30:00.000001' a, TIMESTAMPTZ '2026-07-01 09:30:00+00' b, DATE '2026-01-01' c"),
                INTO_T.withTimeZone(NEW_YORK));
        assertThat(rows()).containsExactly("2026-07-01T13:30:00.000001Z|2026-07-01T09:30:00Z|2026-01-01T05:00:00Z");
        assertThat(load(write("SELECT TIMESTAMP '2026-11-01 01:30:00' a")).rows())
                .isEqualTo(1);
        refusal(folder.resolve("f.parquet"), INTO_T.withTimeZone(NEW_YORK))
                .contains("row 1, column 'a': '2026-11-01T01:30:00' happened twice in America/New_York");
    }

    @Test
    void aFrameOfPandasHasItsIndexForTheTime() {
        ImportReport report = load(COMMITTED.resolve("pandas/frame.parquet"));
        assertThat(columns(report))
                .isEqualTo("seen TIMESTAMP, venue SYMBOL, note STRING, last_price DOUBLE, size LONG, half DOUBLE,"
                        + " nothing STRING, ts TIMESTAMP");
        assertThat(definition()).contains("TIMESERIES(ts)");
        assertThat(rows("SELECT * FROM t ORDER BY ts"))
                .containsExactly(
                        "2026-09-10T09:30:00.123456789Z|a venue with a very long name|a note that is too long for a"
                                + " symbol|1.5|null|0.5|null|2026-09-10T13:30:00.123456789Z",
                        "2026-09-10T09:30:01Z|null||null|7|-2.0|null|2026-09-10T13:30:01Z");
    }

    @Test
    void anIndexWithoutANameIsKept() {
        load(COMMITTED.resolve("pandas/unnamed_index.parquet"));
        assertThat(definition()).contains("TIMESERIES(index_level_0)");
    }

    @Test
    void anIndexThatIsOnlyInTheFooterIsKept() {
        assertThat(columns(load(COMMITTED.resolve("pandas/range_index.parquet"))))
                .isEqualTo("px DOUBLE, id LONG");
        assertThat(rows()).containsExactly("1.5|10", "2.5|15");
    }

    @Test
    void pagesOfTheSecondVersionInEveryEncoding() {
        ImportReport report = load(COMMITTED.resolve("pandas/pages_v2.parquet"));
        assertThat(columns(report)).contains("label SYMBOL");
        assertThat(rows("SELECT * FROM t ORDER BY required"))
                .isEqualTo(IntStream.range(0, 60)
                        .mapToObj(i -> i % 3 == 1 || i / 16 == 1
                                ? "null|".repeat(8) + i
                                : "%d|%s|text %d|prefix %d|%s|%s|a label that is rather long %d|%s|%d"
                                        .formatted(
                                                -Math.powExact((long) i, 5),
                                                i / 4.0,
                                                i,
                                                i,
                                                i % 2 == 0,
                                                BigDecimal.valueOf(-i, 2),
                                                i,
                                                Instant.ofEpochSecond(i - 60L),
                                                i))
                        .toList());
    }

    @ParameterizedTest
    @CsvSource({"partitioned", "lz4"})
    void foldersOfSparkWithItsInt96(String name) {
        ImportReport report = load(COMMITTED.resolve("spark").resolve(name));
        assertThat(columns(report))
                .isEqualTo("ts TIMESTAMP, price DECIMAL(3,2), total DECIMAL(23,1), day TIMESTAMP, venue SYMBOL");
        assertThat(definition()).contains("TIMESERIES(ts)");
        assertThat(rows("SELECT * FROM t ORDER BY ts"))
                .containsExactly(
                        "1969-12-31T23:59:59.999999Z|null|null|2026-09-10T00:00:00Z|null",
                        "2026-09-10T09:30:00.123456Z|1.25|1234567890123456789012.5|2026-09-10T00:00:00Z|BTC/USD",
                        "2026-09-11T09:30:00Z|-2.50|-1.0|2026-09-11T00:00:00Z|A+B 100%");
    }

    @Test
    void aFileOfKdbGivesItsNamesTypesTimeAndKeyBack() throws IOException {
        List<String> names = List.of("seen", "symbol", "Long Label", "account", "ts");
        List<DataType> types =
                List.of(DataType.TIMESTAMP, DataType.STRING, DataType.SYMBOL, DataType.INT, DataType.TIMESTAMP);
        BatchBuilder rows = new BatchBuilder(types);
        rows.appendRow(1L, "A", "a label that no guess would take for one", 7L, 2L);
        Path file = Files.createDirectories(folder.resolve("kdb_server=main/kdb_day=1970-01-01"))
                .resolve("data.parquet");
        writeAsKdb(file, new FileSchema(names, types, "account", "ts"), rows);
        assertThat(columns(load(folder)))
                .isEqualTo("seen TIMESTAMP, symbol STRING, Long Label SYMBOL, account INT, ts TIMESTAMP");
        assertThat(definition()).contains("TIMESERIES(ts)", "KEY (account)");
        assertThat(rows())
                .containsExactly("1970-01-01T00:00:00.000000001Z|A|a label that no guess would take for one|7"
                        + "|1970-01-01T00:00:00.000000002Z");
    }

    @Test
    void aPlainTableOfKdbStaysPlainButAQueryGetsItsTimeGuessed() throws IOException {
        FileSchema query = new FileSchema(List.of("listed"), List.of(DataType.TIMESTAMP));
        BatchBuilder rows = new BatchBuilder(query.types());
        rows.appendRow(1L);
        load(writeAsKdb(folder.resolve("query"), query, rows));
        assertThat(definition()).contains("TIMESERIES(listed)");
        session.execute("DROP TABLE t");
        load(writeAsKdb(folder.resolve("table"), new FileSchema(query.names(), query.types(), null, null), rows));
        assertThat(definition()).doesNotContain("TIMESERIES");
    }

    private static Path writeAsKdb(Path file, FileSchema schema, BatchBuilder rows) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            new ParquetWriter(schema, Times.NANOS, 1, Allowance.UNLIMITED)
                    .write(rows.build().cursor(), out);
        }
        return file;
    }

    @Test
    void whatNoColumnHoldsIsRefusedWithItsPlace() {
        Stream.of(
                        List.of("18446744073709551615::UBIGINT", "'18446744073709551615' is out of range for LONG"),
                        List.of("TIMESTAMP '9999-12-31'", "'9999-12-31T00:00:00' is outside the range of TIMESTAMP"),
                        List.of("DATE '1600-01-01'", "'1600-01-01' is outside the range of TIMESTAMP"),
                        List.of("'\\xFF'::BLOB", "is not text in UTF-8"),
                        List.of("repeat('é', 600000)", "is longer than 1 MiB"))
                .forEach(each -> refusal(write("SELECT CASE WHEN n = 4999 THEN " + each.getFirst()
                                + " END AS v FROM range(6000) r(n)"))
                        .contains("f.parquet: row 5000, column 'v': ", each.getLast()));
        refusal(COMMITTED.resolve("pandas/wide_decimal.parquet"))
                .contains("row 2, column 'wide'", "is out of range for DECIMAL(38,0)");
        refusal(write("SELECT INTERVAL 1 DAY AS v")).contains("column 'v'", "INTERVAL");
    }

    @Test
    void aNestedColumnIsRefusedUnlessTheTableLacksIt() {
        Path file = write("SELECT 1 AS a, {'x': [1, 2], 'y': 3} AS book, 2 AS b");
        refusal(file).contains("column 'book' is nested");
        session.execute("CREATE TABLE t (a INT, b INT)");
        assertThat(load(file).notices())
                .containsExactly("column 'book' is left out, because the table has none so named");
        assertThat(rows()).containsExactly("1|2");
    }
}
