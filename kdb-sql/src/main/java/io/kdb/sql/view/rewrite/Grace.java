package io.kdb.sql.view.rewrite;

import io.kdb.sql.time.Nanos;
import io.kdb.store.table.Change;
import java.time.Duration;
import java.time.Instant;

/**
 * Which changes an answer may lack: those that are known to be younger than a period.
 *
 * @param lastUndated the last commit whose changes may be older than they are dated
 */
public record Grace(Duration period, Instant now, long lastUndated) {
    boolean covers(Change change) {
        return period.isPositive()
                && change.commit() > lastUndated
                && ageOf(change).compareTo(period) < 0;
    }

    Duration ageOf(Change change) {
        return Duration.between(Nanos.toInstant(change.createdNanos()), now);
    }
}
