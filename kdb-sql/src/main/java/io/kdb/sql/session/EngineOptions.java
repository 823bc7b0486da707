package io.kdb.sql.session;

import io.kdb.sql.exec.QueryLimits;
import io.kdb.sql.parse.ParseLimits;
import io.kdb.store.StoreOptions;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.ZoneOffset;

/**
 * How an {@link Engine} runs.
 *
 * @param zone the time zone that a session starts with
 * @param backgroundRefresh whether a thread of their own keeps materialized views up to date, and applies TTLs
 * @param snapshotReads whether a read takes a materialized view as it is, and does not wait for its refresh
 */
public record EngineOptions(
        int threads,
        QueryLimits limits,
        ParseLimits parseLimits,
        ZoneId zone,
        InstantSource clock,
        boolean backgroundRefresh,
        StoreOptions store,
        boolean snapshotReads) {
    /** Reads wait for views. */
    public EngineOptions(
            int threads,
            QueryLimits limits,
            ParseLimits parseLimits,
            ZoneId zone,
            InstantSource clock,
            boolean backgroundRefresh,
            StoreOptions store) {
        this(threads, limits, parseLimits, zone, clock, backgroundRefresh, store, false);
    }

    public static EngineOptions defaults() {
        return new EngineOptions(
                Runtime.getRuntime().availableProcessors(),
                QueryLimits.defaults(),
                ParseLimits.DEFAULT,
                ZoneOffset.UTC,
                InstantSource.system(),
                true,
                StoreOptions.defaults());
    }
}
