package io.kdb.bench.engine;

import io.kdb.bench.data.Market;
import io.kdb.bench.data.TradeFile;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** QuestDB as a server. Its writes, imports and view builds finish after they reply, so each is followed by polling. */
public final class QuestDbEngine extends ServedEngine {
    private static final String BY_DAY = " TIMESTAMP(ts) PARTITION BY DAY";

    private final QuestDbServer server;
    private @Nullable String liveTable;

    public QuestDbEngine(Path folder, QuestDbServer.Settings settings) throws Exception {
        var server = new QuestDbServer(folder, settings);
        super(server, BY_DAY + " WAL");
        this.server = server;
    }

    @Override
    public long load(Market market) throws Exception {
        loadTrades(market);
        loadQuotesAndSectors(market);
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
            awaitTable(name);
            liveTable = name;
        }
        return liveTable;
    }

    @Override
    public void awaitView(String name) throws Exception {
        Poll.RELAXED.until("the view's refresh", () -> hasRefreshed(name));
        awaitTable(name);
    }

    @Override
    public void awaitTable(String table) throws Exception {
        String state = "SELECT count(*) FROM wal_tables() WHERE name = " + Sql.quote(table)
                + " AND writerTxn = sequencerTxn AND bufferedTxnSize = 0";
        Poll.RELAXED.until(
                "the log of " + table + " to be applied", () -> query(state).number(0) == 1);
    }

    @Override
    public AutoCloseable syncCommits() throws Exception {
        boolean before = server.syncs();
        restartIfChanged(true);
        return () -> restartIfChanged(before);
    }

    private void restartIfChanged(boolean syncs) throws Exception {
        if (syncs != server.syncs()) {
            stop();
            server.setSyncs(syncs);
            start();
        }
    }

    @Override
    public void close() throws IOException {
        try {
            if (liveTable != null) {
                execute("DROP TABLE " + liveTable);
            }
        } catch (SQLException e) {
            throw new IOException(e);
        } finally {
            super.close();
        }
    }
}
