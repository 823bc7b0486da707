package io.kdb.sql.columnar.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.api.Database;
import io.kdb.api.ExportTimes;
import io.kdb.api.KdbException;
import io.kdb.api.Result;
import io.kdb.api.Session;
import io.kdb.api.Settings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.StringJoiner;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SortingColumn;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** DuckDB reads what KDB writes. In its queries, {@code @} is the file. */
class ParquetWriterTest {
    @AutoClose
    private static final Database DATABASE =
            Database.temporary(Settings.defaults().withThreads(1));

    @AutoClose
    private static Connection duck;

    @AutoClose
    private final Session session = DATABASE.session();

    private final Path file;

    ParquetWriterTest(@TempDir Path folder) {
        file = folder.resolve("rows.parquet");
    }

    @BeforeAll
    static void startDuckDb() throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        duck = DriverManager.getConnection("jdbc:duckdb:", settings);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            true                                    | BOOLEAN       | true
            (-2147483647)::INT                      | INTEGER       | -2147483647
            9223372036854775807                     | BIGINT        | 9223372036854775807
            'NaN'::DOUBLE                           | DOUBLE        | nan
            '-Infinity'::DOUBLE                     | DOUBLE        | -inf
            '-0'::DOUBLE                            | DOUBLE        | -0.0
            (-99)::DECIMAL(2,0)                     | DECIMAL(2,0)  | -99
            9999999.99::DECIMAL(9,2)                | DECIMAL(9,2)  | 9999999.99
            '-9999999999999999999999999999999999.9999'::DECIMAL(38,4) | DECIMAL(38,4) | -9999999999999999999999999999999999.9999
            'é😀'                                   | VARCHAR       | é😀
            ''::SYMBOL                              | VARCHAR       | ``
            DATE '1969-12-31'                       | DATE          | 1969-12-31
            INTERVAL '1 month 2 days'               | VARCHAR       | 1 mon 2 days
            ARRAY[1::LONG, NULL, 3]                 | BIGINT[]      | [1, NULL, 3]
            ARRAY['a', 'b']                         | VARCHAR[]     | [a, b]
            '{}'::INT[]                             | INTEGER[]     | []
            """)
    void eachTypeSurvivesBesideANull(String value, String type, String text) throws Exception {
        export("SELECT CASE WHEN n <> 2 THEN " + value + " END AS v FROM generate_series(1, 3) g(n)");
        String shown = type + " " + text;
        assertThat(read("SELECT typeof(v), v::VARCHAR FROM @")).containsExactly(shown, type + " null", shown);
    }

    /** Each column takes another way through the encodings, over several pages and row groups. */
    @Test
    void manyRowsComeBackInTheirOrder() throws Exception {
        String columns = """
                n, n % 3 = 0 AS b, CASE WHEN n % 1000 < 600 THEN n * n * n % 1000003 END AS gaps,
                CASE WHEN n % 2 = 0 THEN 9223372036854775807 - n ELSE n - 9223372036854775807 END AS wide,
                (CASE WHEN n % 3 = 0 THEN 2147483647 - n ELSE n - 2147483647 END)::INT AS wide_int,
                (n * 7 % 300)::INT AS few, CASE WHEN n % 50 < 23 THEN 1 ELSE n % 5 END AS runs,
                n::DOUBLE / 7 AS ratio, (n % 900)::DOUBLE / 4 AS price, CASE WHEN n > 40000 THEN n END AS late,
                't' || n::VARCHAR AS text, CASE WHEN n % 9 > 0 THEN 's' || (n % 70)::VARCHAR END AS name,
                (n - 99)::DECIMAL(12,3) AS amount, CASE WHEN n % 4 = 0 THEN ARRAY[n, NULL, 5] END AS list
                FROM generate_series(1, 160000) g(n)""";
        export("SELECT " + columns);
        assertThat(footer().getRow_groups()).hasSize(2);
        assertThat(read("SELECT count(*), count(*) FILTER (n <> file_row_number + 1)"
                        + " FROM read_parquet(@, file_row_number = true)"))
                .containsExactly("160000 0");
        assertThat(read("SELECT " + columns + " EXCEPT SELECT * FROM @")).isEmpty();
    }

    @Test
    void aGroupThatIsUsedAgainShowsNothingOfItsEarlierRows() throws Exception {
        String query = "SELECT n, CASE WHEN n > 200000 THEN n END AS late, CASE WHEN n < 300000 THEN 'x' END AS early"
                + " FROM generate_series(1, 450000) g(n)";
        export(query);
        assertThat(footer().getRow_groups()).hasSize(4);
        assertThat(read("SELECT count(*) FROM (" + query + " INTERSECT FROM @)"))
                .containsExactly("450000");
    }

    @Test
    void timesAreInstantsWhateverTheSessionsZone() throws Exception {
        session.execute("SET TIME ZONE 'Asia/Kathmandu'");
        export("SELECT TIMESTAMP '1970-01-01 05:29:59.999999' AS ts");
        assertThat(read("SELECT typeof(ts), epoch_us(ts) FROM @")).containsExactly("TIMESTAMP WITH TIME ZONE -1");
    }

    @Test
    void aFinerTimeIsKeptOrCutOnlyOnRequest() throws Exception {
        String query = "SELECT TIMESTAMP '1969-12-31T23:59:59.999998999Z' AS seen";
        assertThatThrownBy(() -> export(query))
                .isInstanceOf(KdbException.class)
                .hasMessageContainingAll("column 'seen'", "59.999998999", "nanos", "truncate");
        assertThatThrownBy(() -> export("SELECT ARRAY[seen] AS many FROM (" + query + ")"))
                .hasMessageContaining("column 'many'");

        write(session.execute(query), ExportTimes.TRUNCATE);
        assertThat(read("SELECT epoch_us(seen) FROM @")).containsExactly("-2");

        write(session.execute(query), ExportTimes.NANOS);
        assertThat(footer().getSchema().getLast().getLogicalType())
                .asString()
                .contains("isAdjustedToUTC:true", "NANOS");
        assertThat(statistics(0).getMin_value())
                .isEqualTo(ByteBuffer.allocate(8)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putLong(-1001)
                        .array());
    }

    @Test
    void aDateThatParquetCannotHoldIsRefused() {
        assertThatThrownBy(() -> export("SELECT DATE '2026-01-01' + 2147483647 AS far"))
                .hasMessageContainingAll("column 'far'", "out of the format's range");
    }

    @Test
    void statisticsBoundTheValuesUnlessOneIsNotANumber() throws Exception {
        export("""
                SELECT i::INT, d::DOUBLE, nan::DOUBLE, m::DECIMAL(5,1), t FROM (VALUES
                (-5, '0', '1', -1.5, 'z'), (7, '2.5', 'NaN', 200, 'é'), (NULL, '1', '3', 0, 'a')) v(i, d, nan, m, t)""");
        assertThat(
                        read(
                                "SELECT stats_min_value, stats_max_value, stats_null_count, compression FROM parquet_metadata(@)"))
                .containsExactly(
                        "-5 7 1 ZSTD", "-0.0 2.5 0 ZSTD", "null null 0 ZSTD", "-1.5 200.0 0 ZSTD", "a é 0 ZSTD");
        assertThat(statistics(2).isSetMax_value()).isFalse();
    }

    @Test
    void anEmptyResultHasItsColumnsUnderNamesThatDiffer() throws Exception {
        export("SELECT 1 AS a, 2 AS \"A\", 3 AS a_2, NULL AS \"x.y, é\" WHERE false");
        assertThat(read("SELECT column_name FROM (DESCRIBE FROM @)")).containsExactly("a", "A_3", "a_2", "x.y, é");
        assertThat(read("SELECT count(*) FROM @")).containsExactly("0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ticks", "Bars"})
    void aTableOrMaterializedViewIsSortedAndSaysSo(String name) throws Exception {
        session.execute("CREATE TABLE IF NOT EXISTS ticks (ts TIMESTAMP, \"my sym\" SYMBOL, n LONG) TIMESERIES(ts)");
        session.execute("CREATE MATERIALIZED VIEW IF NOT EXISTS bars AS"
                + " SELECT ts, \"my sym\", sum(n) AS n FROM ticks SAMPLE BY 1d");
        session.execute("DELETE FROM ticks");
        session.execute("INSERT INTO ticks VALUES ('2026-01-01', NULL, 4), ('2026-01-03', 'B', 3),"
                + " ('2026-01-02', 'B', 2), ('2026-01-04', 'A', 1)");

        write(session.readTable(name), ExportTimes.MICROS);

        assertThat(read("SELECT \"my sym\", n FROM @")).containsExactly("A 1", "B 2", "B 3", "null 4");
        assertThat(read("SELECT encodings FROM parquet_metadata(@) WHERE column_id = 1")
                        .getFirst())
                .contains("RLE_DICTIONARY");
        assertThat(footer().getRow_groups().getFirst().getSorting_columns())
                .containsExactly(new SortingColumn(1, false, false), new SortingColumn(0, false, false));
        assertThat(footer().getKey_value_metadata())
                .contains(
                        new KeyValue("kdb.type.my sym").setValue("SYMBOL"),
                        new KeyValue("kdb.key_column").setValue("my sym"),
                        new KeyValue("kdb.time_column").setValue("ts"));
    }

    @Test
    void aTransactionExportsItsOwnTable() throws Exception {
        session.execute("BEGIN");
        session.execute("CREATE TABLE mine (sym SYMBOL)");
        session.execute("INSERT INTO mine VALUES ('B'), ('A')");
        write(session.readTable("mine"), ExportTimes.MICROS);
        assertThat(read("FROM @")).containsExactly("A", "B");
    }

    @Test
    void aQueryThatFailsLateLeavesNoParquet() {
        assertThatThrownBy(() -> export("SELECT n, CAST(CASE WHEN n < 2000000 THEN '1' ELSE 'x' END AS INT)"
                        + " FROM generate_series(1, 2000000) g(n)"))
                .hasMessageContaining("'x' is not a valid INT");
        assertThatThrownBy(() -> read("FROM @")).isInstanceOf(SQLException.class);
    }

    @Test
    void theRowsThatAreHeldCountAgainstTheMemoryOfQueries() throws Exception {
        try (Database small = Database.temporary(Settings.defaults().withMaxTotalMemory(1 << 20));
                Session other = small.session()) {
            assertThatThrownBy(
                            () -> write(other.execute("SELECT * FROM generate_series(1, 900000)"), ExportTimes.MICROS))
                    .hasMessageContaining("--max-total-memory");
            write(other.execute("SELECT * FROM generate_series(1, 9000)"), ExportTimes.MICROS);
        }
        assertThat(read("SELECT count(*) FROM @")).containsExactly("9000");
    }

    private void export(String query) throws IOException {
        write(session.execute(query), ExportTimes.MICROS);
    }

    private void write(Result rows, ExportTimes times) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            rows.writeParquet(out, times);
        }
    }

    private List<String> read(String query) throws SQLException {
        try (Statement statement = duck.createStatement();
                ResultSet result = statement.executeQuery(query.replace("@", "'" + file + "'"))) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                StringJoiner row = new StringJoiner(" ");
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(result.getString(column));
                }
                rows.add(row.toString());
            }
            return rows;
        }
    }

    private Statistics statistics(int column) throws IOException {
        RowGroup group = footer().getRow_groups().getFirst();
        return group.getColumns().get(column).getMeta_data().getStatistics();
    }

    private FileMetaData footer() throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        int end = bytes.length - 8;
        int length = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(end);
        return Util.readFileMetaData(new ByteArrayInputStream(bytes, end - length, length));
    }
}
