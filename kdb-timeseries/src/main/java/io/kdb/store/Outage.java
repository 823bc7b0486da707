package io.kdb.store;

import io.kdb.store.io.StoreException;
import io.kdb.store.io.StoreException.Kind;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Whether a full or failing disk keeps writes out, and the words for it. Any thread may use it. */
final class Outage {
    /** A disk that comes and goes must not flood the log. */
    private static final Duration BETWEEN_WARNINGS = Duration.ofMinutes(1);

    private final InstantSource clock;
    private volatile boolean isOn;
    private @Nullable StoreException lastCause;
    private Instant nextWarning = Instant.MIN;
    private boolean hasWarned;

    Outage(InstantSource clock) {
        this.clock = clock;
    }

    boolean isOn() {
        return isOn;
    }

    /** Begins an outage, or gives a newer cause to the one that is on. */
    synchronized void begin(StoreException cause) {
        lastCause = cause;
        isOn = true;
        Instant now = clock.instant();
        if (!hasWarned && !now.isBefore(nextWarning)) {
            hasWarned = true;
            nextWarning = now.plus(BETWEEN_WARNINGS);
            LoggerFactory.getLogger(Store.class).warn("Writes are refused: {}", cause.getMessage());
        }
    }

    synchronized void end() {
        isOn = false;
        if (hasWarned) {
            hasWarned = false;
            LoggerFactory.getLogger(Store.class).warn("Writes work again");
        }
    }

    /** Of the last outage, which may have ended. */
    synchronized StoreException cause() {
        return Objects.requireNonNull(lastCause);
    }

    /** The error for a write that the last outage kept out. */
    synchronized StoreException refusal() {
        StoreException cause = cause();
        String remedy = cause.kind() == Kind.DISK_FULL
                ? "free some space, or drop partitions or a table"
                : "writes work again as soon as the disk does";
        return new StoreException(cause.kind(), cause.getMessage() + "; nothing was changed; " + remedy, cause);
    }

    /** The error for a commit that is in the log but was not synced, while the log cannot be rid of it. */
    synchronized StoreException unknownOutcome() {
        StoreException cause = cause();
        return new StoreException(
                Kind.OUTCOME_UNKNOWN,
                cause.getMessage() + "; the outcome of this commit is unknown: it does not show now, but may if the"
                        + " database is opened again before writes work",
                cause);
    }
}
