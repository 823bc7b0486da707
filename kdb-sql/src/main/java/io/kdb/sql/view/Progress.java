package io.kdb.sql.view;

import java.util.concurrent.TimeUnit;

/** Counts the refreshes that have ended, for readers to wait on. */
final class Progress {
    private volatile long count;

    long count() {
        return count;
    }

    synchronized void advance() {
        count++;
        notifyAll();
    }

    /** Waits for the count to pass {@code seen}. False if {@link System#nanoTime} reaches the deadline first. */
    synchronized boolean awaitPast(long seen, long deadlineNanos) {
        try {
            while (true) {
                long leftNanos = deadlineNanos - System.nanoTime();
                if (leftNanos <= 0 || count != seen) {
                    return leftNanos > 0;
                }
                TimeUnit.NANOSECONDS.timedWait(this, leftNanos);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
