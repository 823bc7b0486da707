package io.kdb.sql.view.rewrite;

import io.kdb.sql.time.Nanos;
import io.kdb.store.table.Change;
import java.time.Duration;
import java.time.Instant;

/**
 * Which changes an answer may lack: those that are known to be younger than a period.
 *
 * @param lastInherited the last commit of an earlier process. Its age is unknown, since recovery dates what it replays
 *     anew, and the clock may have been set back.
 */
public record Grace(Duration period, Instant now, long lastInherited) {
    boolean covers(Change change) {
        return period.isPositive()
                && change.commit() > lastInherited
                && ageOf(change).compareTo(period) < 0;
    }

    Duration ageOf(Change change) {
        return Duration.between(Nanos.toInstant(change.createdNanos()), now);
    }
}
