package io.kdb.cli.demo;

import io.kdb.api.Appender;
import io.kdb.api.Result;
import io.kdb.api.Session;
import io.kdb.cli.chart.Candle;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** All that the demonstration asks of the database: a table of trades, two views of candles, writes and reads. */
final class Exchange implements AutoCloseable {
    static final List<String> SCHEMA = List.of(
            "CREATE TABLE trades (ts TIMESTAMP, symbol SYMBOL, price DOUBLE, size LONG) TIMESERIES(ts)",
            candleView("1s"),
            candleView("1m"));

    private final Session session;
    private final Appender trades;

    Exchange(Session session) {
        this.session = session;
        SCHEMA.forEach(statement -> session.execute(statement).close());
        trades = session.appender("trades");
    }

    private static String candleView(String width) {
        return """
                CREATE MATERIALIZED VIEW candles_%1$s AS (
                  SELECT ts, symbol, first(price) AS open, max(price) AS high, min(price) AS low,
                         last(price) AS close, sum(size) AS volume
                  FROM trades SAMPLE BY %1$s)""".formatted(width);
    }

    void add(Instant time, Market.Trade trade) {
        trades.setObject(0, time);
        trades.setString(1, trade.symbol());
        trades.setDouble(2, trade.price());
        trades.setLong(3, trade.size());
        trades.endRow();
    }

    /** Makes the added trades durable, and returns how many they were. */
    long commit() {
        return trades.commit();
    }

    /** One share's candles of a second, from the one that holds {@code since} on. */
    List<Candle> seconds(String symbol, Instant since) {
        return read(session.execute(
                "SELECT * FROM candles_1s WHERE symbol = $1 AND ts >= $2",
                symbol,
                since.truncatedTo(ChronoUnit.SECONDS)));
    }

    /** Each share's candle of the minute that holds {@code time}. */
    List<Candle> minute(Instant time) {
        return read(session.execute(
                "SELECT * FROM candles_1m WHERE ts = $1 ORDER BY symbol", time.truncatedTo(ChronoUnit.MINUTES)));
    }

    @Override
    public void close() {
        trades.close();
    }

    private static List<Candle> read(Result rows) {
        try (rows) {
            List<Candle> candles = new ArrayList<>();
            while (rows.next()) {
                candles.add(new Candle(
                        Objects.requireNonNull(rows.getInstant(0)),
                        Objects.requireNonNull(rows.getString(1)),
                        rows.getDouble(2),
                        rows.getDouble(3),
                        rows.getDouble(4),
                        rows.getDouble(5),
                        rows.getLong(6)));
            }
            return candles;
        }
    }
}
