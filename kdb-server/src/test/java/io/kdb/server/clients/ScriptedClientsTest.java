package io.kdb.server.clients;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.server.TestServer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The clients for Python, ODBC and node. Their scripts check what they read, and these tests check what they wrote. */
class ScriptedClientsTest {
    @AutoClose
    private final TestServer server = Market.serve();

    @ParameterizedTest
    @ValueSource(strings = {"psycopg2", "psycopg", "asyncpg"})
    void pythonDriversReadAndWriteEveryType(String driver) {
        Client.python(driver).run(server, "drivers.py", driver);
        assertTheNewTradeIsInItsCandle();
    }

    @Test
    void sqlAlchemyReflectsTablesAndViews() {
        Client.python("psycopg2, sqlalchemy").run(server, "reflection.py");
        assertThat(server.rows("SELECT * FROM desks")).containsExactly("rates|1");
    }

    @Test
    void pandasReadsAndWritesFrames() {
        Client.python("psycopg2, sqlalchemy, pandas").run(server, "frames.py");
        assertThat(server.rows("SELECT count(*), count(qty), sum(px) FROM copied"))
                .containsExactly("6|4|63.0");
    }

    @Test
    void odbcListsTablesAndKeysAndWrites() {
        Client.odbc().run(server, "odbc.py");
        assertTheNewTradeIsInItsCandle();
    }

    @Test
    void nodeReadsAndWritesEveryType() {
        Client.node().run(server, "node-pg.mjs");
        assertTheNewTradeIsInItsCandle();
    }

    private void assertTheNewTradeIsInItsCandle() {
        assertThat(server.rows("SELECT sym, high FROM candles WHERE ts = '2026-09-15T09:00:00Z'"))
                .containsExactly("É'X|7.25");
    }
}
