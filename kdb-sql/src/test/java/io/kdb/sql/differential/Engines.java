package io.kdb.sql.differential;

import io.kdb.api.Database;
import io.kdb.api.Result;
import io.kdb.api.Session;
import io.kdb.api.Settings;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** KDB and DuckDB side by side in this process, each on one thread. */
final class Engines implements AutoCloseable {
    private final Database database = Database.temporary(Settings.defaults().withThreads(1));
    private final Session session = database.session();
    private final Connection duck;

    Engines() throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("threads", "1");
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        duck = DriverManager.getConnection("jdbc:duckdb:", settings);
    }

    void load(Dataset data) throws SQLException {
        for (Sql step : data.steps()) {
            if (step.equals(Dataset.CHECKPOINT)) {
                database.checkpoint();
            } else {
                session.execute(step.kdb()).close();
                executeInDuck(step.duck());
            }
        }
    }

    void optimizeDuck(boolean on) throws SQLException {
        executeInDuck(on ? "PRAGMA enable_optimizer" : "PRAGMA disable_optimizer");
    }

    Answer kdb(Query query) {
        List<List<Object>> rows = new ArrayList<>();
        try (Result result = session.execute(query.statement().kdb())) {
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (Term column : query.columns()) {
                    row.add(Answer.plain(result.getObject(row.size()), column.type()));
                }
                rows.add(row);
            }
        }
        return new Answer(rows);
    }

    Answer duck(Query query) throws SQLException {
        List<List<Object>> rows = new ArrayList<>();
        try (Statement statement = duck.createStatement();
                ResultSet result = statement.executeQuery(query.statement().duck())) {
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (Term column : query.columns()) {
                    int place = row.size() + 1;
                    Object value = result.getObject(place);
                    row.add(Answer.plain(
                            value instanceof Timestamp ? result.getObject(place, LocalDateTime.class) : value,
                            column.type()));
                }
                rows.add(row);
            }
        }
        return new Answer(rows);
    }

    private void executeInDuck(String sql) throws SQLException {
        try (Statement statement = duck.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public void close() throws SQLException {
        try (database) {
            duck.close();
        }
    }
}
