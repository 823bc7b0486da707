package io.kdb.bench.work;

/** The SQL for candles: open, high, low, close and volume for each symbol and period. */
final class Candles {
    static final String AGGREGATES =
            "first(price) AS o, max(price) AS h, min(price) AS l, last(price) AS c, sum(size) AS v";

    private Candles() {}

    /** For KDB and QuestDB. */
    static String sampled(String source, String period) {
        return "SELECT ts, symbol, " + AGGREGATES + " FROM " + source + " SAMPLE BY " + period;
    }

    /** For KDB: longer candles from shorter ones. */
    static String rolledUp(String candles, String period) {
        return "SELECT ts, symbol, first(o) AS o, max(h) AS h, min(l) AS l, last(c) AS c, sum(v) AS v FROM " + candles
                + " SAMPLE BY " + period;
    }

    /** For DuckDB, whose {@code first} and {@code last} do not follow time. */
    static String grouped(String source, String unit) {
        return "SELECT date_trunc('" + unit + "', ts) AS t, symbol, arg_min(price, ts) AS o, max(price) AS h,"
                + " min(price) AS l, arg_max(price, ts) AS c, sum(size) AS v FROM " + source + " GROUP BY t, symbol";
    }

    /** One row that depends on every candle. */
    static String digest(String candles) {
        return "SELECT count(*), sum(o + h + l + c), sum(v) FROM " + candles;
    }
}
