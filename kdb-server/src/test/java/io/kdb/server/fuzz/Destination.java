package io.kdb.server.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.api.Database;
import io.kdb.api.Result;
import io.kdb.api.Session;
import io.kdb.sql.print.Printer;
import io.kdb.sql.session.Engine;
import io.kdb.store.table.Snapshot;
import java.io.IOException;
import java.util.List;

/** A temporary database for inputs that write. Each finds just the table {@code trades} there, with two rows. */
final class Destination implements AutoCloseable {
    private static final String TRADES = "CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG, n INT,"
            + " note VARCHAR(20), fee DECIMAL(12,2), ok BOOLEAN) TIMESERIES(ts) PARTITION BY DAY";
    private static final String ROWS =
            "INSERT INTO trades VALUES ('2026-09-14T10:00:00Z', 'AAPL', 1.5, 1, 2, 'é', -3.25,"
                    + " true), ('2026-09-15', NULL, NULL, NULL, NULL, NULL, NULL, NULL)";

    interface Write {
        void run() throws IOException;
    }

    private final Database database = Database.temporary(Market.SETTINGS);
    private long restoredAt;

    Destination() {
        restore();
    }

    Database database() {
        return database;
    }

    /** Runs one write, which must commit nothing if it fails. */
    void allOrNothing(Write write) throws IOException {
        try {
            write.run();
        } catch (RuntimeException e) {
            Refusals.requireClear(e);
            assertThat(Market.lastCommit(database))
                    .as("the last commit after: " + e)
                    .isEqualTo(restoredAt);
            throw e;
        }
    }

    long count(String table) {
        try (Session session = database.session();
                Result result = session.execute("SELECT count(*) FROM " + Printer.name(table))) {
            result.next();
            return result.getLong(0);
        }
    }

    /** Reads back what the last input has stored, which must work, and takes it out again. */
    void readAndRestore() {
        if (Market.lastCommit(database) == restoredAt) {
            return;
        }
        try (Session session = database.session()) {
            tables().forEach(table -> Market.read(session, "SELECT * FROM " + table));
        } catch (RuntimeException e) {
            throw new AssertionError("what was stored cannot be read", e);
        } finally {
            restore();
        }
    }

    private void restore() {
        try (Session session = database.session()) {
            Market.read(session, "BEGIN");
            tables().forEach(table -> Market.read(session, "DROP TABLE " + table));
            List.of(TRADES, ROWS, "COMMIT").forEach(sql -> Market.read(session, sql));
        }
        restoredAt = Market.lastCommit(database);
    }

    private List<String> tables() {
        try (Snapshot snapshot = database.unwrap(Engine.class).store().snapshot()) {
            return snapshot.tables().stream()
                    .map(table -> Printer.name(table.schema().name()))
                    .toList();
        }
    }

    @Override
    public void close() {
        database.close();
    }
}
