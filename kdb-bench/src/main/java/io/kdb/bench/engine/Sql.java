package io.kdb.bench.engine;

import io.kdb.bench.data.Market;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;

/** Pieces of SQL that several engines share. */
final class Sql {
    static final String TRADE_COLUMNS = "(ts TIMESTAMP, symbol SYMBOL, buyer INT, seller INT, price DOUBLE, size LONG)";
    static final String QUOTE_COLUMNS = "(ts TIMESTAMP, symbol SYMBOL, bid DOUBLE, ask DOUBLE)";
    static final String CREATE_SECTORS = "CREATE TABLE sectors (symbol SYMBOL, sector SYMBOL)";

    private static final int ROWS_PER_INSERT = 1_000;

    private Sql() {}

    static String quote(Object value) {
        return "'" + value.toString().replace("'", "''") + "'";
    }

    static List<String> fillSectors(Market market) {
        return IntStream.range(0, market.symbolCount())
                .mapToObj(rank -> "(" + quote(Market.symbol(rank)) + ", " + quote(Market.sector(rank)) + ")")
                .gather(Gatherers.windowFixed(ROWS_PER_INSERT))
                .map(rows -> "INSERT INTO sectors VALUES " + String.join(", ", rows))
                .toList();
    }

    /** Every symbol as a literal, with commas between them. */
    static String symbols(Market market) {
        return IntStream.range(0, market.symbolCount())
                .mapToObj(rank -> quote(Market.symbol(rank)))
                .collect(Collectors.joining(", "));
    }
}
