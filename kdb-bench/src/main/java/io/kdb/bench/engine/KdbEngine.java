package io.kdb.bench.engine;

import io.kdb.bench.data.Market;
import io.kdb.bench.data.TradeFile;
import java.nio.file.Path;

/** KDB as a server. A write is synced and visible when it is acknowledged. */
public final class KdbEngine extends ServedEngine {
    /** An eighth of what 50 million trades take as arrays, so that a command fails unless its memory is bounded. */
    private static final String COMMAND_HEAP = "256m";

    private final KdbServer server;

    /** @param program the {@code kdb} command */
    public KdbEngine(Path folder, Path program, int threads) throws Exception {
        var server = new KdbServer(folder, program, threads);
        super(server, " TIMESERIES(ts) PARTITION BY DAY");
        this.server = server;
    }

    @Override
    public long load(Market market) throws Exception {
        loadTrades(market);
        execute("CHECKPOINT");
        long tradeBytes = Folders.bytes(server.database());
        loadQuotesAndSectors(market);
        execute("CHECKPOINT");
        return tradeBytes;
    }

    @Override
    public void importCsv(TradeFile file, String table) throws Exception {
        createTrades(table);
        server.post("/imp?name=" + table, file.path());
    }

    /** Makes a second database with the same rows, which a command can open while the server has its own. */
    public void copyTo(Path database) throws Exception {
        Path backup = database.resolveSibling(database.getFileName() + "-backup");
        server.run(COMMAND_HEAP, "backup", "--db=" + server.database(), "--to=" + backup);
        server.run(COMMAND_HEAP, "restore", "--from=" + backup, "--db=" + database);
        Folders.delete(backup);
    }

    /** Runs {@code kdb export} on such a copy, in a new process. */
    public void exportTrades(Path database, Path file) throws Exception {
        server.run(
                COMMAND_HEAP,
                "export",
                file.toString(),
                "--table=trades",
                "--db=" + database,
                "--threads=" + server.threads());
    }

    /** KDB's data is never kept for another run, so it needs no copy. */
    @Override
    public String liveTable() {
        return "trades";
    }

    @Override
    public void awaitTable(String name) {}

    /** A read ends the pause of a bulk load, and waits for the refresh, though for two seconds at most. */
    @Override
    public void awaitView(String name) throws Exception {
        Poll.RELAXED.until("the view's refresh", () -> {
            query("SELECT count(*) FROM " + name);
            return hasRefreshed(name);
        });
    }

    @Override
    public AutoCloseable syncCommits() {
        return () -> {};
    }
}
