package io.kdb.sql.exec;

/**
 * What one query may use.
 *
 * @param maxMemoryBytes for the groups and rows that it holds at one time
 * @param maxGroups for the groups of one aggregation that it holds at one time
 * @param timeoutNanos {@link #NO_TIMEOUT} for none
 */
public record QueryLimits(long maxMemoryBytes, long maxGroups, long timeoutNanos) {
    public static final long NO_TIMEOUT = Long.MAX_VALUE;

    public QueryLimits within(long nanos) {
        return new QueryLimits(maxMemoryBytes, maxGroups, Math.min(timeoutNanos, nanos));
    }

    public QueryLimits withoutTimeout() {
        return new QueryLimits(maxMemoryBytes, maxGroups, NO_TIMEOUT);
    }

    public static QueryLimits defaults() {
        return new QueryLimits(1L << 30, 50_000_000, NO_TIMEOUT);
    }
}
