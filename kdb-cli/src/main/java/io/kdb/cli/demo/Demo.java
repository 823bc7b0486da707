package io.kdb.cli.demo;

import io.kdb.api.Session;
import java.io.IOException;
import java.io.Writer;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Runs the market in real time, after a quick minute of history that fills the chart and warms the JVM. */
public final class Demo {
    private static final Duration HISTORY_STEP = Duration.ofMillis(125);
    private static final Duration LIVE_STEP = Duration.ofMillis(5);

    /** On a slow machine, what is left of the history after this long goes in one commit. */
    private static final Duration HISTORY_PATIENCE = Duration.ofSeconds(2);

    private final Exchange exchange;
    private final Feed feed;
    private final BooleanSupplier interrupted;

    private Demo(Exchange exchange, BooleanSupplier interrupted) {
        this.exchange = exchange;
        this.feed = new Feed(exchange, Instant.now().minusSeconds(Screen.CHART_SECONDS));
        this.interrupted = interrupted;
    }

    /** Runs in an empty database, for {@code length} or until interrupted. It {@code draws} only for a terminal. */
    public static void run(
            Session session, String serverUrl, Writer out, boolean draws, Duration length, BooleanSupplier interrupted)
            throws IOException {
        out.write("An invented market streams into a temporary database, and its candles follow. Ctrl-C ends it.\n");
        try (Exchange exchange = new Exchange(session)) {
            out.write("Watch and query it in the console: " + serverUrl + "/#live?name=candles_1s\n\n");
            out.flush();
            Demo demo = new Demo(exchange, interrupted);
            demo.writeHistory();
            try (Display display = draws ? new Screen(out) : new Lines(out, demo.feed.time())) {
                demo.trade(display, length);
            }
            out.write(demo.feed.verdict() + "\n");
            out.flush();
        }
    }

    private void writeHistory() {
        long start = System.nanoTime();
        while (behind().compareTo(HISTORY_STEP) > 0 && since(start).compareTo(HISTORY_PATIENCE) < 0) {
            feed.advance(HISTORY_STEP);
        }
        feed.advance(behind());
        feed.endWarmUp();
    }

    private void trade(Display display, Duration length) throws IOException {
        long start = System.nanoTime();
        long lastStep = start;
        long lastShown = start;
        do {
            LockSupport.parkNanos(LIVE_STEP.minus(since(lastStep)).toNanos());
            long now = System.nanoTime();
            feed.advance(Duration.ofNanos(now - lastStep));
            lastStep = now;
            if (since(lastShown).compareTo(display.interval()) >= 0) {
                lastShown = now;
                display.show(exchange, feed, length.minus(since(start)));
            }
        } while (since(start).compareTo(length) < 0 && !interrupted.getAsBoolean());
        display.show(exchange, feed, Duration.ZERO);
    }

    private Duration behind() {
        return Duration.between(feed.time(), Instant.now()).abs();
    }

    private static Duration since(long startNanos) {
        return Duration.ofNanos(System.nanoTime() - startNanos);
    }
}
