package io.kdb.api;

import io.kdb.sql.error.SqlState;
import io.kdb.sql.exec.QueryLimits;
import io.kdb.sql.parse.ParseLimits;
import io.kdb.sql.session.EngineOptions;
import java.time.Duration;
import java.time.ZoneId;
import java.util.concurrent.TimeUnit;

/** How a database runs while it is open; nothing here is stored in it. Immutable: each {@code with} gives a copy. */
public final class Settings {
    private final int threads;
    private final QueryLimits limits;
    private final ParseLimits parseLimits;
    private final ZoneId zone;
    private final boolean snapshotReads;

    private Settings(int threads, QueryLimits limits, ParseLimits parseLimits, ZoneId zone, boolean snapshotReads) {
        this.threads = threads;
        this.limits = limits;
        this.parseLimits = parseLimits;
        this.zone = zone;
        this.snapshotReads = snapshotReads;
    }

    /** All cores, UTC, no timeout, and for each query 1 GiB and 50 million groups. */
    public static Settings defaults() {
        EngineOptions defaults = EngineOptions.defaults();
        return new Settings(
                defaults.threads(),
                defaults.limits(),
                defaults.parseLimits(),
                defaults.zone(),
                defaults.snapshotReads());
    }

    /** How many threads work on queries. Results do not depend on it. */
    public Settings withThreads(int count) {
        requirePositive("threads", count);
        return new Settings(count, limits, parseLimits, zone, snapshotReads);
    }

    /** How much memory one query may hold, for sorting and grouping. A query that needs more fails. */
    public Settings withMaxResultMemory(long bytes) {
        requirePositive("max-result-memory", bytes);
        return new Settings(
                threads,
                new QueryLimits(bytes, limits.maxGroups(), limits.timeoutNanos()),
                parseLimits,
                zone,
                snapshotReads);
    }

    /** How many groups one query may make. */
    public Settings withMaxGroups(long count) {
        requirePositive("max-groups", count);
        return new Settings(
                threads,
                new QueryLimits(limits.maxMemoryBytes(), count, limits.timeoutNanos()),
                parseLimits,
                zone,
                snapshotReads);
    }

    /** How long a statement may take, from its start until its last row has been read. */
    public Settings withQueryTimeout(Duration timeout) {
        long nanos = TimeUnit.NANOSECONDS.convert(timeout);
        requirePositive("query-timeout", nanos);
        return new Settings(
                threads,
                new QueryLimits(limits.maxMemoryBytes(), limits.maxGroups(), nanos),
                parseLimits,
                zone,
                snapshotReads);
    }

    /** How long one statement may be, in bytes of UTF-8: 16 MiB by default. */
    public Settings withMaxStatementSize(int bytes) {
        requirePositive("max-statement-size", bytes);
        return new Settings(threads, limits, new ParseLimits(bytes, parseLimits.nesting()), zone, snapshotReads);
    }

    /** How deep expressions and subqueries may be nested: 500 levels by default. More may need a larger stack. */
    public Settings withMaxNesting(int levels) {
        requirePositive("max-nesting", levels);
        return new Settings(
                threads, limits, new ParseLimits(parseLimits.statementBytes(), levels), zone, snapshotReads);
    }

    /** The zone that sessions start with, for times without an offset and for calendar buckets. */
    public Settings withTimeZone(ZoneId timeZone) {
        return new Settings(threads, limits, parseLimits, timeZone, snapshotReads);
    }

    /** Whether a read takes a materialized view as it is, and does not wait for the last commits. Off by default. */
    public Settings withSnapshotReads(boolean on) {
        return new Settings(threads, limits, parseLimits, zone, on);
    }

    EngineOptions engineOptions() {
        EngineOptions defaults = EngineOptions.defaults();
        return new EngineOptions(
                threads,
                limits,
                parseLimits,
                zone,
                defaults.clock(),
                defaults.backgroundRefresh(),
                defaults.store(),
                snapshotReads);
    }

    private static void requirePositive(String name, long value) {
        if (value <= 0) {
            throw new KdbException(SqlState.INVALID_PARAMETER_VALUE, name + " must be more than 0");
        }
    }
}
