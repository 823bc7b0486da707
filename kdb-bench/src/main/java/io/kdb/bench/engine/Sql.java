package io.kdb.bench.engine;

import io.kdb.bench.data.Market;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Pieces of SQL that several engines share. */
final class Sql {
    static final String TRADE_COLUMNS = "(ts TIMESTAMP, symbol SYMBOL, buyer INT, seller INT, price DOUBLE, size LONG)";
    static final String QUOTE_COLUMNS = "(ts TIMESTAMP, symbol SYMBOL, bid DOUBLE, ask DOUBLE)";
    static final String CREATE_SECTORS = "CREATE TABLE sectors (symbol SYMBOL, sector SYMBOL)";
    static final String FILL_SECTORS = "INSERT INTO sectors VALUES "
            + forEachSymbol(rank -> "(" + quote(Market.symbol(rank)) + ", " + quote(Market.sector(rank)) + ")");

    private Sql() {}

    static String quote(Object value) {
        return "'" + value.toString().replace("'", "''") + "'";
    }

    /** A list with commas, of one item for each symbol. */
    static String forEachSymbol(IntFunction<String> item) {
        return IntStream.range(0, Market.SYMBOLS).mapToObj(item).collect(Collectors.joining(", "));
    }
}
