package io.kdb.cli.endurance;

import io.kdb.cli.ServerProcess;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** A connection to the PostgreSQL port whose queries read the tables that they name, and never a view in their place. */
public final class Sql implements AutoCloseable {
    private final Connection connection;

    Sql(ServerProcess server) throws SQLException {
        connection = server.connect();
        run("SET view_rewrite = off");
    }

    Connection connection() {
        return connection;
    }

    void run(String statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(statements);
        }
    }

    List<String> rows(String query) throws SQLException {
        return rows(connection, query);
    }

    /** Each as its values, joined by {@code |}. */
    public static List<String> rows(Connection connection, String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(result.getString(column));
                }
                rows.add(row.toString());
            }
            return rows;
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
