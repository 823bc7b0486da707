package io.kdb.bench.work;

import static io.kdb.bench.engine.Product.DUCKDB;
import static io.kdb.bench.engine.Product.QUESTDB;
import static io.kdb.bench.work.Queries.midnight;

import io.kdb.bench.data.Market;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Questions that a trading desk asks beside the headline queries. They show whether speed ends where those do. */
final class DeskQueries {
    private static final String TEN_DAYS = "ts >= " + midnight(Market.DAYS - 10);
    private static final String THIRTY_DAYS = "ts >= " + midnight(Market.DAYS - 30);
    private static final String VWAP = "sum(price * size) / sum(size) AS vwap";
    private static final String TURNOVER = "count(*) AS n, sum(price * size) AS turnover";

    private DeskQueries() {}

    static List<Workload> all() {
        return List.of(
                position(),
                blocks(),
                spread(),
                pairs(),
                hours(),
                levels(),
                basket(),
                clients(),
                orders(),
                session(),
                sectors(),
                slippage(),
                distinct(),
                percentiles(),
                ranking(),
                volatility(),
                nulls(),
                converted(),
                tail(),
                deletes());
    }

    private static Query query(String name, String text) {
        return new Query("desk_" + name, text).brief();
    }

    private static Query position() {
        return query(
                "position",
                "SELECT symbol, sum(CASE WHEN buyer = 7 THEN size ELSE 0 END)"
                        + " - sum(CASE WHEN seller = 7 THEN size ELSE 0 END) AS shares,"
                        + " sum(CASE WHEN seller = 7 THEN price * size ELSE 0.0 END)"
                        + " - sum(CASE WHEN buyer = 7 THEN price * size ELSE 0.0 END) AS cash"
                        + " FROM trades WHERE " + THIRTY_DAYS + " GROUP BY symbol");
    }

    private static Query blocks() {
        String perSymbol =
                "SELECT symbol, %s AS blocks, %s / sum(price * size) AS part FROM trades WHERE %s GROUP BY symbol";
        String large = " FILTER (WHERE size >= 4000)";
        String filtered = perSymbol.formatted("count(*)" + large, "sum(price * size)" + large, THIRTY_DAYS);
        String cased = perSymbol.formatted(
                "sum(CASE WHEN size >= 4000 THEN 1 ELSE 0 END)",
                "sum(CASE WHEN size >= 4000 THEN price * size END)",
                THIRTY_DAYS);
        return query("blocks", filtered).on(QUESTDB, cased).orOn(DUCKDB, cased);
    }

    private static Query spread() {
        return query(
                "spread",
                "SELECT symbol, avg((ask - bid) / ((ask + bid) / 2) * 10000) AS bps, max(ask - bid) AS widest"
                        + " FROM quotes GROUP BY symbol");
    }

    private static Query pairs() {
        return query(
                        "pairs",
                        "SELECT buyer, seller, " + TURNOVER
                                + " FROM trades GROUP BY buyer, seller ORDER BY turnover DESC LIMIT 20")
                .ordered();
    }

    private static Query hours() {
        return query("hours", "SELECT hour(ts) AS h, count(*) AS n, sum(size) AS volume FROM trades GROUP BY h");
    }

    private static Query levels() {
        return query(
                "levels",
                "SELECT count(*), sum(level * volume), max(volume) FROM (SELECT symbol, floor(price) AS level,"
                        + " sum(size) AS volume FROM trades WHERE " + THIRTY_DAYS + " GROUP BY symbol, level)");
    }

    private static Query basket() {
        String symbols = IntStream.rangeClosed(1, 20)
                .mapToObj(n -> "'" + Market.symbol(n * n) + "'")
                .collect(Collectors.joining(", "));
        return query(
                "basket",
                "SELECT symbol, " + VWAP + ", min(price) AS low, max(price) AS high FROM trades WHERE symbol IN ("
                        + symbols + ") GROUP BY symbol");
    }

    private static Query clients() {
        String clients = "(3, 11, 19, 28, 42, 57, 64, 88)";
        return query(
                "clients",
                "SELECT buyer, " + TURNOVER + " FROM trades WHERE buyer IN " + clients + " AND seller NOT IN " + clients
                        + " GROUP BY buyer");
    }

    private static Workload orders() {
        String orderId = "concat('B', buyer, CASE WHEN seller % 3 = 0 THEN '-TWAP-' WHEN seller % 3 = 1 THEN '-VWAP-'"
                + " ELSE '-DMA-' END, seller * 10000 + size)";
        return new OnTable(
                DeskTable.withColumns(_ -> "CAST(" + orderId + " AS VARCHAR) AS order_id"),
                table -> query(
                        "orders",
                        "SELECT symbol, count(*) AS n, sum(size) AS volume FROM " + table
                                + " WHERE order_id LIKE '%-TWAP-%' AND symbol LIKE 'S0%' GROUP BY symbol"));
    }

    /** The thirty days include New York's change to summer time. */
    private static Query session() {
        String days = "ts >= " + midnight(50) + " AND ts < " + midnight(80);
        String daily = "SELECT date_trunc('day', %1$s) AS day, %2$s FROM trades WHERE %3$s"
                + " AND hour(%1$s) BETWEEN 9 AND 15 GROUP BY day";
        return query("session", daily.formatted("to_timezone(ts, 'America/New_York')", TURNOVER, days))
                .on(
                        DUCKDB,
                        daily.formatted(
                                "timezone('America/New_York', make_timestamptz(epoch_us(ts)))", TURNOVER, days));
    }

    private static Query sectors() {
        return query(
                "sectors",
                "SELECT x.sector, count(*) AS n, sum(t.price * t.size) AS turnover FROM trades t"
                        + " JOIN sectors x ON t.symbol = x.symbol WHERE t." + THIRTY_DAYS
                        + " AND t.size >= 1000 GROUP BY x.sector");
    }

    private static Query slippage() {
        String daily = "(SELECT date_trunc('day', ts) AS day, symbol, %s FROM trades WHERE " + TEN_DAYS + "%s)";
        return query(
                "slippage",
                "SELECT t.buyer, sum(t.size * abs(t.price - v.vwap)) / sum(t.size) AS away FROM "
                        + daily.formatted("buyer, price, size", "") + " t JOIN "
                        + daily.formatted(VWAP, " GROUP BY day, symbol")
                        + " v ON t.symbol = v.symbol AND t.day = v.day GROUP BY t.buyer");
    }

    private static Query distinct() {
        String daily = "SELECT count(*), sum(buyers), sum(prices) FROM (SELECT date_trunc('day', ts) AS day, symbol,"
                + " count(DISTINCT buyer) AS buyers, count(DISTINCT %s) AS prices FROM trades WHERE %s"
                + " GROUP BY day, symbol)";
        return query("distinct", daily.formatted("price", TEN_DAYS))
                .on(QUESTDB, daily.formatted("CAST(round(price * 100) AS LONG)", TEN_DAYS));
    }

    /** QuestDB's percentiles are approximate. */
    private static Query percentiles() {
        return query(
                        "percentiles",
                        "SELECT symbol, median(price) AS middle, quantile_cont(price * size, 0.99) AS large"
                                + " FROM trades WHERE " + TEN_DAYS + " GROUP BY symbol")
                .without(QUESTDB);
    }

    /** QuestDB ranks a few trades otherwise than both KDB and DuckDB. */
    private static Query ranking() {
        return query(
                        "ranking",
                        "SELECT count(*), sum(place * size) FROM (SELECT size, row_number() OVER (ORDER BY worth DESC, ts) AS place"
                                + " FROM (SELECT ts, size, price * size AS worth FROM trades WHERE ts >= "
                                + midnight(Market.DAYS - 5) + "))")
                .without(QUESTDB);
    }

    private static Query volatility() {
        return query(
                "volatility",
                "SELECT symbol, stddev_samp(ln(price / previous)) AS volatility FROM (SELECT symbol, price,"
                        + " lag(price) OVER (PARTITION BY symbol ORDER BY ts) AS previous FROM trades WHERE " + TEN_DAYS
                        + ") GROUP BY symbol");
    }

    /** A fifth of the trades have no venue, and a third no limit. */
    private static Workload nulls() {
        String venue = "CASE WHEN seller % 5 = 1 THEN 'XNYS' WHEN seller % 5 = 2 THEN 'XNAS'"
                + " WHEN seller % 5 > 2 THEN 'BATS' END";
        return new OnTable(
                DeskTable.withColumns(product -> "CAST(" + venue + " AS "
                        + (product == DUCKDB ? "ENUM ('XNYS', 'XNAS', 'BATS')" : "SYMBOL")
                        + ") AS venue, CASE WHEN buyer % 3 > 0 THEN floor(price) + 1 END AS limit_price"),
                table -> query(
                        "nulls",
                        "SELECT venue, count(*) AS n, count(limit_price) AS limited, avg(limit_price - price) AS room,"
                                + " sum(coalesce(limit_price, price) * size) AS committed FROM " + table
                                + " GROUP BY venue"));
    }

    /** A price in another currency has all the digits of a double. */
    private static Workload converted() {
        return new OnTable(
                DeskTable.withColumns(_ -> "price / 1.0837 AS euros"),
                table -> query(
                        "converted",
                        "SELECT symbol, sum(euros * size) / sum(size) AS vwap, min(euros) AS low, max(euros) AS high FROM "
                                + table + " WHERE euros > 100 GROUP BY symbol"));
    }

    private static Workload tail() {
        String candles =
                "SELECT symbol, %s AS o, max(price) AS h, min(price) AS l, %s AS c, %s FROM %s GROUP BY symbol";
        return new OnTable(
                DeskTable.justArrived(),
                table -> query("tail", candles.formatted("first(price)", "last(price)", VWAP, table))
                        .on(DUCKDB, candles.formatted("arg_min(price, ts)", "arg_max(price, ts)", VWAP, table)));
    }

    /** The trades of a broker with itself, one in ninety, have been cancelled. */
    private static Workload deletes() {
        return new OnTable(
                DeskTable.afterDeleting("buyer = seller"),
                table -> query(
                        "deletes",
                        "SELECT symbol, count(*) AS n, " + VWAP + ", max(price) AS high FROM " + table
                                + " GROUP BY symbol"));
    }
}
