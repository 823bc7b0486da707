package io.kdb.cli.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Draws candles with line characters, one to a column and two steps of price to a row, above a row of volumes. */
public final class CandleChart {
    /** By what the upper half of a character holds and then the lower half: nothing, a wick or a body. */
    private static final List<String> HALVES = List.of(" ╷╻", "╵│╽", "╹╿┃");

    private static final String BARS = "▁▂▃▄▅▆▇█";
    private static final double LEAST_RANGE = 0.01;

    private final List<Candle> candles;
    private final int rows;
    private final double top;
    private final double range;

    private CandleChart(List<Candle> candles, int rows) {
        this.candles = candles;
        this.rows = rows;
        top = candles.stream().mapToDouble(Candle::high).max().orElseThrow();
        range = Math.max(
                LEAST_RANGE,
                top - candles.stream().mapToDouble(Candle::low).min().orElseThrow());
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
            return Style.of(last).apply(String.format(Locale.ROOT, " ◂ %.2f", last.close()));
        }
        double price = top - range * (row + 0.5) / rows;
        return Style.FAINT.apply(row % 2 == 0 ? String.format(Locale.ROOT, " ┤ %.2f", price) : " │");
    }

    private String volumes() {
        long most = candles.stream().mapToLong(Candle::volume).max().orElseThrow();
        StringBuilder line = new StringBuilder();
        candles.forEach(
                candle -> line.append(BARS.charAt((int) (candle.volume() * (BARS.length() - 1) / Math.max(1, most)))));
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
