package io.kdb.server.fuzz;

import io.kdb.api.Database;
import io.kdb.api.Result;
import io.kdb.api.Session;
import io.kdb.api.Settings;
import io.kdb.sql.session.Engine;
import io.kdb.store.table.Snapshot;
import java.time.Duration;
import java.util.List;

/** The small temporary database of {@code market.sql}: every type, rows in segments and in tails, and views of each kind. */
final class Market implements AutoCloseable {
    /** Its tables, which all have the same columns. */
    static final List<String> TABLES = List.of("trades", "quotes", "orders");

    static final Settings SETTINGS = Settings.defaults()
            .withThreads(1)
            .withMaxResultMemory(16 << 20)
            .withMaxGroups(100_000)
            .withQueryTimeout(Duration.ofSeconds(20));

    private Database database = create();

    static Database create() {
        Database created = Database.temporary(SETTINGS);
        try (Session session = created.session()) {
            Texts.lines("market.sql").forEach(sql -> session.execute(sql).close());
        }
        return created;
    }

    static long lastCommit(Database database) {
        try (Snapshot snapshot = database.unwrap(Engine.class).store().snapshot()) {
            return snapshot.commit();
        }
    }

    /** Runs a statement, and reads the first thousand rows in each of the forms that a value has. */
    static void read(Session session, String sql, Object... parameters) {
        try (Result result = session.execute(sql, parameters)) {
            for (int row = 0; row < 1000 && result.hasRows() && result.next(); row++) {
                for (int column = 0; column < result.columns().size(); column++) {
                    result.getString(column);
                    result.getObject(column);
                }
            }
        }
    }

    Database database() {
        return database;
    }

    long lastCommit() {
        return lastCommit(database);
    }

    /** Starts again, so that a finding does not depend on the inputs before it. */
    void reset() {
        database.close();
        database = create();
    }

    @Override
    public void close() {
        database.close();
    }
}
