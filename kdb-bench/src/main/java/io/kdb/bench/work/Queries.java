package io.kdb.bench.work;

import static io.kdb.bench.engine.Product.DUCKDB;
import static io.kdb.bench.engine.Product.QUESTDB;

import io.kdb.bench.data.Market;
import java.util.List;

/**
 * The queries, each in KDB's dialect and in the forms that suit the peers. A large result is wrapped in an aggregate
 * that uses every computed column, so that the work is timed and not the transfer.
 */
final class Queries {
    private static final int DAY = Market.DAYS - 3;
    private static final String DAY_START = midnight(DAY);
    private static final String DAY_END = midnight(DAY + 1);
    static final String IN_DAY = "ts IN '" + Market.date(DAY) + "'";
    private static final String WITHIN_DAY = "ts >= " + DAY_START + " AND ts < " + DAY_END;
    private static final String LAST_TEN_DAYS = "ts >= " + midnight(Market.DAYS - 10);

    private static final String DAILY =
            "SELECT date_trunc('day', ts) AS day, buyer, symbol, sum(size) AS s FROM trades GROUP BY day, buyer, symbol";
    private static final String DAILY_FLOORED =
            "SELECT timestamp_floor('d', ts) AS day, buyer, symbol, sum(size) AS s FROM trades";

    /** The drops are for data kept from an earlier run. */
    private static final List<String> VIEWS = List.of(
            "DROP VIEW IF EXISTS moves",
            "DROP VIEW IF EXISTS daily",
            "CREATE VIEW daily AS (" + DAILY + ")",
            "CREATE VIEW moves AS (SELECT day, buyer, symbol, s,"
                    + " lag(s) OVER (PARTITION BY buyer, symbol ORDER BY day) AS prev FROM daily)");

    private Queries() {}

    /** The queries that count towards the geometric mean. */
    static List<Query> headline() {
        return List.of(
                new Query("scan", "SELECT sum(price), min(price), max(price) FROM trades"),
                new Query("filter", "SELECT count(*) FROM trades WHERE price > 500 AND size > 2500"),
                vwap("vwap", "trades"),
                barsOne("bars_one"),
                barsAll(),
                latest(),
                asOf(),
                moving(),
                topN(),
                groups(),
                lagView(),
                joinView());
    }

    static Query daily() {
        return new Query("daily", Candles.digest("(" + Candles.sampled("trades", "1d") + ")"))
                .on(DUCKDB, Candles.digest("(" + Candles.grouped("trades", "day") + ")"));
    }

    static Query slice() {
        String noon = "'" + Market.date(DAY) + "T12:00:";
        return new Query(
                        "slice",
                        "SELECT ts, symbol, buyer, seller, price, size FROM trades WHERE ts >= " + noon
                                + "00' AND ts < " + noon + "10' ORDER BY ts")
                .ordered();
    }

    static Query dayTotal(String id) {
        String total = "SELECT count(*), sum(size) FROM trades WHERE ";
        return new Query(id, total + IN_DAY).on(DUCKDB, total + WITHIN_DAY);
    }

    /** It leaves out the days to which the tick workloads add trades. */
    static Query monthVwap(String id) {
        return vwap(id, "trades WHERE ts >= " + midnight(Market.DAYS - 30) + " AND ts < " + midnight(Market.DAYS));
    }

    private static Query vwap(String id, String source) {
        String perSymbol = "SELECT count(*), sum(v) FROM (SELECT symbol, %s AS v FROM " + source + " GROUP BY symbol)";
        return new Query(id, perSymbol.formatted("sum(price * size) / sum(size)"))
                .orOn(QUESTDB, perSymbol.formatted("vwap(price, size)"));
    }

    static Query barsOne(String id) {
        String oneSymbol = "trades WHERE symbol = 'S010' AND ";
        return new Query(id, Candles.digest("(" + Candles.sampled(oneSymbol + IN_DAY, "1m") + ")"))
                .on(DUCKDB, Candles.digest("(" + Candles.grouped(oneSymbol + WITHIN_DAY, "minute") + ")"));
    }

    private static Query barsAll() {
        return new Query("bars_all", Candles.digest("(" + Candles.sampled("trades", "1h") + ")"))
                .orOn(
                        QUESTDB,
                        Candles.digest("(SELECT timestamp_floor('h', ts) AS t, symbol, " + Candles.AGGREGATES
                                + " FROM trades)"))
                .on(DUCKDB, Candles.digest("(" + Candles.grouped("trades", "hour") + ")"));
    }

    private static Query latest() {
        String total = "SELECT count(*), sum(price) FROM ";
        return new Query("latest", total + "(SELECT symbol, price FROM trades LATEST ON ts PARTITION BY symbol)")
                .orOn(QUESTDB, total + "(SELECT symbol, last(price) AS price FROM trades)")
                .on(DUCKDB, total + "(SELECT symbol, arg_max(price, ts) AS price FROM trades GROUP BY symbol)");
    }

    private static Query asOf() {
        String total = "count(q.bid), sum(t.price - q.bid) FROM (SELECT * FROM trades WHERE ";
        String join = total + IN_DAY + ") t ASOF JOIN quotes q ON (symbol)";
        return new Query("asof", "SELECT " + join)
                .on(QUESTDB, "SELECT /*+ asof_dense(t q) */ " + join, "SELECT " + join)
                .on(
                        DUCKDB,
                        "SELECT " + total + WITHIN_DAY + ") t ASOF LEFT JOIN (SELECT * FROM quotes WHERE ts < "
                                + DAY_END + ") q ON t.symbol = q.symbol AND t.ts >= q.ts");
    }

    private static Query moving() {
        return new Query(
                "moving",
                "SELECT count(*), sum(m) FROM (SELECT"
                        + " avg(price) OVER (PARTITION BY symbol ORDER BY ts ROWS 19 PRECEDING) AS m"
                        + " FROM trades WHERE " + LAST_TEN_DAYS + ")");
    }

    private static Query topN() {
        return new Query(
                "top_n",
                "SELECT count(*), sum(price), sum(size) FROM (SELECT price, size,"
                        + " row_number() OVER (PARTITION BY symbol ORDER BY size DESC, ts) AS rn"
                        + " FROM trades WHERE " + LAST_TEN_DAYS + ") WHERE rn <= 5");
    }

    private static Query groups() {
        String total = "SELECT count(*), sum(s), max(s) FROM ";
        return new Query("groups", total + "daily")
                .orOn(QUESTDB, total + "(" + DAILY_FLOORED + ")")
                .after(VIEWS);
    }

    private static Query lagView() {
        return new Query("lag_view", "SELECT count(*), sum(s), sum(prev) FROM moves WHERE day = " + DAY_START)
                .after(VIEWS);
    }

    private static Query joinView() {
        return new Query(
                        "join_view",
                        "SELECT d.buyer, x.sector, sum(d.s) FROM daily d JOIN sectors x ON d.symbol = x.symbol"
                                + " GROUP BY d.buyer, x.sector")
                .after(VIEWS);
    }

    static String midnight(int day) {
        return "'" + Market.date(day) + "T00:00:00'";
    }
}
