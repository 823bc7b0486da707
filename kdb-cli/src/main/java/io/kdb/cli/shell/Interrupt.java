package io.kdb.cli.shell;

import io.kdb.cli.connection.Connection;
import java.time.Duration;

/** Ctrl-C while an input runs. It cancels again and again, so that a statement which was only about to start ends too. */
final class Interrupt {
    private static final Duration REPEAT = Duration.ofMillis(200);

    private final Connection connection;
    private volatile boolean raised;

    Interrupt(Connection connection) {
        this.connection = connection;
    }

    /** Any thread may call this; it does not wait. */
    void raise() {
        raised = true;
        Thread.ofVirtual().name("kdb-cancel").start(this::cancelUntilCleared);
    }

    boolean isRaised() {
        return raised;
    }

    /** No cancellation follows this call. */
    synchronized void clear() {
        raised = false;
    }

    /** Waits that long, unless Ctrl-C comes first. Returns whether the time has passed. */
    synchronized boolean sleep(Duration time) {
        long deadline = System.nanoTime() + time.toNanos();
        for (long left = time.toNanos(); left > 0 && !raised; left = deadline - System.nanoTime()) {
            pause(Duration.ofNanos(left));
        }
        return !raised;
    }

    private synchronized void cancelUntilCleared() {
        notifyAll();
        while (raised) {
            connection.cancel();
            pause(REPEAT);
        }
    }

    @SuppressWarnings("WaitNotInLoop") // Both callers loop.
    private synchronized void pause(Duration time) {
        try {
            wait(Math.max(1, time.toMillis()));
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
