package io.kdb.server.pg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.server.TestServer;
import io.kdb.store.table.Snapshot;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.postgresql.util.PGInterval;

class JdbcQueriesTest {
    private static final String TRADES =
            "CREATE TABLE t (time TIMESTAMP, symbol SYMBOL, price DOUBLE) TIMESTAMP(time) PARTITION BY DAY";

    @AutoClose
    private final TestServer server = new TestServer();

    static Stream<String> modes() {
        return Stream.of("preferQueryMode=simple", "prepareThreshold=0", "prepareThreshold=1", "prepareThreshold=-1");
    }

    /** The driver sends the JVM's zone when it connects, and writes and reads times in it. */
    @ParameterizedTest
    @MethodSource("modes")
    void timesSurviveAJvmInKathmandu(String mode) throws SQLException {
        server.sql(TRADES);
        TimeZone before = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("Asia/Kathmandu"));
        try (Connection connection = connect(mode);
                PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, 'NABIL', 504.9)");
                PreparedStatement select = connection.prepareStatement("SELECT *, time::date FROM t WHERE time = ?")) {
            for (String utc :
                    List.of("1969-12-31T20:00:00.000001Z", "1985-06-01T19:00:00Z", "2026-09-10T18:20:30.123456Z")) {
                Timestamp time = Timestamp.from(Instant.parse(utc));
                insert.setTimestamp(1, time);
                assertThat(insert.executeUpdate()).isEqualTo(1);
                assertThat(server.rows("SELECT count(*) FROM t WHERE time = '" + utc + "'"))
                        .containsExactly("1");
                select.setObject(1, Instant.parse(utc).atOffset(ZoneOffset.UTC));
                assertThat(row(select.executeQuery()))
                        .containsExactly(
                                time,
                                "NABIL",
                                504.9,
                                Date.valueOf(time.toLocalDateTime().toLocalDate()));
            }
        } finally {
            TimeZone.setDefault(before);
        }
    }

    @ParameterizedTest
    @MethodSource("modes")
    void valuesComeBackAsTheyWent(String mode) throws SQLException {
        List<Object> values = List.of(
                true,
                Integer.MIN_VALUE,
                Long.MAX_VALUE,
                0.1 + 0.2,
                -1e-300,
                1e15,
                123456.789,
                Double.NaN,
                Double.NEGATIVE_INFINITY,
                new BigDecimal("-12345.670"),
                new BigDecimal("0.00000001"),
                new BigDecimal("100000000"),
                "",
                "é😀'\\",
                LocalDate.of(1999, 12, 31));
        try (Connection connection = connect(mode);
                PreparedStatement echo = connection.prepareStatement("SELECT ?")) {
            for (Object value : values) {
                for (int run = 0; run < 3; run++) {
                    echo.setObject(1, value);
                    ResultSet rows = echo.executeQuery();
                    assertThat(rows.next()).isTrue();
                    assertThat(rows.getObject(1, value.getClass())).isEqualTo(value);
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("modes")
    void arraysAndIntervalsTravelBothWays(String mode) throws SQLException {
        String[] names = {"a,b", null, "NULL", "\"q\" \\"};
        try (Connection connection = connect(mode);
                PreparedStatement select = connection.prepareStatement(
                        "SELECT ?::text[], 3 = ANY(?), ARRAY[1.5::float8, NULL], ARRAY[TIMESTAMP '2026-09-10T01:02:03Z'],"
                                + " ? + INTERVAL '1 day', ?::numeric(6,2)[]")) {
            select.setArray(1, connection.createArrayOf("text", names));
            select.setObject(2, new long[] {1, 3});
            select.setObject(3, new PGInterval(0, 1, 0, 2, 3, 4.5));
            select.setArray(
                    4, connection.createArrayOf("numeric", new BigDecimal[] {new BigDecimal("1.25"), BigDecimal.TEN}));
            for (int run = 0; run < 3; run++) {
                ResultSet rows = select.executeQuery();
                assertThat(rows.next()).isTrue();
                assertThat(rows.getArray(1).getArray()).isEqualTo(names);
                assertThat(rows.getBoolean(2)).isTrue();
                assertThat(rows.getArray(3).getArray()).isEqualTo(new Double[] {1.5, null});
                assertThat(rows.getArray(4).getArray())
                        .isEqualTo(new Timestamp[] {Timestamp.from(Instant.parse("2026-09-10T01:02:03Z"))});
                assertThat(rows.getObject(5)).isEqualTo(new PGInterval(0, 1, 1, 2, 3, 4.5));
                assertThat(rows.getArray(6).getArray())
                        .isEqualTo(new BigDecimal[] {new BigDecimal("1.25"), new BigDecimal("10.00")});
            }
        }
    }

    @Test
    void describesParametersAndColumns() throws SQLException {
        server.sql(TRADES);
        try (Connection connection = server.connect();
                PreparedStatement select = connection.prepareStatement(
                        "SELECT time, symbol, price::decimal(9,2) FROM t WHERE time > ? AND price < ?")) {
            ParameterMetaData parameters = select.getParameterMetaData();
            assertThat(List.of(parameters.getParameterTypeName(1), parameters.getParameterTypeName(2)))
                    .containsExactly("timestamptz", "float8");
            ResultSetMetaData columns = select.getMetaData();
            assertThat(List.of(
                            columns.getColumnTypeName(1), columns.getColumnTypeName(2), columns.getColumnTypeName(3)))
                    .containsExactly("timestamptz", "text", "numeric");
        }
    }

    @Test
    void fetchesInInstalmentsFromOneSnapshot() throws SQLException {
        server.sql("CREATE TABLE n AS SELECT * FROM generate_series(1, 10000) AS s(i)");
        try (Connection connection = server.connect();
                Statement select = connection.createStatement()) {
            connection.setAutoCommit(false);
            select.setFetchSize(777);
            ResultSet rows = select.executeQuery("SELECT i FROM n");
            server.sql("DELETE FROM n");
            long count = 0;
            while (rows.next()) {
                assertThat(rows.getLong(1)).isEqualTo(++count);
            }
            assertThat(count).isEqualTo(10_000);
        }
    }

    @Test
    void aBatchIsOneCommitOrNone() throws SQLException {
        server.sql("CREATE TABLE n (id INT PRIMARY KEY)");
        try (Connection connection = server.connect();
                PreparedStatement insert = connection.prepareStatement("INSERT INTO n VALUES (?)")) {
            long before = lastCommit();
            assertThat(batch(insert, IntStream.range(0, 100))).hasSize(100).containsOnly(1);
            assertThat(lastCommit()).isEqualTo(before + 1);
            assertThatThrownBy(() -> batch(insert, IntStream.of(100, 101, 0, 102)))
                    .hasFieldOrPropertyWithValue("SQLState", "23505");
            assertThat(server.rows("SELECT count(*) FROM n")).containsExactly("100");
        }
    }

    @Test
    void aSavepointMendsAFailedTransaction() throws SQLException {
        server.sql("CREATE TABLE n (id INT)");
        try (Connection connection = server.connect();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.execute("INSERT INTO n VALUES (1)");
            Savepoint mark = connection.setSavepoint();
            assertThatThrownBy(() -> statement.execute("SELECT nothing"))
                    .hasFieldOrPropertyWithValue("SQLState", "42703")
                    .hasMessageContaining("Position: 8");
            assertThatThrownBy(() -> statement.execute("SELECT 1")).hasFieldOrPropertyWithValue("SQLState", "25P02");
            connection.rollback(mark);
            connection.commit();
            assertThat(server.rows("SELECT * FROM n")).containsExactly("1");
        }
    }

    @Test
    void theDriverPreparesAgainWhenATableChanges() throws SQLException {
        server.sql("CREATE TABLE n (a INT)", "INSERT INTO n VALUES (1)");
        try (Connection connection = connect("prepareThreshold=1");
                PreparedStatement select = connection.prepareStatement("SELECT * FROM n")) {
            assertThat(row(select.executeQuery())).containsExactly(1);
            assertThat(row(select.executeQuery())).containsExactly(1);
            server.sql("DROP TABLE n", "CREATE TABLE n (a DOUBLE, b VARCHAR)", "INSERT INTO n VALUES (2, 'x')");
            assertThat(row(select.executeQuery())).containsExactly(2.0, "x");
        }
    }

    @Test
    void aNoticeIsAWarning() throws SQLException {
        server.sql("CREATE VIEW v AS SELECT 1");
        try (Connection connection = server.connect();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE VIEW IF NOT EXISTS v AS SELECT 2");
            assertThat(statement.getWarnings().getMessage())
                    .isEqualTo("view 'v' already exists; kept the old definition");
        }
    }

    private Connection connect(String mode) throws SQLException {
        return DriverManager.getConnection(server.jdbcUrl() + "?user=admin&" + mode);
    }

    private long lastCommit() {
        try (Snapshot snapshot = server.engine().store().snapshot()) {
            return snapshot.commit();
        }
    }

    private static int[] batch(PreparedStatement insert, IntStream ids) throws SQLException {
        for (int id : ids.toArray()) {
            insert.setInt(1, id);
            insert.addBatch();
        }
        return insert.executeBatch();
    }

    private static List<Object> row(ResultSet rows) throws SQLException {
        assertThat(rows.next()).isTrue();
        List<Object> values = new ArrayList<>();
        while (values.size() < rows.getMetaData().getColumnCount()) {
            values.add(rows.getObject(values.size() + 1));
        }
        return values;
    }
}
