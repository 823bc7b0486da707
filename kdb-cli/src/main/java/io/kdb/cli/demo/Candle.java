package io.kdb.cli.demo;

import java.time.Instant;

record Candle(Instant time, String symbol, double open, double high, double low, double close, long volume) {
    boolean rose() {
        return close >= open;
    }
}
