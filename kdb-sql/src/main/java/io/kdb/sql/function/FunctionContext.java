package io.kdb.sql.function;

import java.time.ZoneId;

/**
 * What a statement's functions may depend on beside their arguments.
 *
 * @param zone for times without an offset, and for calendar arithmetic
 * @param nowNanos the value of {@code now()}
 * @param onFleeting is told of each use of the clock or of chance, after which a binding holds for only one run
 */
public record FunctionContext(ZoneId zone, long nowNanos, Runnable onFleeting) {
    /** In the place of {@code nowNanos}, for a query whose result must not change without a commit. */
    public static final long NO_CLOCK = Long.MIN_VALUE;

    public FunctionContext(ZoneId zone, long nowNanos) {
        this(zone, nowNanos, () -> {});
    }

    @Override
    public long nowNanos() {
        onFleeting.run();
        return nowNanos;
    }

    public FunctionContext inZone(ZoneId other) {
        return new FunctionContext(other, nowNanos, onFleeting);
    }

    public FunctionContext watchedBy(Runnable watcher) {
        return new FunctionContext(zone, nowNanos, watcher);
    }
}
