package io.kdb.bench.engine;

import io.kdb.api.Appender;
import io.kdb.api.Database;
import io.kdb.api.ImportOptions;
import io.kdb.api.Result;
import io.kdb.api.Session;
import io.kdb.api.Settings;
import io.kdb.bench.data.Market;
import io.kdb.bench.data.Quotes;
import io.kdb.bench.data.TradeFile;
import io.kdb.bench.data.Trades;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** KDB in this process, through its public API. */
public final class KdbEngine implements ViewEngine {
    private static final String BY_DAY = " TIMESERIES(ts) PARTITION BY DAY";

    private final Path folder;
    private final Database database;
    private final Session session;
    /** Kept open, as a feed would keep them. */
    private final Map<String, Appender> appenders = new HashMap<>();

    public KdbEngine(Path folder, int threads) {
        this.folder = folder;
        database = Database.open(folder, Settings.defaults().withThreads(threads));
        session = database.session();
    }

    @Override
    public long load(Market market) throws IOException {
        execute("CREATE TABLE trades " + Sql.TRADE_COLUMNS + BY_DAY);
        market.trades().forEach(batch -> send("trades", batch));
        database.checkpoint();
        long tradeBytes = Folders.bytes(folder);

        execute("CREATE TABLE quotes " + Sql.QUOTE_COLUMNS + BY_DAY);
        market.quotes().forEach(this::sendQuotes);
        execute(Sql.CREATE_SECTORS);
        execute(Sql.FILL_SECTORS);
        database.checkpoint();
        return tradeBytes;
    }

    @Override
    public void send(String table, Trades batch) {
        Appender out = appenders.computeIfAbsent(table, session::appender);
        for (int row = 0; row < batch.count(); row++) {
            out.setTimestamp(0, TimeUnit.MICROSECONDS.toNanos(batch.micros()[row]));
            out.setString(1, Market.symbol(batch.symbol()[row]));
            out.setLong(2, batch.buyer()[row]);
            out.setLong(3, batch.seller()[row]);
            out.setDouble(4, batch.price()[row]);
            out.setLong(5, batch.size()[row]);
            out.endRow();
        }
        out.commit();
    }

    private void sendQuotes(Quotes batch) {
        Appender out = appenders.computeIfAbsent("quotes", session::appender);
        for (int row = 0; row < batch.count(); row++) {
            out.setTimestamp(0, TimeUnit.MICROSECONDS.toNanos(batch.micros()[row]));
            out.setString(1, Market.symbol(batch.symbol()[row]));
            out.setDouble(2, batch.bid()[row]);
            out.setDouble(3, batch.ask()[row]);
            out.endRow();
        }
        out.commit();
    }

    @Override
    public void execute(String sql) {
        session.execute(sql).close();
    }

    @Override
    public Answer query(String sql) {
        try (Result result = session.execute(sql)) {
            int columns = result.columns().size();
            List<List<@Nullable Object>> rows = new ArrayList<>();
            while (result.next()) {
                List<@Nullable Object> row = new ArrayList<>(columns);
                for (int column = 0; column < columns; column++) {
                    Object value = result.getObject(column);
                    row.add(value instanceof Integer narrow ? Long.valueOf(narrow.longValue()) : value);
                }
                rows.add(row);
            }
            return new Answer(rows);
        }
    }

    @Override
    public void importCsv(TradeFile file, String table) {
        execute("CREATE TABLE " + table + " " + Sql.TRADE_COLUMNS + BY_DAY);
        session.importFile(file.path(), ImportOptions.into(table));
    }

    /** KDB's data is never kept for another run, so it needs no copy. */
    @Override
    public String liveTable() {
        return "trades";
    }

    @Override
    public void buildView(String name, String query) {
        execute("CREATE MATERIALIZED VIEW " + name + " AS (" + query + ") PARTITION BY DAY");
    }

    @Override
    public void close() {
        database.close();
    }
}
