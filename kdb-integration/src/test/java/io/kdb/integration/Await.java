package io.kdb.integration;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.function.Predicate;

/** Waits for another process. */
final class Await {
    static final Duration HANG_GUARD = Duration.ofMinutes(5);

    private Await() {}

    /** Returns the first value that meets the condition. */
    static <T> T until(Callable<T> probe, Predicate<T> condition) throws Exception {
        long start = System.nanoTime();
        T value = probe.call();
        for (; !condition.test(value); value = probe.call()) {
            if (System.nanoTime() - start > HANG_GUARD.toNanos()) {
                throw new AssertionError("still " + value);
            }
            Thread.sleep(50);
        }
        return value;
    }
}
