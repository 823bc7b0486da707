package io.kdb.api;

import io.kdb.sql.error.SqlState;
import io.kdb.sql.exec.QueryLimits;
import io.kdb.sql.parse.ParseLimits;
import io.kdb.sql.session.EngineOptions;
import io.kdb.store.schema.TableLimits;
import java.time.Duration;
import java.time.ZoneId;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How a database runs while it is open; nothing here is stored in it. Immutable: each {@code with} gives a copy. */
public final class Settings {
    private final EngineOptions options;

    private Settings(EngineOptions options) {
        this.options = options;
    }

    /** All cores, UTC, no timeout, and for each query 1 GiB and 50 million groups. */
    public static Settings defaults() {
        return new Settings(EngineOptions.defaults());
    }

    /** How many threads work on queries. Results do not depend on it. */
    public Settings withThreads(int count) {
        return with("threads", count, draft -> draft.threads = count);
    }

    /** How much memory one query may hold, for sorting and grouping. A query that needs more fails. */
    public Settings withMaxResultMemory(long bytes) {
        return with("max-result-memory", bytes, draft -> draft.queryBytes = bytes);
    }

    /** How much memory all queries together may hold: half of the heap by default. */
    public Settings withMaxTotalMemory(long bytes) {
        return with("max-total-memory", bytes, draft -> draft.totalBytes = bytes);
    }

    /** How many groups one query may make. */
    public Settings withMaxGroups(long count) {
        return with("max-groups", count, draft -> draft.groups = count);
    }

    /** How long a statement may take, from its start until its last row has been read. */
    public Settings withQueryTimeout(Duration timeout) {
        long nanos = TimeUnit.NANOSECONDS.convert(timeout);
        return with("query-timeout", nanos, draft -> draft.timeoutNanos = nanos);
    }

    /** Logs each statement that takes this long or longer, as a warning through SLF4J. Off by default. */
    public Settings withSlowQuery(Duration threshold) {
        return with("slow-query", TimeUnit.NANOSECONDS.convert(threshold), draft -> draft.slowQuery = threshold);
    }

    /** How long one statement may be, in bytes of UTF-8: 16 MiB by default. */
    public Settings withMaxStatementSize(int bytes) {
        return with("max-statement-size", bytes, draft -> draft.statementBytes = bytes);
    }

    /** How deep expressions and subqueries may be nested: 500 levels by default. More may need a larger stack. */
    public Settings withMaxNesting(int levels) {
        return with("max-nesting", levels, draft -> draft.nesting = levels);
    }

    /** How deep views may read other views: 16 levels by default. */
    public Settings withMaxViewNesting(int levels) {
        return with("max-view-nesting", levels, draft -> draft.viewNesting = levels);
    }

    /** How many columns a table may have: 2,048 by default. */
    public Settings withMaxColumns(int count) {
        return with("max-columns", count, draft -> draft.columns = count);
    }

    /** How long one stored text may be, in bytes of UTF-8: 1 MiB by default. */
    public Settings withMaxTextSize(int bytes) {
        return with("max-text-size", bytes, draft -> draft.textBytes = bytes);
    }

    /** The zone that sessions start with, for times without an offset and for calendar buckets. */
    public Settings withTimeZone(ZoneId timeZone) {
        return with(draft -> draft.zone = timeZone);
    }

    /** Whether a read takes a materialized view as it is, and does not wait for the last commits. Off by default. */
    public Settings withSnapshotReads(boolean on) {
        return with(draft -> draft.snapshotReads = on);
    }

    EngineOptions engineOptions() {
        return options;
    }

    private Settings with(String name, long amount, Consumer<Draft> change) {
        if (amount <= 0) {
            throw new KdbException(SqlState.INVALID_PARAMETER_VALUE, name + " must be more than 0");
        }
        return with(change);
    }

    private Settings with(Consumer<Draft> change) {
        Draft draft = new Draft();
        change.accept(draft);
        return new Settings(draft.build());
    }

    /** These settings, taken apart so that one can be changed. */
    private final class Draft {
        int threads = options.threads();
        long queryBytes = options.limits().maxMemoryBytes();
        long totalBytes = options.totalMemoryBytes();
        long groups = options.limits().maxGroups();
        long timeoutNanos = options.limits().timeoutNanos();
        int statementBytes = options.parseLimits().statementBytes();
        int nesting = options.parseLimits().nesting();
        int viewNesting = options.viewNesting();
        int columns = options.store().tableLimits().columns();
        int textBytes = options.store().tableLimits().textBytes();
        ZoneId zone = options.zone();
        boolean snapshotReads = options.snapshotReads();

        @Nullable
        Duration slowQuery = options.slowQuery();

        EngineOptions build() {
            return new EngineOptions(
                    threads,
                    new QueryLimits(queryBytes, groups, timeoutNanos),
                    new ParseLimits(statementBytes, nesting),
                    zone,
                    options.clock(),
                    options.backgroundRefresh(),
                    options.store().withTableLimits(new TableLimits(columns, textBytes)),
                    snapshotReads,
                    totalBytes,
                    viewNesting,
                    slowQuery);
        }
    }
}
