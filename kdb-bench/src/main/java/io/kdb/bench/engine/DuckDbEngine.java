package io.kdb.bench.engine;

import io.kdb.bench.data.Market;
import io.kdb.bench.data.Quotes;
import io.kdb.bench.data.TradeFile;
import io.kdb.bench.data.Trades;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** DuckDB in this process, on a database file. Symbols are an {@code ENUM}, its counterpart of a dictionary. */
public final class DuckDbEngine extends JdbcEngine {
    private static final String TRADE_COLUMNS =
            "(ts TIMESTAMP, symbol ticker, buyer INT, seller INT, price DOUBLE, size BIGINT)";

    private final Path folder;

    public DuckDbEngine(Path folder, int threads) throws SQLException {
        var settings = new Properties();
        settings.setProperty("threads", Integer.toString(threads));
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        super(DriverManager.getConnection("jdbc:duckdb:" + folder.resolve("market.duckdb"), settings));
        this.folder = folder;
    }

    @Override
    public long load(Market market) throws SQLException, IOException {
        execute("CREATE TYPE ticker AS ENUM (" + Sql.symbols(market) + ")");
        loadTrades(market);
        execute("CHECKPOINT");
        long tradeBytes = Folders.bytes(folder);
        loadQuotes(market);
        execute("CREATE TABLE sectors (symbol ticker, sector VARCHAR)");
        for (String insert : Sql.fillSectors(market)) {
            execute(insert);
        }
        execute("CHECKPOINT");
        return tradeBytes;
    }

    private void loadTrades(Market market) throws SQLException {
        execute("CREATE TABLE trades " + TRADE_COLUMNS);
        try (var out = appender("trades")) {
            for (Trades batch : market.trades()) {
                for (int row = 0; row < batch.count(); row++) {
                    out.beginRow()
                            .appendEpochMicros(batch.micros()[row])
                            .append(Market.symbol(batch.symbol()[row]))
                            .append(batch.buyer()[row])
                            .append(batch.seller()[row])
                            .append(batch.price()[row])
                            .append(batch.size()[row])
                            .endRow();
                }
            }
        }
    }

    private void loadQuotes(Market market) throws SQLException {
        execute("CREATE TABLE quotes (ts TIMESTAMP, symbol ticker, bid DOUBLE, ask DOUBLE)");
        try (var out = appender("quotes")) {
            for (Quotes batch : market.quotes()) {
                for (int row = 0; row < batch.count(); row++) {
                    out.beginRow()
                            .appendEpochMicros(batch.micros()[row])
                            .append(Market.symbol(batch.symbol()[row]))
                            .append(batch.bid()[row])
                            .append(batch.ask()[row])
                            .endRow();
                }
            }
        }
    }

    private DuckDBAppender appender(String table) throws SQLException {
        return connection().unwrap(DuckDBConnection.class).createAppender(table);
    }

    /** The {@code ENUM} lists the 500 symbols in the order of their names. */
    public void exportTrades(Path file) throws SQLException {
        execute("COPY (SELECT * FROM trades ORDER BY symbol, ts) TO " + Sql.quote(file)
                + " (FORMAT parquet, COMPRESSION zstd)");
    }

    /** The number of trades in a Parquet file, a checksum of all their values, and how many are out of order. */
    public Answer digestOfExport(Path file) throws SQLException {
        return query("""
                SELECT count(*), sum(hash(micros, symbol, buyer, seller, price, size))::VARCHAR,
                       count(*) FILTER (symbol < last_symbol OR (symbol = last_symbol AND micros < last_micros))
                FROM (SELECT *, epoch_us(ts) AS micros,
                             lag(symbol) OVER () AS last_symbol, lag(epoch_us(ts)) OVER () AS last_micros
                      FROM read_parquet(%s))
                """.formatted(Sql.quote(file)));
    }

    @Override
    public void importCsv(TradeFile csv, String table) throws SQLException {
        execute("CREATE TABLE " + table + " " + TRADE_COLUMNS);
        execute("COPY " + table + " FROM " + Sql.quote(csv.path()) + " (HEADER)");
    }
}
