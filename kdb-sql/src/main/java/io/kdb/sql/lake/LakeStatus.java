package io.kdb.sql.lake;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How far the lake is behind one table or materialized view.
 *
 * @param pendingPartitions those that have changed, or may have, since the lake last looked at them
 * @param lag zero if there are none; otherwise no change that the lake lacks is older, unless it is from before this process
 * @param filesWritten by this process
 */
public record LakeStatus(
        String name,
        int pendingPartitions,
        Duration lag,
        long filesWritten,
        @Nullable String lastError) {}
