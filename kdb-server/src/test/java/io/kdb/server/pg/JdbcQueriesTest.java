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
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JdbcQueriesTest {
    @AutoClose
    private final TestServer server = new TestServer();

    @ParameterizedTest
    @ValueSource(strings = {"preferQueryMode=simple", "prepareThreshold=0", "prepareThreshold=1"})
    void writesAndReadsRows(String mode) throws SQLException {
        server.sql("CREATE TABLE t (time TIMESTAMP, symbol SYMBOL, price DOUBLE) TIMESTAMP(time) PARTITION BY DAY");
        try (Connection connection = DriverManager.getConnection(
                        server.jdbcUrl() + "?user=admin&assumeMinServerVersion=15&" + mode);
                PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?)");
                PreparedStatement select = connection.prepareStatement("SELECT * FROM t WHERE price = ?")) {
            for (int i = 0; i < 3; i++) {
                Timestamp time = Timestamp.from(
                        Instant.parse("2026-09-10T09:15:30.123456Z").plusSeconds(i));
                insert.setTimestamp(1, time);
                insert.setString(2, "NABIL");
                insert.setDouble(3, 504.9 + i);
                assertThat(insert.executeUpdate()).isEqualTo(1);
                select.setDouble(1, 504.9 + i);
                ResultSet rows = select.executeQuery();
                assertThat(rows.next()).isTrue();
                assertThat(List.of(rows.getObject(1), rows.getObject(2), rows.getObject(3)))
                        .containsExactly(time, "NABIL", 504.9 + i);
            }
        }
    }
}
