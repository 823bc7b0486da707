package io.kdb.cli.chart;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;

/** Draws candles with line characters, one to a column and two steps of price to a row, above a row of volumes. */
public final class CandleChart {
    /** By what the upper half of a character holds and then the lower half: nothing, a wick or a body. */
    private static final List<String> HALVES = List.of(" ╷╻", "╵│╽", "╹╿┃");

    private static final String BARS = "▁▂▃▄▅▆▇█";
    private static final int FEWEST_DECIMALS = 2;
    private static final int MOST_DECIMALS = 10;

    private final List<Candle> candles;
    private final int rows;
    private final double top;
    private final double range;
    private final String priceFormat;

    private CandleChart(List<Candle> candles, int rows) {
        this.candles = candles;
        this.rows = rows;
        double high = candles.stream().mapToDouble(Candle::high).max().orElseThrow();
        double spread = high - candles.stream().mapToDouble(Candle::low).min().orElseThrow();
        int decimals = decimals(candles.getLast(), spread);
        // Prices that hardly move are drawn in the middle, and no two rows have the same label.
        range = Math.max(rows * Math.pow(10, -decimals), spread);
        top = high + (range - spread) / 2;
        priceFormat = "%." + decimals + "f";
    }

    /** As many as the prices have, but no more than tell the rows apart. */
    private static int decimals(Candle candle, double spread) {
        int written = DoubleStream.of(candle.open(), candle.high(), candle.low(), candle.close())
                .mapToInt(
                        price -> BigDecimal.valueOf(price).stripTrailingZeros().scale())
                .max()
                .orElseThrow();
        long useful = spread > 0 ? (long) Math.ceil(-Math.log10(spread)) + 2 : MOST_DECIMALS;
        return Math.clamp(Math.min(written, useful), FEWEST_DECIMALS, MOST_DECIMALS);
    }

    /** There must be a candle. */
    public static List<String> draw(List<Candle> candles, int rows) {
        CandleChart chart = new CandleChart(candles, rows);
        List<String> lines = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            lines.add(chart.prices(row) + chart.axis(row));
        }
        lines.add(chart.volumes());
        return lines;
    }

    private String prices(int row) {
        StringBuilder line = new StringBuilder();
        for (Candle candle : candles) {
            char shape = HALVES.get(thickness(candle, 2 * row)).charAt(thickness(candle, 2 * row + 1));
            line.append(shape == ' ' ? " " : Style.of(candle).apply(String.valueOf(shape)));
        }
        return line.toString();
    }

    private String axis(int row) {
        Candle last = candles.getLast();
        if (step(last.close()) / 2 == row) {
            return Style.of(last).apply(String.format(Locale.ROOT, " ◂ " + priceFormat, last.close()));
        }
        double price = top - range * (row + 0.5) / rows;
        return Style.FAINT.apply(row % 2 == 0 ? String.format(Locale.ROOT, " ┤ " + priceFormat, price) : " │");
    }

    private String volumes() {
        double most = candles.stream().mapToDouble(Candle::volume).max().orElseThrow();
        StringBuilder line = new StringBuilder();
        candles.forEach(candle ->
                line.append(BARS.charAt((int) (candle.volume() / (most > 0 ? most : 1) * (BARS.length() - 1)))));
        return Style.FAINT.apply(line + " │ volume");
    }

    private int thickness(Candle candle, int step) {
        if (covers(Math.max(candle.open(), candle.close()), Math.min(candle.open(), candle.close()), step)) {
            return 2;
        }
        return covers(candle.high(), candle.low(), step) ? 1 : 0;
    }

    private boolean covers(double high, double low, int step) {
        return step(high) <= step && step <= step(low);
    }

    /** Counted from the top. */
    private int step(double price) {
        return Math.min(2 * rows - 1, (int) ((top - price) / range * 2 * rows));
    }
}
