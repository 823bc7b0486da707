package io.kdb.cli.demo;

import io.kdb.cli.chart.Candle;
import io.kdb.cli.chart.CandleChart;
import io.kdb.cli.chart.Style;
import java.io.IOException;
import java.io.Writer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** For a terminal of 80 by 24 or more: a chart and a table, redrawn in place, whose last state stays on view. */
final class Screen implements Display {
    static final int CHART_SECONDS = 64;

    private static final int CHART_ROWS = 10;

    // Lines that wrapped would spoil the count of those to move up over.
    private static final String HIDE_CURSOR_AND_CLIP = "\033[?25l\033[?7l";
    private static final String SHOW_CURSOR_AND_WRAP = "\033[?25h\033[?7h";
    private static final String CLEAR_REST_OF_LINE = "\033[K";

    private final Writer out;
    private int linesDrawn;

    Screen(Writer out) throws IOException {
        this.out = out;
        out.write(HIDE_CURSOR_AND_CLIP);
    }

    @Override
    public Duration interval() {
        return Duration.ofMillis(100);
    }

    @Override
    public void show(Exchange exchange, Feed feed, Duration left) throws IOException {
        String symbol = Market.SYMBOLS.getFirst();
        List<String> lines = new ArrayList<>();
        lines.add(Style.STRONG.apply(symbol) + " by the second"
                + Style.FAINT.apply("   from the materialized view candles_1s"));
        lines.addAll(
                CandleChart.draw(exchange.seconds(symbol, feed.time().minusSeconds(CHART_SECONDS - 1)), CHART_ROWS));
        lines.add("");
        lines.add(Style.FAINT.apply(String.format(
                Locale.ROOT,
                "%-10s %9s %9s %9s %9s %8s %11s",
                "candles_1m",
                "open",
                "high",
                "low",
                "close",
                "change",
                "volume")));
        exchange.minute(feed.time()).forEach(candle -> lines.add(tableRow(candle)));
        lines.add("");
        lines.add(Style.STRONG.apply(feed.status())
                + Style.FAINT.apply(left.isZero() ? "" : "   " + (left.toSeconds() + 1) + " s left"));

        out.write("\r" + "\033[A".repeat(linesDrawn));
        for (String line : lines) {
            out.write(line + CLEAR_REST_OF_LINE + "\n");
        }
        out.write("\033[J");
        out.flush();
        linesDrawn = lines.size();
    }

    @Override
    public void close() throws IOException {
        out.write(SHOW_CURSOR_AND_WRAP);
        out.flush();
    }

    private static String tableRow(Candle candle) {
        double percent = 100 * (candle.close() / candle.open() - 1);
        return String.format(
                        Locale.ROOT,
                        "%-10s %9.2f %9.2f %9.2f ",
                        candle.symbol(),
                        candle.open(),
                        candle.high(),
                        candle.low())
                + Style.of(candle).apply(String.format(Locale.ROOT, "%9.2f %+7.2f%%", candle.close(), percent))
                + String.format(Locale.ROOT, " %,11.0f", candle.volume());
    }
}
