package io.kdb.cli.chart;

import java.time.Instant;

public record Candle(Instant time, String symbol, double open, double high, double low, double close, double volume) {
    public boolean rose() {
        return close >= open;
    }
}
