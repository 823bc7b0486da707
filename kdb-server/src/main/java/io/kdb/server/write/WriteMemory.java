package io.kdb.server.write;

import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the parsed rows that wait for their commits. A request that finds the pool empty stops reading, which slows its
 * sender. One at a time may overdraw, so that requests which each hold a part cannot wait for each other for ever.
 */
final class WriteMemory {
    /** The unit of the accounts. A request's first is free, so that a tick never waits behind a load. */
    static final long STEP_BYTES = 128 << 10;

    private final long poolBytes;
    private final long requestBytes;
    private final Duration patience;
    private long used;
    private @Nullable Share overdrawn;

    /** All requests together hold at most {@code poolBytes + requestBytes}, besides their free steps. */
    WriteMemory(long poolBytes, long requestBytes, Duration patience) {
        this.poolBytes = poolBytes;
        this.requestBytes = requestBytes;
        this.patience = patience;
    }

    Share open() {
        return new Share();
    }

    private synchronized void take(Share share) {
        long deadline = System.nanoTime() + patience.toNanos();
        while (used + STEP_BYTES > poolBytes && !share.equals(overdrawn)) {
            if (overdrawn == null) {
                overdrawn = share;
            } else if (!awaitRelease(deadline - System.nanoTime())) {
                throw new HttpResponseException(
                        HttpStatus.SERVICE_UNAVAILABLE.getCode(),
                        "other writes have held the memory for longer than --client-timeout; nothing was stored, so try again");
            }
        }
        used += STEP_BYTES;
    }

    private boolean awaitRelease(long nanos) {
        try {
            TimeUnit.NANOSECONDS.timedWait(this, nanos);
            return nanos > 0;
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private synchronized void release(Share share) {
        used -= share.taken;
        if (share.equals(overdrawn)) {
            overdrawn = null;
        }
        notifyAll();
    }

    /** What one request holds. */
    final class Share implements LongConsumer, AutoCloseable {
        private long needed;
        private long taken;

        @Override
        public void accept(long bytes) {
            needed += bytes;
            if (needed > requestBytes) {
                throw new HttpResponseException(
                        HttpStatus.CONTENT_TOO_LARGE.getCode(),
                        "the rows of this request need more than %d MiB of memory; send smaller requests, or raise -Xmx"
                                .formatted(requestBytes >> 20));
            }
            while (needed > taken + STEP_BYTES) {
                take(this);
                taken += STEP_BYTES;
            }
        }

        @Override
        public void close() {
            if (taken > 0) {
                release(this);
            }
        }
    }
}
