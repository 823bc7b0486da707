package io.kdb.store;

import java.time.Instant;
import java.time.InstantSource;

/** The time of day as it was when this clock was made, plus the time that has passed since. It never jumps. */
final class SteadyClock implements InstantSource {
    private final Instant start = Instant.now();
    private final long startNanos = System.nanoTime();

    @Override
    public Instant instant() {
        return start.plusNanos(System.nanoTime() - startNanos);
    }
}
