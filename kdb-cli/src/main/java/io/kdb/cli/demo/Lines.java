package io.kdb.cli.demo;

import io.kdb.cli.chart.Candle;
import java.io.IOException;
import java.io.Writer;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;

/** For a pipe or a log: a plain line for each candle of a second, once that second is over. */
final class Lines implements Display {
    private final Writer out;
    private Instant unshown;

    Lines(Writer out, Instant start) throws IOException {
        this.out = out;
        this.unshown = start;
        for (String statement : Exchange.SCHEMA) {
            out.write(statement + ";\n");
        }
        out.write("\n"
                + String.format(
                        Locale.ROOT,
                        "%-20s  %-6s %8s %8s %8s %8s %8s%n",
                        "ts",
                        "symbol",
                        "open",
                        "high",
                        "low",
                        "close",
                        "volume"));
    }

    @Override
    public Duration interval() {
        return Duration.ofSeconds(1);
    }

    @Override
    public void show(Exchange exchange, Feed feed, Duration left) throws IOException {
        for (; unshown.getEpochSecond() < feed.time().getEpochSecond(); unshown = unshown.plusSeconds(1)) {
            for (String symbol : Market.SYMBOLS) {
                Candle candle = exchange.seconds(symbol, unshown).getFirst();
                out.write(String.format(
                        Locale.ROOT,
                        "%-20s  %-6s %8.2f %8.2f %8.2f %8.2f %8.0f%n",
                        candle.time(),
                        symbol,
                        candle.open(),
                        candle.high(),
                        candle.low(),
                        candle.close(),
                        candle.volume()));
            }
        }
        if (left.isZero()) {
            out.write("\n" + feed.status() + "\n");
        }
        out.flush();
    }

    @Override
    public void close() throws IOException {
        out.flush();
    }
}
