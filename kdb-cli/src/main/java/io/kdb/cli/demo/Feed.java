package io.kdb.cli.demo;

import io.kdb.cli.chart.Candle;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.HdrHistogram.Histogram;

/** Writes the market's trades in small commits, and times how long each commit takes to show in its candle. */
final class Feed {
    private static final int LEAST_TRADES_PER_COMMIT = 25;
    private static final Duration LONGEST_GAP = Duration.ofMillis(5);
    private static final double NANOS_PER_MILLISECOND = 1e6;
    private static final double NANOS_PER_SECOND = 1e9;

    private final Exchange exchange;
    private final Market market = new Market();
    private final Histogram tickToCandleNanos = new Histogram(3);
    private Instant time;
    private long trades;
    private long staleReads;

    Feed(Exchange exchange, Instant start) {
        this.exchange = exchange;
        this.time = start;
    }

    /** The time of the last trade. */
    Instant time() {
        return time;
    }

    /** Commits the trades that fill the next {@code step} of market time, and reads the last one's candle. */
    void advance(Duration step) {
        long count = Math.max(LEAST_TRADES_PER_COMMIT, step.dividedBy(LONGEST_GAP));
        Duration gap = step.dividedBy(count);
        Market.Trade last = add(gap);
        for (long i = 1; i < count; i++) {
            last = add(gap);
        }
        long start = System.nanoTime();
        trades += exchange.commit();
        List<Candle> candles = exchange.seconds(last.symbol(), time);
        tickToCandleNanos.recordValue(System.nanoTime() - start);
        if (candles.isEmpty() || candles.getLast().close() != last.price()) {
            staleReads++;
        }
    }

    /** Forgets the times so far, which are those of a JVM that had yet to compile anything. */
    void endWarmUp() {
        tickToCandleNanos.reset();
    }

    String status() {
        return String.format(
                Locale.ROOT, "%,d trades   tick to candle: p50 %.2f ms, p99 %.2f ms", trades, millis(50), millis(99));
    }

    String verdict() {
        String reads = staleReads == 0 ? "Every candle read" : "All but " + staleReads + " of the candles read";
        return String.format(
                Locale.ROOT,
                "Timed %,d commits, each from before its sync to disk until its candle had been read back.%n%s held the trade just written.",
                tickToCandleNanos.getTotalCount(),
                reads);
    }

    private Market.Trade add(Duration gap) {
        time = time.plus(gap);
        Market.Trade trade = market.next(gap.toNanos() / NANOS_PER_SECOND);
        exchange.add(time, trade);
        return trade;
    }

    private double millis(double percentile) {
        return tickToCandleNanos.getValueAtPercentile(percentile) / NANOS_PER_MILLISECOND;
    }
}
