package io.kdb.server.clients;

import io.kdb.server.TestServer;

/** The database that every client is shown: tables with and without keys, and one view of each kind. */
final class Market {
    private Market() {}

    static TestServer serve() {
        TestServer server = new TestServer();
        server.sql(
                "CREATE TABLE trades (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY",
                """
                INSERT INTO trades VALUES ('2026-09-14T10:00:05.000123Z', 'AAA', 10.5, 100),
                  ('2026-09-14T10:00:40Z', 'AAA', 12, 300), ('2026-09-14T10:01:10Z', 'BBB', 9, NULL)""",
                "CREATE TABLE venues (id INT PRIMARY KEY, fee DECIMAL(8,4) DEFAULT 0.5, lit BOOLEAN)",
                "INSERT INTO venues VALUES (1, 0.0025, true)",
                "CREATE TABLE desks (name STRING NOT NULL, venue INT REFERENCES venues (id) ON DELETE CASCADE)",
                "CREATE MATERIALIZED VIEW candles AS SELECT ts, sym, max(px) AS high FROM trades SAMPLE BY 1m",
                "CREATE VIEW dear AS SELECT sym, px FROM trades WHERE px > 10",
                "CREATE CACHED VIEW totals AS SELECT count(*) AS n FROM trades");
        return server;
    }
}
