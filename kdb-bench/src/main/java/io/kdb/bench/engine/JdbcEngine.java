package io.kdb.bench.engine;

import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** An engine that is queried over JDBC. */
abstract class JdbcEngine implements Engine {
    private Connection connection;

    JdbcEngine(Connection connection) {
        this.connection = connection;
    }

    final Connection connection() {
        return connection;
    }

    final void reconnect(Connection replacement) {
        connection = replacement;
    }

    @Override
    public final void execute(String sql) throws SQLException {
        try (var statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public final Answer query(String sql) throws SQLException {
        try (var statement = connection.createStatement();
                var result = statement.executeQuery(sql)) {
            int columns = result.getMetaData().getColumnCount();
            List<List<@Nullable Object>> rows = new ArrayList<>();
            while (result.next()) {
                List<@Nullable Object> row = new ArrayList<>(columns);
                for (int column = 1; column <= columns; column++) {
                    row.add(value(result, column));
                }
                rows.add(row);
            }
            return new Answer(rows);
        }
    }

    @Override
    public final boolean answersWithin(String sql, int seconds) throws SQLException {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
        try (var statement = connection.createStatement()) {
            statement.setQueryTimeout(seconds);
            statement.execute(sql);
            return true;
        } catch (SQLException e) {
            if (System.nanoTime() - deadline < 0) {
                throw e;
            }
            return false;
        }
    }

    private @Nullable Object value(ResultSet result, int column) throws SQLException {
        return switch (result.getObject(column)) {
            case null -> null;
            case Double real -> real;
            case Number whole -> whole.longValue();
            case Timestamp _, LocalDateTime _ -> instant(result, column);
            case Object other -> other.toString();
        };
    }

    Instant instant(ResultSet result, int column) throws SQLException {
        return result.getObject(column, LocalDateTime.class).toInstant(ZoneOffset.UTC);
    }

    @Override
    public void close() throws IOException {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new IOException(e);
        }
    }
}
