package io.kdb.server.pg;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.server.TestServer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A time filter whose bounds are parameters skips partitions as one with literals does. */
class TimeParametersTest {
    private record Filter(String condition, List<Object> values) {
        Filter(String condition, Object... values) {
            this(condition, List.of(values));
        }
    }

    private static final LocalDate DAY = LocalDate.of(2026, 9, 11);
    private static final List<Filter> OF_THE_MIDDLE_DAY = List.of(
            new Filter("ts >= ? AND ts < ?", OffsetDateTime.parse("2026-09-11T05:45+05:45"), DAY.plusDays(1)),
            new Filter("ts BETWEEN ? AND ?", DAY.atStartOfDay(), LocalDateTime.parse("2026-09-11T23:59:59")),
            new Filter("ts = ?", Timestamp.from(Instant.parse("2026-09-11T12:00:00Z"))),
            new Filter("CAST(ts AS date) = ?", DAY),
            new Filter("CAST(ts AS date) BETWEEN ? AND CAST(? AS date)", DAY, "2026-09-11"),
            new Filter("CAST(ts AS date) = CAST(CAST(? AS timestamp) + INTERVAL '-1 day' AS date)", DAY.plusDays(1)),
            new Filter("date_trunc('day', ts) = ?", DAY),
            new Filter("time_bucket(?, ts, ?) = ?", "1 day", "UTC", DAY),
            new Filter("CAST(ts AT TIME ZONE ? AS date) = ? AND date_part(?, ts) = 12", "UTC", DAY, "hour"),
            new Filter("date_trunc(?, ts) = date_trunc('day', CAST(? AS timestamptz))", "day", DAY.atTime(9, 30)),
            new Filter("date_trunc('day', ts) = to_timestamp(?, 'YYYY-MM-DD')", "2026-09-11"),
            new Filter("ts >= to_timestamp(?) AND extract(epoch FROM ts) < ?", 1_789_084_800L, 1_789_171_200L));

    @AutoClose
    private final TestServer server = new TestServer();

    @ParameterizedTest
    @ValueSource(strings = {"preferQueryMode=simple", "prepareThreshold=0", "prepareThreshold=-1"})
    void readsOnlyTheDayThatIsAskedFor(String mode) throws SQLException {
        server.sql(
                "CREATE TABLE t (ts TIMESTAMP, qty INT) TIMESERIES(ts) PARTITION BY DAY",
                "INSERT INTO t VALUES ('2026-09-10T23:59:59', 1), ('2026-09-11T12:00', 2), ('2026-09-12', 4)");
        try (Connection connection = DriverManager.getConnection(server.jdbcUrl() + "?user=admin&" + mode)) {
            connection.createStatement().execute("SET TIME ZONE 'UTC'");
            for (Filter filter : OF_THE_MIDDLE_DAY) {
                assertThat(run(connection, "SELECT", filter))
                        .as(filter.condition())
                        .isEqualTo("2");
                assertThat(run(connection, "EXPLAIN SELECT", filter)).contains("1 of 3 partition(s)");
            }
        }
    }

    private static String run(Connection connection, String verb, Filter filter) throws SQLException {
        try (PreparedStatement query = connection.prepareStatement(verb + " qty FROM t WHERE " + filter.condition())) {
            for (int i = 0; i < filter.values().size(); i++) {
                query.setObject(i + 1, filter.values().get(i));
            }
            StringJoiner lines = new StringJoiner("\n");
            for (ResultSet rows = query.executeQuery(); rows.next(); ) {
                lines.add(rows.getString(1));
            }
            return lines.toString();
        }
    }
}
