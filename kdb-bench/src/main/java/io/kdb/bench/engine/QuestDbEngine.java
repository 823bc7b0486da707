package io.kdb.bench.engine;

import io.kdb.bench.data.Market;
import io.kdb.bench.data.Quotes;
import io.kdb.bench.data.TradeFile;
import io.kdb.bench.data.Trades;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * QuestDB as a server: queries go over its PostgreSQL port and rows as line protocol over HTTP. Its writes, imports
 * and view builds finish after they reply, so each is followed by polling.
 */
public final class QuestDbEngine extends JdbcEngine implements ViewEngine {
    private static final String BY_DAY = " TIMESTAMP(ts) PARTITION BY DAY";
    private static final int ROWS_PER_REQUEST = 100_000;

    private final QuestDbServer server;
    private @Nullable String liveTable;

    public QuestDbEngine(Path folder, QuestDbServer.Settings settings) throws Exception {
        var server = new QuestDbServer(folder, settings);
        super(server.connect());
        this.server = server;
    }

    @Override
    public long load(Market market) throws Exception {
        execute("CREATE TABLE trades " + Sql.TRADE_COLUMNS + BY_DAY + " WAL");
        for (Trades batch : market.trades()) {
            send("trades", batch);
        }
        execute("CREATE TABLE quotes " + Sql.QUOTE_COLUMNS + BY_DAY + " WAL");
        for (Quotes batch : market.quotes()) {
            sendQuotes(batch);
        }
        execute(Sql.CREATE_SECTORS);
        execute(Sql.FILL_SECTORS);
        awaitApplied("trades");
        awaitApplied("quotes");
        return tradeBytes(market);
    }

    /** The newest partition's files are padded for appends, so it counts at the bytes per row of the others. */
    private long tradeBytes(Market market) throws SQLException {
        Answer closed = query("SELECT sum(diskSize), sum(numRows) FROM table_partitions('trades') WHERE NOT active");
        return Math.round((double) closed.number(0) / closed.number(1) * market.tradeCount());
    }

    @Override
    public void importCsv(TradeFile file, String table) throws Exception {
        execute("CREATE TABLE " + table + " " + Sql.TRADE_COLUMNS + BY_DAY + " BYPASS WAL");
        Object id = query("COPY " + table + " FROM " + Sql.quote(file.path().getFileName())
                        + " WITH HEADER true TIMESTAMP 'ts' FORMAT 'yyyy-MM-ddTHH:mm:ss.SSSUUUZ' ON ERROR ABORT")
                .rows()
                .getFirst()
                .getFirst();
        String ending = "SELECT status, message FROM sys.text_import_log WHERE id = '" + id
                + "' AND phase IS NULL AND status != 'started'";
        Poll.RELAXED.until("the import", () -> !query(ending).rows().isEmpty());
        List<@Nullable Object> status = query(ending).rows().getFirst();
        if (!"finished".equals(status.getFirst())) {
            throw new SQLException("the import ended as " + status);
        }
    }

    /** A copy, because {@code trades} may be kept for later runs and QuestDB cannot delete rows. */
    @Override
    public String liveTable() throws Exception {
        if (liveTable == null) {
            String name = ScratchNames.next();
            execute("CREATE TABLE " + name + " AS (SELECT * FROM trades)" + BY_DAY + " WAL");
            awaitApplied(name);
            liveTable = name;
        }
        return liveTable;
    }

    @Override
    public void buildView(String name, String query) throws Exception {
        execute("CREATE MATERIALIZED VIEW " + name + " AS (" + query + ") PARTITION BY DAY");
        String state = "SELECT count(*) FROM materialized_views() WHERE view_name = " + Sql.quote(name)
                + " AND view_status = 'valid' AND refresh_base_table_txn = base_table_txn";
        Poll.RELAXED.until("the view's build", () -> query(state).number(0) == 1);
        awaitApplied(name);
    }

    private void awaitApplied(String table) throws Exception {
        String state = "SELECT count(*) FROM wal_tables() WHERE name = " + Sql.quote(table)
                + " AND writerTxn = sequencerTxn AND bufferedTxnSize = 0";
        Poll.RELAXED.until(
                "the log of " + table + " to be applied", () -> query(state).number(0) == 1);
    }

    @Override
    public void send(String table, Trades batch) throws IOException {
        sendLines(
                batch.count(),
                (line, row) -> line.append(table)
                        .append(",symbol=")
                        .append(Market.symbol(batch.symbol()[row]))
                        .append(" buyer=")
                        .append(batch.buyer()[row])
                        .append("i,seller=")
                        .append(batch.seller()[row])
                        .append("i,price=")
                        .append(batch.price()[row])
                        .append(",size=")
                        .append(batch.size()[row])
                        .append("i ")
                        .append(batch.micros()[row]));
    }

    private void sendQuotes(Quotes batch) throws IOException {
        sendLines(
                batch.count(),
                (line, row) -> line.append("quotes,symbol=")
                        .append(Market.symbol(batch.symbol()[row]))
                        .append(" bid=")
                        .append(batch.bid()[row])
                        .append(",ask=")
                        .append(batch.ask()[row])
                        .append(' ')
                        .append(batch.micros()[row]));
    }

    private void sendLines(int rows, ObjIntConsumer<StringBuilder> line) throws IOException {
        for (int start = 0; start < rows; start += ROWS_PER_REQUEST) {
            var body = new StringBuilder();
            for (int row = start; row < Math.min(rows, start + ROWS_PER_REQUEST); row++) {
                line.accept(body, row);
                body.append('\n');
            }
            post(body.toString());
        }
    }

    /** This client works on the caller's thread over a kept connection, so a tick's time holds no thread hand-over. */
    private void post(String body) throws IOException {
        var request = (HttpURLConnection) server.writeUri().toURL().openConnection(Proxy.NO_PROXY);
        request.setRequestProperty("Content-Type", "text/plain");
        request.setDoOutput(true);
        try (var out = request.getOutputStream()) {
            out.write(body.getBytes(StandardCharsets.UTF_8));
        }
        if (request.getResponseCode() != HttpURLConnection.HTTP_NO_CONTENT) {
            try (var error = request.getErrorStream()) {
                String reason = error == null
                        ? request.getResponseMessage()
                        : new String(error.readAllBytes(), StandardCharsets.UTF_8);
                throw new IOException("QuestDB refused a write: " + reason);
            }
        }
        request.getInputStream().close();
    }

    @Override
    public void close() throws IOException {
        try (server) {
            if (liveTable != null) {
                execute("DROP TABLE " + liveTable);
            }
            super.close();
        } catch (SQLException e) {
            throw new IOException(e);
        }
    }
}
