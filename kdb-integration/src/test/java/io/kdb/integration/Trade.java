package io.kdb.integration;

import java.time.Instant;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * One of an endless series of trades in twelve symbols. Several of a symbol share each time, so only their arrival orders
 * them.
 */
record Trade(int sequence) {
    static final String TABLE =
            "CREATE TABLE trades (ts TIMESTAMP, symbol SYMBOL, sequence LONG, price DOUBLE, size LONG)"
                    + " TIMESERIES(ts)";

    private static final int SYMBOLS = 12;
    private static final long START_MILLIS =
            Instant.parse("2026-09-10T23:58:00Z").toEpochMilli();

    String symbol() {
        return "S" + sequence % SYMBOLS;
    }

    long millis() {
        return START_MILLIS + sequence / (4 * SYMBOLS) * 1000L;
    }

    double price() {
        return 100 + sequence * 31L % 97 / 4.0;
    }

    int size() {
        return 1 + sequence % 7;
    }

    /** Without a time. */
    String line() {
        return "trades,symbol=" + symbol() + " sequence=" + sequence + "i,price=" + price() + ",size=" + size() + "i";
    }

    String timedLine() {
        return line() + " " + millis() + "000000";
    }

    String json() {
        return "{\"ts\":" + millis() + ",\"symbol\":\"" + symbol() + "\",\"sequence\":" + sequence + ",\"price\":"
                + price() + ",\"size\":" + size() + "}";
    }

    /** Keyed by symbol. Every fifth leaves its time to Kafka. */
    ProducerRecord<String, String> toRecord(Topic topic) {
        return new ProducerRecord<>(topic.name(), null, millis(), symbol(), sequence % 5 == 0 ? line() : timedLine());
    }
}
