package io.kdb.sql.session;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.sql.error.SqlException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A database with a table of ticks and a view of it, and the means to ask a session what it sees. */
abstract class SessionCase {
    @TempDir
    Path directory;

    Engine engine;
    SqlSession owner;

    @BeforeEach
    void createTicks() {
        open();
        run(owner, "CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL, px DECIMAL(8, 2), qty LONG) TIMESERIES(ts)");
        run(owner, "CREATE MATERIALIZED VIEW volume AS SELECT ts, sum(qty) AS qty FROM ticks SAMPLE BY 1d");
    }

    @AfterEach
    void close() {
        engine.close();
    }

    void open() {
        engine = Engine.open(directory, EngineOptions.defaults());
        owner = engine.newSession();
    }

    static String tick(int quantity) {
        return "INSERT INTO ticks (ts, sym, px, qty) VALUES ('2026-01-01', 'A', 1, " + quantity + ")";
    }

    static Reply run(SqlSession session, String sql) {
        return succeed(session, sql).reply();
    }

    /** Each row's cells, joined by spaces. */
    static List<String> rows(SqlSession session, String sql) {
        return succeed(session, sql).rows().stream()
                .map(row -> String.join(" ", row))
                .toList();
    }

    /** The error's SQLSTATE and message, or "ok". */
    static String attempt(SqlSession session, String sql) {
        SqlException error = Outcome.of(session, sql).error();
        return error == null ? "ok" : error.state().code() + " " + error.getMessage();
    }

    private static Outcome succeed(SqlSession session, String sql) {
        Outcome outcome = Outcome.of(session, sql);
        assertThat(outcome.error()).as(sql).isNull();
        return outcome;
    }
}
