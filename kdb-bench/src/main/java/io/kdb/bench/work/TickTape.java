package io.kdb.bench.work;

import io.kdb.bench.data.Market;
import io.kdb.bench.data.Trades;
import io.kdb.bench.engine.LineBodies;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/**
 * An endless feed of evenly spaced trades, numbered from 0. One second of it is encoded beforehand and repeats under
 * later times, so that sending costs the machine little.
 */
final class TickTape {
    static final int TICKS_PER_SECOND = 200_000;
    static final long GAP_NANOS = TimeUnit.SECONDS.toNanos(1) / TICKS_PER_SECOND;

    /** A line ends with its time in microseconds: the seconds, and then six digits and a line feed. */
    private static final int BYTES_AFTER_SECONDS = 7;

    private final long firstSecond;
    private final byte[] lines;
    private final int[] lineStarts;
    private final long[] volumeBefore = new long[TICKS_PER_SECOND + 1];

    TickTape(String table, Instant start) {
        firstSecond = start.getEpochSecond();
        Trades trades = new Market((long) TICKS_PER_SECOND * Market.DAYS)
                .trades()
                .iterator()
                .next();
        for (int tick = 0; tick < TICKS_PER_SECOND; tick++) {
            trades.micros()[tick] =
                    TimeUnit.SECONDS.toMicros(firstSecond) + TimeUnit.NANOSECONDS.toMicros(tick * GAP_NANOS);
            volumeBefore[tick + 1] = volumeBefore[tick] + trades.size()[tick];
        }
        var encoded = new ByteArrayOutputStream();
        LineBodies.of(table, trades).forEach(encoded::writeBytes);
        lines = encoded.toByteArray();
        lineStarts = IntStream.rangeClosed(0, lines.length)
                .filter(at -> at == 0 || lines[at - 1] == '\n')
                .toArray();
    }

    /** The ticks {@code [from, to)} as line protocol. They lie in one second. */
    byte[] body(long from, long to) {
        int first = (int) (from % TICKS_PER_SECOND);
        int end = first + (int) (to - from);
        byte[] body = Arrays.copyOfRange(lines, lineStarts[first], lineStarts[end]);
        byte[] seconds = Long.toString(firstSecond + from / TICKS_PER_SECOND).getBytes(StandardCharsets.US_ASCII);
        for (int next = first + 1; next <= end; next++) {
            int at = lineStarts[next] - lineStarts[first] - BYTES_AFTER_SECONDS - seconds.length;
            System.arraycopy(seconds, 0, body, at, seconds.length);
        }
        return body;
    }

    /** How many ticks, from the first on, have sizes that add up to a volume. */
    long ticksOf(long volume) {
        long ofASecond = volumeBefore[TICKS_PER_SECOND];
        int rest = Arrays.binarySearch(volumeBefore, volume % ofASecond);
        if (rest < 0) {
            throw new IllegalStateException("the candles have a volume of " + volume + ", which the feed never had");
        }
        return volume / ofASecond * TICKS_PER_SECOND + rest;
    }
}
