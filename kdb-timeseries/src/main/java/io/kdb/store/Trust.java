package io.kdb.store;

import io.kdb.store.format.SegmentFiles;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/** Limits how long a checksum vouches for a segment, which may rot on the disk and be paged in again. Readers look at no clock. */
final class Trust {
    /** Checking a column takes about as long as one scan of it, so this keeps the cost out of sight. */
    static final Duration PERIOD = Duration.ofMinutes(10);

    private final SegmentFiles files;
    private final InstantSource clock;
    private Instant since;

    Trust(SegmentFiles files, InstantSource clock) {
        this.files = files;
        this.clock = clock;
        since = clock.instant();
    }

    synchronized void lapseIfDue() {
        Instant now = clock.instant();
        if (!now.isBefore(since.plus(PERIOD))) {
            since = now;
            files.distrustAll();
        }
    }
}
