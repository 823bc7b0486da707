package io.kdb.sql.function;

import java.time.ZoneId;

/**
 * What a statement's functions may depend on beside their arguments.
 *
 * @param zone for times without an offset, and for calendar arithmetic
 * @param nowNanos the value of {@code now()}
 */
public record FunctionContext(ZoneId zone, long nowNanos) {
    /** In the place of {@code nowNanos}, for a query whose result must not change without a commit. */
    public static final long NO_CLOCK = Long.MIN_VALUE;
}
