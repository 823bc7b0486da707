package io.kdb.bench.engine;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;

/** Waits for work that an engine finishes after it has replied. */
public enum Poll {
    /** For a latency: the pause is small beside the time measured, yet leaves the engine its cores. */
    TIGHT(Duration.ofNanos(100_000), Duration.ofMinutes(1)),
    /** For latencies under a load, which asking more often would add to. */
    STEADY(Duration.ofMillis(1), Duration.ofMinutes(1)),
    /** For work of seconds or minutes. */
    RELAXED(Duration.ofMillis(10), Duration.ofMinutes(20));

    private final Duration pause;
    private final Duration limit;

    Poll(Duration pause, Duration limit) {
        this.pause = pause;
        this.limit = limit;
    }

    /** Asks until the condition holds, and returns how often it did not. */
    public int until(String awaited, Callable<Boolean> condition) throws Exception {
        long start = System.nanoTime();
        int misses = 0;
        while (!condition.call()) {
            if (System.nanoTime() - start > limit.toNanos()) {
                throw new TimeoutException("waited " + limit.toSeconds() + " s for " + awaited);
            }
            misses++;
            Thread.sleep(pause);
        }
        return misses;
    }
}
