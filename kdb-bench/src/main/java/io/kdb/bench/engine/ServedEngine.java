package io.kdb.bench.engine;

import io.kdb.bench.data.Market;
import io.kdb.bench.data.Quotes;
import io.kdb.bench.data.Trades;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;

/**
 * A server with materialized views that follow their table. Queries go over its PostgreSQL port, and rows as line
 * protocol over HTTP.
 */
public abstract class ServedEngine extends JdbcEngine {
    private final ServerProcess server;
    private final String byDay;

    /** @param byDay what makes a table a time series on {@code ts}, with a partition for each day */
    ServedEngine(ServerProcess server, String byDay) throws Exception {
        super(server.start());
        this.server = server;
        this.byDay = byDay;
    }

    /** Names a table that starts with the rows of {@code trades} and may be written to. */
    public abstract String liveTable() throws Exception;

    /** Waits until a query sees every write to a table that has been acknowledged. */
    public abstract void awaitTable(String name) throws Exception;

    /** Waits until a view holds every row that a query sees in its table. */
    public abstract void awaitView(String name) throws Exception;

    /** Has each commit synced before it is acknowledged, until the result is closed. */
    public abstract AutoCloseable syncCommits() throws Exception;

    /** Opens another connection, for a second reader. */
    public final Connection connect() throws SQLException {
        return server.connect();
    }

    /** Creates a table with the columns of {@code trades}. */
    public final void createTrades(String name) throws SQLException {
        execute("CREATE TABLE " + name + " " + Sql.TRADE_COLUMNS + byDay);
    }

    public final void createView(String name, String query) throws SQLException {
        execute("CREATE MATERIALIZED VIEW " + name + " AS (" + query + ") PARTITION BY DAY");
    }

    /** Creates a materialized view and waits until it holds all its rows. */
    public final void buildView(String name, String query) throws Exception {
        createView(name, query);
        awaitView(name);
    }

    /** Sends {@link LineBodies}, and returns when they are acknowledged, which may be before they are visible. */
    public final void send(List<byte[]> bodies) throws IOException {
        for (byte[] body : bodies) {
            server.post("/write?precision=u", body);
        }
    }

    /** Reads every value of a query's trades, and keeps only one row of sums. */
    public final Answer fetchTrades(String sql) throws SQLException {
        try (var statement = connection().createStatement();
                var result = statement.executeQuery(sql)) {
            long rows = 0;
            long checksum = 0;
            double prices = 0;
            for (; result.next(); rows++) {
                checksum += instant(result, 1).toEpochMilli()
                        + (long) result.getString(2).hashCode();
                checksum += result.getLong(3) + result.getLong(4) + result.getLong(6);
                prices += result.getDouble(5);
            }
            return new Answer(List.of(List.of(rows, checksum, prices)));
        }
    }

    /** Ends the process. Only {@link #start} and {@link #close} may follow. */
    public final void stop() throws SQLException {
        connection().close();
        server.stop();
    }

    /** Starts a new process on the same data. */
    public final void start() throws Exception {
        reconnect(server.start());
    }

    final void loadTrades(Market market) throws Exception {
        createTrades("trades");
        for (Trades batch : market.trades()) {
            send(LineBodies.of("trades", batch));
        }
        awaitTable("trades");
    }

    final void loadQuotesAndSectors(Market market) throws Exception {
        execute("CREATE TABLE quotes " + Sql.QUOTE_COLUMNS + byDay);
        for (Quotes batch : market.quotes()) {
            send(LineBodies.of(batch));
        }
        execute(Sql.CREATE_SECTORS);
        for (String insert : Sql.fillSectors(market)) {
            execute(insert);
        }
        awaitTable("quotes");
    }

    final boolean hasRefreshed(String view) throws SQLException {
        String state = "SELECT count(*) FROM materialized_views() WHERE view_name = " + Sql.quote(view)
                + " AND view_status = 'valid' AND refresh_base_table_txn = base_table_txn";
        return query(state).number(0) == 1;
    }

    /** pgJDBC gives this type for a timestamp with a zone, and for one without, which it takes as UTC. */
    @Override
    final Instant instant(ResultSet result, int column) throws SQLException {
        return result.getObject(column, OffsetDateTime.class).toInstant();
    }

    @Override
    public void close() throws IOException {
        try (server) {
            super.close();
        }
    }
}
