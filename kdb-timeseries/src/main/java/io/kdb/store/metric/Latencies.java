package io.kdb.store.metric;

import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;

/** How long one kind of work has taken since the database opened, to two digits. Any thread may use it. */
public final class Latencies {
    private static final int DIGITS = 2;

    private final Histogram nanos = new Histogram(TimeUnit.SECONDS.toNanos(1), DIGITS);

    public Latencies() {
        nanos.setAutoResize(true);
    }

    /** Counts work that began at a reading of {@link System#nanoTime}, and has ended now. */
    public void recordSince(long startNanos) {
        long tookNanos = Math.max(0, System.nanoTime() - startNanos);
        synchronized (nanos) {
            nanos.recordValue(tookNanos);
        }
    }

    /** A copy of the times so far, in nanoseconds. */
    public Histogram nanos() {
        synchronized (nanos) {
            return nanos.copy();
        }
    }
}
