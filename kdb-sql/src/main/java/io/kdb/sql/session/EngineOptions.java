package io.kdb.sql.session;

import io.kdb.sql.exec.Executor;
import io.kdb.sql.exec.QueryLimits;
import io.kdb.sql.parse.ParseLimits;
import io.kdb.store.StoreOptions;
import java.time.Duration;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * How an {@link Engine} runs.
 *
 * @param zone the time zone that a session starts with
 * @param clock the time of day, which may jump; ages and pauses go by the store's clock
 * @param backgroundRefresh whether a thread of their own keeps materialized views up to date, and applies TTLs
 * @param snapshotReads whether a read takes a materialized view as it is, and does not wait for its refresh
 * @param totalMemoryBytes what all queries together may hold
 * @param viewNesting how many levels of views a query may read through
 * @param slowQuery the time from which a statement is logged; null to log none
 */
public record EngineOptions(
        int threads,
        QueryLimits limits,
        ParseLimits parseLimits,
        ZoneId zone,
        InstantSource clock,
        boolean backgroundRefresh,
        StoreOptions store,
        boolean snapshotReads,
        long totalMemoryBytes,
        int viewNesting,
        @Nullable Duration slowQuery) {
    private static final int VIEW_NESTING = 16;

    /** Finer digits would be noise, and would keep the rows that it stamps out of Parquet files that Spark can read. */
    private static final InstantSource MICROSECOND_CLOCK =
            InstantSource.tick(InstantSource.system(), Duration.ofNanos(1000));

    /** With the defaults for the rest. */
    public EngineOptions(
            int threads,
            QueryLimits limits,
            ParseLimits parseLimits,
            ZoneId zone,
            InstantSource clock,
            boolean backgroundRefresh,
            StoreOptions store) {
        this(
                threads,
                limits,
                parseLimits,
                zone,
                clock,
                backgroundRefresh,
                store,
                false,
                Executor.heapShare(),
                VIEW_NESTING,
                null);
    }

    public static EngineOptions defaults() {
        return new EngineOptions(
                Runtime.getRuntime().availableProcessors(),
                QueryLimits.defaults(),
                ParseLimits.DEFAULT,
                ZoneOffset.UTC,
                MICROSECOND_CLOCK,
                true,
                StoreOptions.defaults());
    }
}
