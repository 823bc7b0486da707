package io.kdb.bench.data;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoUnit;
import java.util.Iterator;
import java.util.Locale;

/** A CSV file of trades with a header row. */
public record TradeFile(Path path, long rows) {
    private static final DateTimeFormatter TIME =
            new DateTimeFormatterBuilder().appendInstant(6).toFormatter(Locale.ROOT);

    /** Writes the market's first days. */
    public static TradeFile write(Path path, Market market, int days) throws IOException {
        long rows = 0;
        try (var out = Files.newBufferedWriter(path)) {
            out.write("ts,symbol,buyer,seller,price,size\n");
            Iterator<Trades> batches = market.trades().iterator();
            for (int day = 0; day < days; day++) {
                Trades batch = batches.next();
                for (int row = 0; row < batch.count(); row++) {
                    out.write(line(batch, row));
                }
                rows += batch.count();
            }
        }
        return new TradeFile(path, rows);
    }

    static String line(Trades batch, int row) {
        return TIME.format(Instant.EPOCH.plus(batch.micros()[row], ChronoUnit.MICROS))
                + ','
                + Market.symbol(batch.symbol()[row])
                + ','
                + batch.buyer()[row]
                + ','
                + batch.seller()[row]
                + ','
                + batch.price()[row]
                + ','
                + batch.size()[row]
                + '\n';
    }
}
