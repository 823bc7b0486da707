package io.kdb.sql.view;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How a view is doing: one row of {@code materialized_views()}.
 *
 * @param refreshType {@code immediate}, {@code timer} or {@code manual}
 * @param baseName the first table that it reads, if it reads any
 * @param invalidationReason why its last background refresh failed, or that of a view that leads to it, if one did
 * @param refreshedCommit the last commit of the base table that the view is known to hold
 * @param rowsRead how many rows, of the base table and of the view, its refreshes have read since the database opened
 * @param retainedStates how many rows of aggregate states it keeps for the partitions that its table has lost
 * @param expiredBefore the time before which its own TTL has dropped its rows, if it has dropped any
 * @param rowsLeftOut how many rows from before that time its tables were given since the database opened
 */
public record ViewStatus(
        String name,
        String refreshType,
        @Nullable String baseName,
        String query,
        @Nullable Instant lastRefreshStart,
        @Nullable Instant lastRefreshFinish,
        @Nullable Duration lastRefreshTook,
        @Nullable String invalidationReason,
        boolean isStopped,
        long refreshedCommit,
        long baseCommit,
        long rows,
        long diskBytes,
        long refreshes,
        long rowsRead,
        Backlog backlog,
        long retainedStates,
        @Nullable Long expiredBefore,
        long rowsLeftOut) {}
